/* PERF_Poll and PERF_Flush: who gets the link, and handing frames to the writer. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_stream.h"

enum {
    /* More than it takes to send both rings, the text and the events, even with long spans and taking turns. */
    PERF_FLUSH_FRAMES = PERF_RING_SIZE / 2 + PERF_TEXT_SIZE / 64 + PERF_EVENT_SIZE / 32,
    PERF_FLUSH_PASSES = 3
};

void PERF_SetWriter(PERF_Writer writer)
{
    PERF_HOLD_THREADS();
    perf_this_core()->writer = writer;
    PERF_RELEASE_THREADS();
}

/* Returns whether the sender's frame is all written. */
static bool perf_write_frame(perf_core *sender, PERF_Writer writer)
{
    const unsigned ready = sender->ready;
    PERF_SHARE_WITH_CORES();
    if (ready != 0 && writer != NULL) {
        sender->written += (unsigned)writer(sender->frame + sender->written, ready - sender->written);
        if (sender->written >= ready) {
            sender->written = 0;
            PERF_SHARE_WITH_CORES();
            sender->ready = 0;
            return true;
        }
    }
    return ready == 0;
}

static bool perf_write(perf_core *core)
{
#if PERF_CORES > 1
    if (core == &perf_cores[0]) {
        /* In turn, and each frame to its end. */
        for (unsigned count = 0; count < PERF_CORES; count++) {
            perf_core *const sender = &perf_cores[core->relayed_core];
            if ((sender == core || sender->writer == NULL) && !perf_write_frame(sender, core->writer)) {
                break;
            }
            core->relayed_core = (core->relayed_core + 1) % PERF_CORES;
        }
        return core->ready == 0;
    }
#endif
    return perf_write_frame(core, core->writer);
}

/* One poll's work: a frame of a round first, and then one from each source, for as long as the writer takes them.
 * The sources take turns, so that on a full link none starves. Returns whether all was written. */
static bool perf_serve_link(perf_core *core)
{
    perf_watch_clock(core);
    if (core->take_commands != NULL) {
        core->take_commands(core);
    }
    if (!perf_write(core)) {
        return false;
    }
    perf_pack_round(core);
    for (unsigned left = PERF_SOURCES; perf_write(core); left--) {
        if (left == 0) {
            return true;
        }
        core->turn = (core->turn != 0 ? core->turn : (uint32_t)PERF_SOURCES) - 1;
        core->length = 0;
        if (core->sources[core->turn] != NULL) {
            core->sources[core->turn](core);
        }
        core->stream_frames += core->length != 0;
    }
    return false;
}

static bool perf_poll(bool (*work)(perf_core *core))
{
    perf_core *const core = perf_this_core();
    bool done = false;
    PERF_HOLD_THREADS();
    const uint32_t mask = perf_port_mask();
    const uint32_t was_polling = core->polling;
    core->polling = was_polling | PERF_POLLING;
    perf_port_unmask(mask);
    if (!was_polling) {
        done = core->status.hertz == 0 || work(core);
        PERF_COMPILER_BARRIER();
        core->polling = 0;
    }
    PERF_RELEASE_THREADS();
    return done;
}

void PERF_Poll(void)
{
    (void)perf_poll(perf_serve_link);
}

/* A pass is a round with every name, and then whatever waits. A flush ends with a pass during which nothing was
 * measured. Busy interrupts may never allow one, so it also ends with its third. */
static bool perf_flush(perf_core *core)
{
    /* With nowhere to send, a loop around this call would never end. */
    if (core->writer == NULL && (PERF_CORES == 1 || perf_cores[0].writer == NULL)) {
        return true;
    }
    const uint32_t calls = perf_calls_so_far(core);
    if (core->flush_passes != 0) {
        const uint32_t frames = core->stream_frames;
        const bool round_ended = core->rounds != 0;
        core->polling = PERF_FLUSHING;
        const bool written = perf_serve_link(core);

        /* After a pause this is a new flush, whatever became of the last. */
        const bool paused = core->polled_at - core->flush_seen_at > core->status.hertz / 8;
        core->flush_seen_at = core->polled_at;
        if (paused) {
            core->flush_passes = 1;
        }
        const bool drained = round_ended && written && frames == core->stream_frames;
        if (paused || !round_ended) {
            core->stream_frames = 0;
        }
        if (!drained && core->stream_frames <= PERF_FLUSH_FRAMES) {
            return false;
        }
        if (calls == core->flush_calls || core->flush_passes == PERF_FLUSH_PASSES) {
            core->flush_passes = 0;
            return true;
        }
    }
    core->flush_passes++;
    core->flush_calls = calls;
    perf_restart_rounds(core);
    return false;
}

bool PERF_Flush(void)
{
    return perf_poll(perf_flush);
}

#endif
