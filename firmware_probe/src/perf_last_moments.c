/* The probe's state may be damaged by the time of a crash. So this checks each id, and bounds each loop. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_fault_site.h"
#include "perf_frame.h"
#include "perf_last_moments.h"
#include "perf_ring.h"

enum {
    PERF_CRASH_NAME = PERF_DEFAULT(12, 48, 48),
    PERF_MAX_PIECE = 2 + 3 + 2 * 10 + 2 * (1 + PERF_CRASH_NAME) + 16,
    PERF_MAX_PIECES = 127,
    PERF_CRASH_BYTES_PER_FRAME = 128, /* Bounds the time of a poll. */
    PERF_LATEST_SPANS = 16,
    PERF_LATEST_LINES = 4,
    /* For a host that attaches late, as it does if the reset has closed a USB port. */
    PERF_ROUNDS_PER_REPEAT = 8,
    PERF_ROUNDS_OF_REPEATS = 128
};

#define PERF_RETAINED_MARK UINT32_C(0x43595332)

typedef struct {
    uint32_t mark;
    uint32_t check; /* Of all that follows, up to `length`. */
    uint16_t length;
    uint16_t lead_length; /* Of the records that lead each frame. */
    uint8_t bytes[PERF_CRASH_SIZE];
} perf_moments;

#if defined(PERF_RETAIN) && PERF_GNU
__attribute__((section(PERF_RETAIN)))
#elif defined(PERF_RETAIN)
#warning "PERF_RETAIN needs GCC or Clang. The last moments will not survive a reset."
#endif
static perf_moments perf_last;

static struct {
    perf_part parts[PERF_CORES];
    const perf_core *sender;
    bool crashed; /* In this boot. */
    bool unsent;
    uint8_t pieces;
    uint8_t rounds;
    uint16_t next; /* The next piece to send. */
} perf_crash_state;

static void perf_copy_records(perf_core *core, unsigned from, unsigned length)
{
    perf_copy(perf_frame(core) + core->length, perf_last.bytes + from, length);
    core->length = (uint16_t)(core->length + length);
}

static void perf_pack_last_moments(perf_core *core)
{
    if (core != perf_crash_state.sender || !perf_crash_state.unsent) {
        return;
    }
    perf_begin_frame(core, perf_now(core));
    perf_frame(core)[0] = PERF_WIRE_MARKER;
    const unsigned after_reset = core->length + 2u;
    perf_copy_records(core, 0, perf_last.lead_length);
    perf_frame(core)[after_reset] = !perf_crash_state.crashed;
    const unsigned lead = core->length;
    unsigned next = perf_crash_state.next;
    while (next < perf_last.length && core->length < lead + PERF_CRASH_BYTES_PER_FRAME) {
        const unsigned length = 2u + perf_last.bytes[next + 1];
        if (core->length + length <= PERF_FRAME_END) {
            perf_copy_records(core, next, length);
        } else if (core->length != lead) {
            break;
        }
        next += length;
    }
    perf_crash_state.next = (uint16_t)next;
    perf_crash_state.unsent = next < perf_last.length;
    perf_seal_frame(core);
}

static void perf_send_from_start(void)
{
    perf_crash_state.next = perf_last.lead_length;
    perf_crash_state.unsent = true;
}

static bool perf_repeat_last_moments(perf_core *core, unsigned item)
{
    if (core == perf_crash_state.sender && perf_crash_state.rounds < PERF_ROUNDS_OF_REPEATS &&
        ++perf_crash_state.rounds % PERF_ROUNDS_PER_REPEAT == 0 && !perf_crash_state.unsent) {
        perf_send_from_start();
    }
    (void)item;
    return false;
}

static const perf_part_calls perf_last_moments_calls = {perf_repeat_last_moments, perf_pack_last_moments, NULL};

