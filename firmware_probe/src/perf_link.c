/* PERF_Poll and PERF_Flush: who gets the link, and handing frames to the writer. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_link.h"
#include "perf_report.h"
#include "perf_ring.h"
#include "perf_span_frames.h"

enum { PERF_FLUSH_PASSES = 3, PERF_TAKES_TURNS = PERF_SPANS || PERF_DIAGNOSTICS };

/* More than it takes to send both rings, the text and the events, even with long spans and taking turns. */
#define PERF_QUEUED_FRAMES (16 + PERF_RING_SIZE / 2 + PERF_TEXT_SIZE / 64 + PERF_EVENT_SIZE / 32)
#define PERF_FLUSH_FRAMES (PERF_QUEUED_FRAMES < 4096 ? PERF_QUEUED_FRAMES : 4096)

void PERF_SetWriter(PERF_Writer writer)
{
    PERF_HOLD();
    perf_this_core()->writer = writer;
    PERF_RELEASE();
}

/* Returns whether the sender's bytes are all written. */
static bool perf_write_frame(perf_core *sender, PERF_Writer writer)
{
    const unsigned ready = sender->ready;
    PERF_SHARE_WITH_CORES();
    if (ready != 0 && writer != NULL) {
        sender->written =
            (uint16_t)(sender->written + writer(sender->memory.output + sender->written, ready - sender->written));
        if (sender->written >= ready) {
            sender->written = 0;
            PERF_SHARE_WITH_CORES();
            sender->ready = 0;
            return true;
        }
    }
    return ready == 0;
}

/* Returns whether the core can pack another frame. */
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
            core->relayed_core = (uint8_t)((core->relayed_core + 1) % PERF_CORES);
        }
        return core->ready == 0;
    }
#endif
    return perf_write_frame(core, core->writer);
}

/* Hands over the bytes that were packed. Returns whether the core can pack more. */
static bool perf_send(perf_core *core, unsigned length)
{
    PERF_SHARE_WITH_CORES();
    core->ready = (uint16_t)length;
    return perf_write(core);
}

/* Lets the spans or the next part pack a frame. They take turns, so that on a full link none starves. */
PERF_INLINE void perf_pack_next(perf_core *core)
{
    if (core->turn == NULL) {
#if PERF_SPANS
        perf_pack_spans(core);
#endif
        core->turn = core->parts;
    } else {
        if (core->turn->calls->pack != NULL) {
            core->turn->calls->pack(core);
        }
        core->turn = core->turn->next;
    }
}

#if PERF_DIAGNOSTICS
/* `away` is the time of other contexts in the caller's latest span, when the poll began. */
PERF_INLINE void perf_add_poll_time(perf_core *core, uint32_t away)
{
    const perf_slot *const top = perf_this_processor(core)->running.top;
    const uint32_t ticks = (uint32_t)perf_now(core) - core->polled_at - (top->not_self - away);
    if (ticks < PERF_QUARTER) {
        core->health.poll_time += ticks;
        if (core->task_is_busy || (perf_id)top->tag != 0) {
            core->health.poll_time_in_code += ticks;
        }
    }
}
#endif

/* One poll's work, which is at most one frame. On a link that keeps up, a round takes turns with the other sources. On
 * a slow one it goes first. Returns whether there was nothing to send. */
static bool perf_serve_link(perf_core *core)
{
    perf_watch_clock(core);
#if PERF_DIAGNOSTICS
    const uint32_t away = perf_this_processor(core)->running.top->not_self;
#endif
    if (core->take_commands != NULL) {
        core->take_commands(core);
    }
    if ((PERF_CORES > 1 || !PERF_FAST_PATH || core->ready != 0) && !perf_write(core)) {
        return false;
    }
    const perf_part *const first_turn = core->turn;
    const bool round_is_due = perf_round_is_due(core);
    core->length = 0;
    if (!round_is_due || (PERF_TAKES_TURNS && core->after_round)) {
        do {
            perf_pack_next(core);
        } while (core->length == 0 && core->turn != first_turn);
    }
    const bool rounds_turn = round_is_due && core->length == 0;
    if (rounds_turn) {
        perf_pack_round(core);
    }
    if (core->length == 0) {
        core->after_round = PERF_TAKES_TURNS && rounds_turn;
        return !rounds_turn;
    }
    const bool written = perf_send(core, core->length);
    if (PERF_TAKES_TURNS) {
        core->after_round = written && rounds_turn;
    }
#if PERF_DIAGNOSTICS
    perf_add_poll_time(core, away);
#endif
    return false;
}

