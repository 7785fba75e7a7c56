#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_state.h"

perf_core perf_cores[PERF_CORES];

const char *(*perf_task_viewer)(unsigned task, const perf_slot **top);

#if PERF_CORES > 1 && !PERF_THREADS
volatile bool perf_has_tasks;
#endif

void perf_add_part(perf_core *core, perf_part *part, const perf_part_calls *calls)
{
    const uint32_t mask = perf_port_mask();
    if (part->calls == NULL) {
        part->calls = calls;
        part->next = core->parts;
        core->parts = part;
    }
    perf_port_unmask(mask);
}

void perf_count_events(perf_event_count *count, size_t events)
{
    const perf_event_count room = (perf_event_count) ~*count;
    *count = (perf_event_count)(*count + (events < room ? events : room));
}

/* Volatile, or the compiler would turn the loops back into library calls. */
void perf_clear(void *memory, size_t size)
{
    for (volatile uint8_t *byte = (volatile uint8_t *)memory; size != 0; size--) {
        *byte++ = 0;
    }
}

void perf_copy(void *to, const void *from, size_t size)
{
    const uint8_t *source = (const uint8_t *)from;
    for (volatile uint8_t *byte = (volatile uint8_t *)to; size != 0; size--) {
        *byte++ = *source++;
    }
}

#endif