static void perf_start_sending(perf_core *core)
{
    perf_crash_state.sender = core;
    perf_crash_state.rounds = 0;
    perf_send_from_start();
    perf_add_part(core, &perf_crash_state.parts[PERF_THIS_CORE], &perf_last_moments_calls);
    core->turn = &perf_crash_state.parts[PERF_THIS_CORE];
}

/* A record that finds no room is left out. */
static void perf_add_record(uint8_t *record, perf_record_type type, const uint8_t *end)
{
    const unsigned length = (unsigned)(end - record);
    record[0] = (uint8_t)type;
    record[1] = (uint8_t)(length - 2);
    if (perf_last.length + length <= PERF_CRASH_SIZE && perf_crash_state.pieces < PERF_MAX_PIECES) {
        perf_copy(perf_last.bytes + perf_last.length, record, length);
        perf_last.length = (uint16_t)(perf_last.length + length);
        perf_crash_state.pieces++;
    }
}

/* The name of a counter or a task, as text. It is empty for the main loop. */
static uint8_t *perf_put_name_of(uint8_t *at, const perf_core *core, unsigned id)
{
    const char *name = NULL;
    unsigned length = 0;
    if (id - 1 < core->counter_count && id <= PERF_MAX_COUNTERS) {
        name = core->counters[id - 1].name;
        length = core->counters[id - 1].name_length;
    } else if (id > PERF_MAX_COUNTERS && perf_task_viewer != NULL) {
        const perf_slot *top;
        name = perf_task_viewer(id - PERF_MAX_COUNTERS, &top);
        length = perf_name_length(name);
    }
    length = length < PERF_CRASH_NAME ? length : (unsigned)PERF_CRASH_NAME;
    *at = (uint8_t)length;
    perf_copy(at + 1, name, length);
    return at + 1 + length;
}

static unsigned perf_context_of(const perf_stack *stack)
{
    return (perf_id)(perf_place(stack, stack->last) >> PERF_OFFSET_BITS);
}

/* An open span has an elapsed time of UINT64_MAX. */
static void perf_add_span(const perf_core *core, unsigned id, unsigned context, uint64_t age, uint64_t elapsed)
{
    uint8_t record[PERF_MAX_PIECE];
    uint8_t *at = record + 2;
    *at++ = perf_crash_state.pieces;
    *at++ = elapsed == UINT64_MAX;
    *at++ = (uint8_t)(id <= PERF_MAX_COUNTERS ? perf_kind_of(&core->counters[id - 1]) & 7 : PERF_KIND_TASK);
    at = perf_put_number(perf_put_number(at, age), elapsed < age ? elapsed : age);
    perf_add_record(record, PERF_RECORD_CRASH_SPAN, perf_put_name_of(perf_put_name_of(at, core, id), core, context));
}

static void perf_add_open_spans(const perf_core *core, const perf_slot *top, unsigned context)
{
    for (unsigned depth = 0; top != NULL && (perf_id)top->tag != 0 && depth <= 64; depth++, top--) {
        const uint64_t age =
            (top->tag & PERF_SLOT_WIDE) != 0 ? perf_slot_elapsed(top, core->time) : core->reading - top->start;
        perf_add_span(core, (perf_id)top->tag, context, age < core->time ? age : core->time, UINT64_MAX);
        if (perf_is_bottom(top)) {
            break;
        }
    }
}

#ifdef PERF_RETAIN

typedef struct {
    uint64_t at;
    uint32_t count;
    uint32_t words[1 + PERF_LOG_MAX_ARGUMENTS];
} perf_kept_line;

/* The queue of events is no use here: values push the lines out of it, and without a link it takes no new ones. */
static struct {
    uint32_t build_mark;
    uint32_t count;
    perf_kept_line lines[PERF_LATEST_LINES];
} perf_kept[PERF_CORES];

