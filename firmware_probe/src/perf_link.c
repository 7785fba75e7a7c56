/* PERF_Poll and PERF_Flush: who gets the link, and handing frames to the writer. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_stream.h"

enum {
    /* More than it takes to send both rings, the text and the events, even with long spans and taking turns. */
    PERF_FLUSH_FRAMES = PERF_RING_SIZE / 2 + PERF_TEXT_SIZE / 64 + PERF_EVENT_SIZE / 32,
    PERF_FLUSH_PASSES = 2
};

void PERF_SetWriter(PERF_Writer writer)
{
    PERF_HOLD_THREADS();
    perf_this_core()->writer = writer;
    PERF_RELEASE_THREADS();
}

/* Returns whether the outbox is empty. */
static bool perf_write_outbox(perf_outbox *out, PERF_Writer writer)
{
    const unsigned ready = out->ready;
    if (ready == 0) {
        return true;
    }
    PERF_SHARE_WITH_CORES();
    if (writer != NULL) {
        out->written += (unsigned)writer(out->bytes + out->written, ready - out->written);
    }
    if (out->written < ready) {
        return false;
    }
    out->written = 0;
    PERF_SHARE_WITH_CORES();
    out->ready = 0;
    return true;
}

static bool perf_write(perf_core *core)
{
#if PERF_CORES > 1
    if (core == &perf_cores[0]) {
        /* In turn, and each frame to its end. */
        for (unsigned count = 0; count < PERF_CORES; count++) {
            perf_core *const sender = &perf_cores[core->relayed_core];
            if ((sender == core || sender->writer == NULL) && !perf_write_outbox(&sender->out, core->writer)) {
                break;
            }
            core->relayed_core = (core->relayed_core + 1) % PERF_CORES;
        }
    }
    if (core == &perf_cores[0] || core->writer == NULL) {
        const bool empty = core->out.ready == 0;
        PERF_SHARE_WITH_CORES();
        return empty;
    }
#endif
    return perf_write_outbox(&core->out, core->writer);
}

/* Returns whether the source had anything to send. */
static bool perf_pack(perf_core *core, perf_source source)
{
    if (source == NULL) {
        return false;
    }
    const uint32_t before = (uint32_t)perf_now(core);
    core->out.length = 0;
    source(core);
    if (core->out.length == 0) {
        return false;
    }
    core->health.poll_time += (uint32_t)perf_now(core) - before;
    return true;
}

bool perf_serve_link(perf_core *core)
{
    perf_watch_clock(core);
    if (core->take_commands != NULL) {
        core->take_commands(core);
    }
    if (!perf_write(core)) {
        return false;
    }
    /* Rounds go first. The others take turns, so that on a full link none starves. */
    if (perf_pack(core, perf_pack_round) && !perf_write(core)) {
        return false;
    }
    for (unsigned count = 0; count < PERF_SOURCES; count++) {
        core->turn = core->turn + 1 < PERF_SOURCES ? core->turn + 1 : 0;
        if (perf_pack(core, core->sources[core->turn])) {
            core->stream_frames++;
            if (!perf_write(core)) {
                return false;
            }
        }
    }
    return true;
}

bool perf_begin_poll(perf_core *core)
{
    const uint32_t mask = perf_port_mask();
    const bool free = !core->polling && core->hertz != 0;
    if (free) {
        core->polling = true;
        PERF_HOLD_THREADS();
    }
    perf_port_unmask(mask);
    return free;
}

void perf_end_poll(perf_core *core)
{
    PERF_COMPILER_BARRIER();
    core->polling = false;
    PERF_RELEASE_THREADS();
}

void PERF_Poll(void)
{
    perf_core *const core = perf_this_core();
    if (perf_begin_poll(core)) {
        (void)perf_serve_link(core);
        perf_end_poll(core);
    }
}

/* Goes on with a pass, which is a round with every name and then whatever waits. Returns whether it is over. */
static bool perf_flush_pass(perf_core *core)
{
    for (;;) {
        const uint32_t frames = core->stream_frames;
        const bool in_round = ((core->round_wanted | core->round) & PERF_ROUND_FLUSH) != 0;
        if (in_round) {
            core->flush_frames = frames;
        }
        core->flushing = true;
        const bool written = perf_serve_link(core);
        core->flushing = false;
        if (!in_round && ((written && frames == core->stream_frames) ||
                          core->stream_frames - core->flush_frames > PERF_FLUSH_FRAMES)) {
            return true;
        }
        if (!written) {
            return false;
        }
    }
}

/* A flush ends with a pass during which nothing was measured. Busy interrupts may never allow one, so after two whole
 * passes it also ends as soon as they show themselves again. */
static bool perf_flush(perf_core *core)
{
    const uint32_t calls = perf_calls_so_far(core);
    const uint64_t now = perf_now(core);
    const bool busy = calls != core->flush_seen_calls;
    /* After a pause this is a new flush, whatever became of the last. */
    if (busy && (uint32_t)now - core->flush_seen_at > perf_report_period(core) && core->flush_passes > 1) {
        core->flush_passes = 1;
    }
    core->flush_seen_calls = calls;
    core->flush_seen_at = (uint32_t)now;
    if (now == core->origin && calls != 0 && core->health.resets == 0) {
        core->health.clock_stuck = 1;
    }
    if (core->flush_passes != 0) {
        if (busy && core->flush_passes > PERF_FLUSH_PASSES) {
            return true;
        }
        if (!perf_flush_pass(core)) {
            return false;
        }
        if (calls == core->flush_calls) {
            return true;
        }
    }
    core->flush_passes++;
    core->flush_calls = calls;
    const uint32_t mask = perf_port_mask();
    core->round_wanted |= PERF_ROUND_REPORTS | PERF_ROUND_ALL_NAMES | PERF_ROUND_FLUSH;
    perf_port_unmask(mask);
    return perf_flush_pass(core);
}

bool PERF_Flush(void)
{
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    /* With nowhere to send, a loop around this call would never end. */
    bool done = core->hertz == 0 || (core->writer == NULL && perf_cores[0].writer == NULL);
    if (!done && perf_begin_poll(core)) {
        done = perf_flush(core);
        if (done) {
            core->flush_passes = 0;
        }
        perf_end_poll(core);
    }
    PERF_RELEASE_THREADS();
    return done;
}

#endif
