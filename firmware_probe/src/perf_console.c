/* PERF_Text: a queue of bytes that go out as they are, between frames. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_stream.h"

typedef struct {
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
    while (tail != head && core->length < sizeof core->frame) {
        core->frame[core->length++] = console->bytes[tail++ % PERF_TEXT_SIZE];
    }
    PERF_COMPILER_BARRIER();
    console->tail = tail;
    perf_release_frame(core);
}

size_t PERF_Text(const void *bytes, size_t count)
{
    perf_core *const core = perf_this_core();
    perf_console *const console = &perf_consoles[PERF_THIS_CORE];
    size_t taken = 0;
    PERF_HOLD_THREADS();
    core->sources[PERF_SOURCE_TEXT] = perf_pack_text;
    /* Masked a byte at a time, however long the text. */
    for (bool room = true; room && taken < count;) {
        perf_make_room(core, console->head - console->tail >= PERF_TEXT_SIZE / 2);
        const uint32_t mask = perf_port_mask();
        room = console->head - console->tail < PERF_TEXT_SIZE;
        if (room) {
            console->bytes[console->head++ % PERF_TEXT_SIZE] = ((const uint8_t *)bytes)[taken++];
        } else {
            core->status.text_dropped += (uint32_t)(count - taken);
        }
        perf_port_unmask(mask);
    }
    PERF_RELEASE_THREADS();
    return taken;
}

#endif