void perf_keep_line(perf_core *core, uint32_t build_mark, const uint32_t *words, unsigned count)
{
    const uint32_t mask = perf_port_mask();
    perf_kept[PERF_THIS_CORE].build_mark = build_mark;
    perf_kept_line *const line =
        &perf_kept[PERF_THIS_CORE].lines[perf_kept[PERF_THIS_CORE].count++ % PERF_LATEST_LINES];
    line->at = core->time;
    line->count = 0;
    perf_port_unmask(mask);
    for (unsigned index = 0; index < count; index++) {
        line->words[index] = words[index];
    }
    PERF_COMPILER_BARRIER();
    line->count = count;
}

static void perf_add_lines(const perf_core *core)
{
    for (unsigned age = PERF_LATEST_LINES; age != 0; age--) {
        const perf_kept_line *const line =
            &perf_kept[PERF_THIS_CORE].lines[(perf_kept[PERF_THIS_CORE].count - age) % PERF_LATEST_LINES];
        if (line->count - 1 <= PERF_LOG_MAX_ARGUMENTS && line->at <= core->time) {
            uint8_t record[PERF_MAX_PIECE];
            record[2] = perf_crash_state.pieces;
            uint8_t *at = perf_put_word(perf_put_number(record + 3, core->time - line->at), line->words[0]);
            *at++ = (uint8_t)(line->count - 1);
            for (unsigned index = 1; index < line->count; index++) {
                at = perf_put_word(at, line->words[index]);
            }
            perf_add_record(record, PERF_RECORD_CRASH_LOG, at);
        }
    }
}

#if PERF_SPANS
/* Moves `*index` back to just after the ring's next older span. Returns the ticks since that ended, or UINT32_MAX. */
static uint32_t perf_older_span(const perf_core *core, perf_ring *ring, uint32_t *index)
{
    for (; *index != ring->earlier_mark_end && ring->head - *index < PERF_RING_ENTRIES; --*index) {
        const perf_entry *const entry = perf_entry_at(ring, *index - 1);
        if ((perf_id)entry->tag != 0 && (perf_id)entry->tag != PERF_KERNEL_ID) {
            return core->reading - entry->first;
        }
    }
    return UINT32_MAX;
}

/* The rings still hold the spans that were sent. After a spike, some of the latest are in each. */
static void perf_add_latest_spans(const perf_core *core)
{
    perf_ring *const rings[2] = {core->ring, core->held};
    uint32_t indices[2] = {core->ring->head, core->held->head};
    for (unsigned count = 0; count < PERF_LATEST_SPANS; count++) {
        const uint32_t ages[2] = {perf_older_span(core, rings[0], indices),
                                  perf_older_span(core, rings[1], indices + 1)};
        const unsigned which = ages[1] < ages[0];
        if (ages[which] == UINT32_MAX || ages[which] > core->time - core->trusted_at) {
            return;
        }
        const uint32_t index = --indices[which];
        const perf_entry *const entry = perf_entry_at(rings[which], index);
        const bool own_context = (entry->tag >> PERF_ID_BITS) % (1 << PERF_FORM_BITS) == PERF_FORM_OWN_CONTEXT;
        const perf_id context =
            (perf_id)(entry->tag >> (own_context ? 0 : PERF_ID_BITS + PERF_FORM_BITS + PERF_OFFSET_BITS));
        const bool is_long = (entry->tag & PERF_ENTRY_FLAG(PERF_PLACE_LONG)) != 0;
        const uint64_t elapsed =
            (uint64_t)(is_long ? perf_entry_at(rings[which], index + 3)->first : 0) << 32 | entry->second;
        perf_add_span(core, (perf_id)entry->tag, context, ages[which] + elapsed, elapsed);
    }
}
#endif

static uint32_t perf_check_of_last(void)
{
    return perf_crc((const uint8_t *)&perf_last + offsetof(perf_moments, length),
                    (unsigned)(offsetof(perf_moments, bytes) - offsetof(perf_moments, length)) + perf_last.length);
}

