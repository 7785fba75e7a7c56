/* PERF_Text: a queue of bytes that go out as they are, between frames. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_frame.h"
#include "perf_link.h"

typedef struct {
    perf_part part;
    uint32_t head;
    uint32_t tail;
    uint8_t bytes[PERF_TEXT_SIZE];
} perf_console;

static perf_console perf_consoles[PERF_CORES];

static void perf_pack_text(perf_core *core)
{
    perf_console *const console = &perf_consoles[PERF_THIS_CORE];
    const uint32_t head = console->head;
    uint32_t tail = console->tail;
    PERF_COMPILER_BARRIER();
    unsigned length = 0;
    while (tail != head && length < PERF_FRAME_SIZE) {
        perf_frame(core)[length++] = console->bytes[tail++ % PERF_TEXT_SIZE];
    }
    PERF_COMPILER_BARRIER();
    console->tail = tail;
    core->length = (uint16_t)length;
}

static const perf_part_calls perf_console_calls = {NULL, perf_pack_text, NULL};

size_t PERF_Text(const void *bytes, size_t count)
{
    size_t taken = 0;
    PERF_HOLD_THREADS();
    /* Masked a byte at a time, however long the text. */
    for (bool room = true; room && taken < count;) {
        perf_make_room(perf_consoles[PERF_THIS_CORE].head - perf_consoles[PERF_THIS_CORE].tail >= PERF_TEXT_SIZE / 2);
        const uint32_t mask = perf_port_mask();
        perf_console *const console = &perf_consoles[PERF_THIS_CORE];
        if (console->part.calls == NULL) {
            perf_add_part(perf_this_core(), &console->part, &perf_console_calls);
        }
        room = console->head - console->tail < PERF_TEXT_SIZE;
        if (room) {
            console->bytes[console->head++ % PERF_TEXT_SIZE] = ((const uint8_t *)bytes)[taken++];
        } else {
            perf_count_events(&perf_this_core()->health.status[PERF_STATUS_TEXT_DROPPED], count - taken);
        }
        perf_port_unmask(mask);
    }
    PERF_RELEASE_THREADS();
    return taken;
}

#endif