/* Returns null if this poll has interrupted another, or comes before PERF_Init. */
static perf_core *perf_begin_poll(unsigned kind)
{
    const uint32_t mask = perf_port_mask();
    perf_core *core = perf_this_core();
    if (core->polling == PERF_NOT_POLLING && core->hertz != 0) {
        core->polling = (uint8_t)kind;
    } else {
        core = NULL;
    }
    perf_port_unmask(mask);
    return core;
}

PERF_INLINE void perf_end_poll(perf_core *core)
{
    PERF_COMPILER_BARRIER();
    core->polling = PERF_NOT_POLLING;
    if (PERF_CORES > 1 && core != perf_this_core()) {
        perf_note_fault(perf_this_core(), PERF_FAULT_POLL_CHANGED_CORE, NULL, 0);
    }
}

void PERF_Poll(void)
{
    PERF_HOLD_THREADS();
    perf_core *const core = perf_begin_poll(PERF_POLLING);
    if (core != NULL) {
        (void)perf_serve_link(core);
        perf_end_poll(core);
    }
    PERF_RELEASE_THREADS();
}

/* A pass is a round with every name, and then whatever waits. A flush ends with a pass during which nothing was
 * measured. Busy interrupts may never allow one, so it also ends with its third. */
PERF_INLINE bool perf_flush(perf_core *core)
{
    /* With nowhere to send, a loop around this call would never end. */
    if (core->writer == NULL && (PERF_CORES == 1 || perf_cores[0].writer == NULL)) {
        return true;
    }
    const uint32_t calls = perf_calls_so_far(core);
    if (core->round.flush_passes != 0) {
        const bool round_ended = !core->round.everything;
        const bool drained = perf_serve_link(core) && round_ended;

#if PERF_DIAGNOSTICS
        /* After a pause this is a new flush, whatever became of the last. */
        const bool paused = core->polled_at - core->round.flushed_at > core->hertz / 8;
        core->round.flushed_at = core->polled_at;
        core->round.flush_passes = paused ? 1 : core->round.flush_passes;
#else
        const bool paused = false;
#endif
        if (paused || !round_ended) {
            core->round.flush_header = core->round.header;
        }
        if (!drained && (uint16_t)(core->round.header - core->round.flush_header) >> PERF_HEADER_SEQUENCE_SHIFT <=
                            PERF_FLUSH_FRAMES) {
            return false;
        }
        if (calls == core->round.flush_calls || core->round.flush_passes == PERF_FLUSH_PASSES) {
            core->round.flush_passes = 0;
            return true;
        }
    }
    core->round.flush_passes++;
    core->round.flush_calls = calls;
    perf_restart_round(core, true);
    return false;
}

bool PERF_Flush(void)
{
    PERF_HOLD_THREADS();
    perf_core *const core = perf_begin_poll(PERF_FLUSHING);
    bool done = perf_this_core()->hertz == 0;
    if (core != NULL) {
        done = perf_flush(core);
        perf_end_poll(core);
    }
    PERF_RELEASE_THREADS();
    return done;
}

/* The frames are packed one after another, into the output and on into the first ring. */
bool perf_send_last_frames(perf_core *core)
{
    if (perf_calls_so_far(core) == core->round.flush_calls && core->round.flush_passes == 0 && !core->task_is_busy) {
        return true;
    }
#if PERF_DIAGNOSTICS
    /* Another core may be writing this core's bytes. Then none can be added to them. */
    const bool relayed = PERF_CORES > 1 && core != &perf_cores[0] && core->writer == NULL;
    const size_t capacity = sizeof core->memory.output < 0x8000 ? sizeof core->memory.output - PERF_SPANS * 4 : 0x8000;
    unsigned size = core->ready;
    if (relayed && size != 0) {
        return false;
    }
    perf_restart_round(core, false);
    do {
        if (size > capacity - PERF_FRAME_SIZE) {
            if (!perf_send(core, size)) {
                return false;
            }
            size = 0;
        }
#if PERF_SPANS
        core->frame = core->memory.output + size;
#endif
        perf_pack_round(core);
        size += core->length;
    } while (core->round.step != 0);
    (void)perf_send(core, size);
    return true;
#else
    return false;
#endif
}

#endif