void perf_resume_retained(perf_core *core)
{
#if PERF_SPANS
    /* What the rings hold by now is from before this boot. */
    core->ring->earlier_mark_end = core->ring->mark_end = core->ring->head;
    core->held->earlier_mark_end = core->held->mark_end = core->held->head;
#endif
    if (core == &perf_cores[0] && !perf_crash_state.crashed && perf_last.mark == PERF_RETAINED_MARK) {
        perf_last.mark = 0;
        perf_write_back(&perf_last.mark, sizeof perf_last.mark);
        if (perf_last.length <= PERF_CRASH_SIZE && perf_last.lead_length <= PERF_FRAME_END - 16 &&
            perf_last.lead_length <= perf_last.length && perf_last.check == perf_check_of_last()) {
            perf_start_sending(core);
        }
    }
}

#endif

PERF_OUT_OF_LINE static void perf_add_lead(perf_core *core, uintptr_t caller, uintptr_t return_address)
{
    uint32_t site[PERF_SITE_FIELDS];
    perf_clear(site, sizeof site);
    perf_read_fault_site(site, return_address);
    uint8_t record[2 + 1 + 5 + 10 + 5 * PERF_SITE_FIELDS + 10 + 1 + PERF_CRASH_NAME];
    record[2] = 0;
    uint8_t *at = perf_put_number(perf_put_word(record + 3, core->hertz), core->time - core->origin);
    for (unsigned field = 0; field < PERF_SITE_FIELDS; field++) {
        at = perf_put_word(at, site[field]);
    }
    at = perf_put_name_of(perf_put_number(at, caller), core, perf_context_of(&perf_this_processor(core)->running));
    perf_add_record(record, PERF_RECORD_CRASH, at);
#ifdef PERF_RETAIN
    if (perf_kept[PERF_THIS_CORE].count != 0) {
        perf_add_record(record, PERF_RECORD_BUILD_MARK,
                        perf_put_word(record + 2, perf_kept[PERF_THIS_CORE].build_mark));
    }
#endif
    perf_last.lead_length = perf_last.length;
}

/* The most useful pieces come first, in case there is no room for all. */
static void perf_add_pieces(perf_core *core)
{
    const perf_processor *const processor = perf_this_processor(core);
    perf_add_open_spans(core, processor->running.top, perf_context_of(&processor->running));
    for (unsigned level = processor->nesting <= PERF_MAX_NESTING ? processor->nesting : 0; level-- != 0;) {
        const perf_stack *const stack = &processor->interrupts->interrupted[level];
        perf_add_open_spans(core, stack->top, perf_context_of(stack));
    }
#ifdef PERF_RETAIN
    perf_add_lines(core);
#endif
    const perf_slot *top = NULL;
    for (unsigned task = 0; perf_task_viewer != NULL && task <= PERF_MAX_TASKS && perf_task_viewer(task, &top);
         task++) {
        perf_add_open_spans(core, top, task != 0 ? PERF_MAX_COUNTERS + task : 0);
    }
#if defined(PERF_RETAIN) && PERF_SPANS
    perf_add_latest_spans(core);
#endif
}

void perf_note_last_moments(perf_core *core, uintptr_t caller, uintptr_t return_address)
{
    const uint32_t mask = perf_port_mask();
    if (!perf_crash_state.crashed) {
        perf_crash_state.crashed = true;
        perf_last.length = 0;
        (void)perf_advance_clock(core, perf_read_clock());
#if PERF_PORT_USES_SYSTICK
        /* No tick can run while a fault handler sends all this. */
        perf_systick_excuse_crash();
#endif
        perf_add_lead(core, caller, return_address);
        perf_add_pieces(core);
#ifdef PERF_RETAIN
        perf_last.check = perf_check_of_last();
        perf_last.mark = PERF_RETAINED_MARK;
        perf_write_back(&perf_last, sizeof perf_last);
#endif
        perf_start_sending(core);
    }
    perf_port_unmask(mask);
}

#endif
