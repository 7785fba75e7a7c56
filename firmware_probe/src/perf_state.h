/* The probe's state, one perf_core per core. docs/probe-design.md gives the reasons for its shape.
 * Whatever an interrupt may touch changes only with interrupts masked. All of it starts as zeros. */
#ifndef PERF_STATE_H
#define PERF_STATE_H

#include "perf_port.h"

/* An id is a counter's or task's key on the wire, plus 1. It is 0 for the main loop and for no counter.
 * A tag is an id with flags above it. */
#if PERF_MAX_COUNTERS + PERF_MAX_TASKS < 255
#define PERF_ID_BITS 8
typedef uint8_t perf_id;
typedef uint16_t perf_slot_tag;
typedef uint32_t perf_entry_tag;
#else
#define PERF_ID_BITS 16
typedef uint16_t perf_id;
typedef uint32_t perf_slot_tag;
typedef uint64_t perf_entry_tag;
#endif

/* The upper part of a long duration. The usual span never touches it. */
#if PERF_TINY && !PERF_DIAGNOSTICS
typedef uint8_t perf_high;
#elif PERF_DESKTOP
typedef uint32_t perf_high;
#else
typedef uint16_t perf_high;
#endif

/* A sum of durations. An AVR saves a byte of each: at 20 MHz, 56 bits last a century. */
#if defined(__AVR__) && defined(__UINT24_MAX__)
#define PERF_NARROW_TOTALS 1
typedef struct {
    uint32_t low;
    __uint24 high;
} perf_total;
#define PERF_TOTAL(total) ((uint64_t)(total).high << 32 | (total).low)
#else
#define PERF_NARROW_TOTALS 0
typedef uint64_t perf_total;
#define PERF_TOTAL(total) (total)
#endif

/* A counter's open spans in all contexts. The top bit says that the counter is disabled. */
#if 2 * PERF_MAX_DEPTH + PERF_MAX_TASKS * PERF_MAX_TASK_DEPTH < 128 && !PERF_THREADS
#define PERF_DISABLED 0x80u
typedef uint8_t perf_open_count;
#else
#define PERF_DISABLED 0x80000000u
typedef uint32_t perf_open_count;
#endif

#define PERF_EVENT_KINDS 5

/* A quarter of the clock's wrap. Open spans are widened this often. */
#define PERF_QUARTER ((uint32_t)1 << 30)

/* "Recent" is since the last report. "Earlier" covers at least the calls before that. Without a call, a min has all
 * its bits set and a max is 0. */
enum { PERF_RECENT_MIN, PERF_RECENT_MAX, PERF_EARLIER_MIN, PERF_EARLIER_MAX, PERF_EXTREMES };

/* The figures that tasks and counters both have. PERF_Init clears all that follows the budget. */
typedef struct {
    uint32_t budget;
    perf_id id;
    uint8_t doubtful; /* See perf_set_mark. */
    perf_high calls_high;
    perf_high extremes_high[PERF_EXTREMES];
    uint32_t calls;
    uint32_t extremes[PERF_EXTREMES];
#if PERF_FAST_PATH
    uint32_t limit; /* A span of this length or more needs the slow path. */
#endif
    perf_total sum;
    perf_total not_net; /* The sum less the net time. */
} perf_timing;

/* A counter's `state` holds its perf_kind, and these. */
enum { PERF_KIND_MASK = 0x1F, PERF_PERIODIC = 0x20, PERF_NAME_DUE = 0x40, PERF_REPORT_DUE = 0x80 };

typedef struct perf_counter {
    const char *name; /* It need not end in a zero. */
    perf_open_count open;
    uint8_t name_length;
    uint8_t state;
#if PERF_HISTOGRAM
    uint8_t shift; /* Bucket n of the histogram starts at 2^(shift + n) ticks. */
#endif
    perf_timing timing;
    perf_total not_self;
#if PERF_RECURSION
    uint64_t recursive;
#endif
#if PERF_EVENT_COUNTERS
    uint64_t events[1 + PERF_EVENT_KINDS]; /* Calls, then the sums. */
#endif
#if PERF_HISTORY_SIZE > 0
    uint32_t history[PERF_HISTORY_SIZE];
#endif
#if PERF_HISTOGRAM
    uint16_t buckets[PERF_BUCKETS]; /* In reverse order. */
#endif
    uint32_t misses;
    uint8_t misses_high;
    uint8_t incomplete; /* See perf_set_mark. */
    uint16_t skipped;   /* Starts that have no span, and whose stops are still to come. PERF_Init keeps it. */
} perf_counter;

/* A slot with any flag fails the fast stop's comparison of the tag with the counter's id. */
#define PERF_SLOT_FLAG(bits) ((perf_slot_tag)((perf_slot_tag)(bits) << PERF_ID_BITS))
#define PERF_SLOT_HANDLER PERF_SLOT_FLAG(1) /* An interrupt's own span, which is also the bottom of its stack. */
#define PERF_SLOT_WIDE PERF_SLOT_FLAG(2)    /* The start is a time and not a reading, and the upper parts are in use. */
#define PERF_SLOT_RECURSIVE PERF_SLOT_FLAG(4)
#define PERF_SLOT_DOUBTFUL PERF_SLOT_FLAG(8)
#define PERF_SLOT_SKIPPED PERF_SLOT_FLAG(16) /* Later starts of its counter have no span. */
#define PERF_SLOT_SUNK PERF_SLOT_FLAG(32)    /* The unit of a count of the spans below it that ended first. */
#define PERF_SLOT_MOST_SUNK 7u

/* An open span. A stack's lowest slot has no counter, so that every span has a slot below it. */
typedef struct {
    perf_slot_tag tag;
    perf_high start_high;
    uint32_t start;
    uint32_t not_self;  /* Time of later spans and of other contexts, while this span was the latest. */
    uint32_t preempted; /* The part of that in which other contexts ran. */
    perf_high not_self_high;
    perf_high preempted_high;
#if PERF_EVENT_COUNTERS
    uint8_t events[PERF_EVENT_KINDS];
#endif
} perf_slot;

/* The open spans of one context: the main loop, a task, a thread or an interrupt. */
typedef struct {
    perf_slot *top;
    perf_slot *last;
    uint32_t place_base; /* A slot's address less this is its place; see perf_wire.h. */
} perf_stack;

typedef struct {
    perf_stack interrupted[PERF_MAX_NESTING];
    perf_high ticks_high; /* The upper part of the processor's `interrupt_ticks`. */
    uint16_t refused;     /* Entries that found no room, whose exits are still to come. */
    perf_slot spans[PERF_MAX_DEPTH + PERF_MAX_NESTING - 1];
} perf_interrupts;

/* What runs on one core, or in one thread on a desktop. */
typedef struct {
    perf_stack running;
    perf_interrupts *interrupts; /* Null before the first. */
    unsigned nesting;
    uint32_t interrupt_ticks; /* Since the last task switch. */
} perf_processor;

/* One entry of a ring; see perf_ring.h. */
typedef struct {
    perf_entry_tag tag;
    uint32_t first;
    uint32_t second;
} perf_entry;

#define PERF_RING_ENTRIES ((uint32_t)2 * PERF_RING_SIZE)

/* Ended spans. A stop always writes, over the oldest entry, and only the poll moves `tail`. */
typedef struct {
    perf_entry entries[PERF_RING_ENTRIES];
    uint32_t head;
    uint32_t tail;
    uint32_t mark_end; /* The head just after the latest time mark. */
#ifdef PERF_RETAIN
    uint32_t earlier_mark_end; /* The same for the mark before. Older entries may be from an earlier wrap. */
#endif
} perf_ring;

typedef struct perf_core perf_core;
struct perf_ended_span;

enum { PERF_NOT_POLLING, PERF_POLLING, PERF_FLUSHING };

/* An optional part of the probe. It adds itself to its core on first use, so that the linker can drop the parts that
 * a program never calls. Any of the functions may be null. */
typedef struct {
    bool (*put_item)(perf_core *core, unsigned item); /* One item of a round. Returns false past the last. */
    void (*pack)(perf_core *core);                    /* A frame of its own, if it has anything to send. */
    void (*restart)(perf_core *core);                 /* For PERF_Init. */
} perf_part_calls;

typedef struct perf_part {
    const perf_part_calls *calls;
    struct perf_part *next;
} perf_part;

#if PERF_TINY
typedef uint16_t perf_event_count;
enum {
    PERF_FAULT_NAMES = 1,
    PERF_FRAME_SIZE =
        PERF_HISTOGRAM || PERF_SPANS || PERF_DIAGNOSTICS || PERF_KERNEL_EVENTS || PERF_MAX_PERIODS ? 176 : 112,
    PERF_MAX_NAME = 64
};
#else
typedef uint32_t perf_event_count;
enum { PERF_FAULT_NAMES = PERF_FAULT_KINDS, PERF_FRAME_SIZE = PERF_WIRE_MAX_FRAME, PERF_MAX_NAME = PERF_WIRE_MAX_NAME };
#endif

/* What the host is told about the probe itself, since PERF_Init. The counts stop at their maximum. */
typedef struct {
    perf_event_count status[PERF_STATUS_FIELDS];
    uint8_t fault_name_lengths[PERF_FAULT_NAMES];
    uint8_t latest_fault;
    perf_event_count faults[PERF_FAULT_KINDS];
    const char *fault_names[PERF_FAULT_NAMES]; /* Of the latest offenders. */
#if PERF_DIAGNOSTICS
    uint32_t reading_before_step;
    uint64_t poll_time;
    uint64_t poll_time_in_code;
#endif
} perf_health;

/* A round tells the host the state of a core. It takes as many frames as it needs, one per poll. */
typedef struct {
    uint8_t step; /* 0 between rounds. */
    uint8_t number;
    bool due;        /* The next one starts at once. */
    bool everything; /* This one has every name and report. */
    bool slow;       /* The last one took long. */
    bool named;      /* The present counter's name has been packed. */
    uint8_t work;    /* Done for the present frame. */
    uint8_t flush_passes;
    uint16_t flush_header; /* At the end of the round of a flush's pass. */
    uint16_t header;       /* Of the next frame. */
    unsigned item;
    const perf_part *part; /* Whose items are being packed. */
    uint32_t rest_from;    /* The end of the last round, or the start of the present one. */
#if PERF_DIAGNOSTICS
    uint32_t rest; /* Ticks from there to the next. */
#endif
    uint32_t flush_calls; /* At the start of a flush's pass. */
#if PERF_DIAGNOSTICS
    uint32_t flushed_at;
#endif
} perf_round;

/* The fields in most use come first, where Thumb reaches them with short instructions. */
struct perf_core {
    perf_id counter_count;
    bool frame_full;
    bool task_is_busy; /* A task runs, and not an idle one. */
    uint8_t polling;
    bool after_round;    /* The last poll wrote a whole frame of a round, so this one serves the other sources first. */
    uint8_t still_polls; /* Polls in a row that saw the same time. */
    uint8_t resets;      /* Changes with each reset of a counter. */
    uint8_t relayed_core;
#if PERF_SPANS
    uint8_t spike_rank; /* Of this round's capture. Only a higher one starts another. */
    bool spans_dropped;
    uint16_t after_spike; /* Spans still to record before the rings change places. */
#endif
    /* The bytes for the writer. While `ready` is 0 they belong to this core, and otherwise to the writing core. */
    volatile uint16_t ready;
    uint16_t written;
    uint16_t length; /* Of the frame that is being packed. */
    perf_round round;
    perf_processor processor;
    uint32_t reading; /* The clock at its latest check. */
    uint32_t hertz;   /* 0 before PERF_Init. */
    uint32_t polled_at;
    PERF_Writer writer;
    perf_part *parts;
    const perf_part *turn; /* The next to pack a frame; null for the spans. */
#if PERF_SPANS
    uint8_t *frame; /* Where the next frame is packed. */
    perf_ring *ring;
    perf_ring *held; /* Holds the last spike. */
    uint32_t spike_at;
    uint32_t spans_sent_at;
#endif
#if PERF_FAST_PATH || PERF_SPANS
    uint32_t widened_at;
#endif
    void (*take_commands)(perf_core *core);
    /* Widens a report's extremes by those that PERF_Reset put aside. Called masked. */
    void (*add_reset_extremes)(const perf_timing *timing, uint64_t *report);
#if PERF_FAST_PATH
    void (*widen_others)(perf_core *core, uint32_t step); /* The spans of waiting tasks, or of other threads. */
#endif
#if PERF_MAX_PERIODS > 0
    /* Notes the start of a span that has ended, and returns its rank so far. Null before PERF_SetPeriod. */
    unsigned (*check_period)(perf_timing *timing, const struct perf_ended_span *span);
#endif
#if PERF_DIAGNOSTICS
    uint32_t calls_when_still;
#endif
#if PERF_DESKTOP
    void (*after_stop)(perf_core *core);
#endif
    uint64_t time;       /* Of `reading`. It never goes back, and PERF_Init does not restart it. */
    uint64_t origin;     /* The time of PERF_Init. */
    uint64_t trusted_at; /* A span that began before this has lived through a fault of the clock. */
    perf_health health;
    perf_slot spans[1 + PERF_MAX_DEPTH];
    perf_counter counters[PERF_MAX_COUNTERS];
    /* The output is one frame. Only a second PERF_Init lets it run on into the first ring. */
    union {
        uint8_t output[PERF_FRAME_SIZE + PERF_SPANS * PERF_RING_ENTRIES * sizeof(perf_entry)];
#if PERF_SPANS
        struct {
            uint8_t frame[PERF_FRAME_SIZE];
            perf_ring rings[2];
        } usual;
#elif defined(__AVR__)
        struct {
            uint8_t head_start[PERF_FRAME_SIZE - PERF_REPORT_FIELDS * sizeof(uint64_t)];
            uint64_t numbers[PERF_REPORT_FIELDS];
        } report; /* See perf_put_report. */
#endif
    } memory;
};

extern perf_core perf_cores[PERF_CORES];

/* Lets PERF_Crash see the tasks without bringing them into a program that has none. Null until one is created. It gives
 * the name of a task or of the main loop, or null past the last. `*top` is its latest slot if it waits, or else null.
 */
extern const char *(*perf_task_viewer)(unsigned task, const perf_slot **top);

/* Where tasks can change cores, call it masked or between PERF_HOLD and PERF_RELEASE. */
PERF_INLINE perf_core *perf_this_core(void)
{
    return &perf_cores[PERF_THIS_CORE];
}

#if PERF_THREADS
perf_processor *perf_this_processor(perf_core *core);
#else
PERF_INLINE perf_processor *perf_this_processor(perf_core *core)
{
    return &core->processor;
}
#endif

/* These go around work that is safe against interrupts as it stands. They keep other threads out, and keep a task on
 * its core. On a single core they do nothing. */
#if PERF_THREADS
#define PERF_HOLD() ((void)perf_port_mask())
#define PERF_RELEASE() perf_port_unmask(0)
#elif PERF_CORES > 1
extern volatile bool perf_has_tasks;
#define PERF_HOLD()                                                                                                    \
    const bool perf_holding = perf_has_tasks;                                                                          \
    const uint32_t perf_hold_mask = perf_holding ? perf_port_mask() : 0
#define PERF_RELEASE() (perf_holding ? perf_port_unmask(perf_hold_mask) : (void)0)
#else
#define PERF_HOLD() ((void)0)
#define PERF_RELEASE() ((void)0)
#endif

/* The same for long work, which must not mask interrupts. */
#if PERF_THREADS
#define PERF_HOLD_THREADS() PERF_HOLD()
#define PERF_RELEASE_THREADS() PERF_RELEASE()
#else
#define PERF_HOLD_THREADS() ((void)0)
#define PERF_RELEASE_THREADS() ((void)0)
#endif

/* Lets interrupts run amid masked work, unless the task could then go on on another core. */
PERF_INLINE void perf_pause_on_core(uint32_t mask)
{
#if PERF_CORES > 1 && !PERF_THREADS
    if (perf_has_tasks) {
        return;
    }
#endif
    perf_port_pause(mask);
}

/* The stack of the task, thread or main loop that runs, or that the running interrupts have interrupted. */
PERF_INLINE perf_stack *perf_thread_stack(perf_processor *processor)
{
    return processor->nesting != 0 ? processor->interrupts->interrupted : &processor->running;
}

PERF_INLINE uint32_t perf_place_base(const perf_slot *depth_0, uint32_t context)
{
    return (uint32_t)(uintptr_t)depth_0 - (context << PERF_OFFSET_BITS);
}

PERF_INLINE uint32_t perf_place(const perf_stack *stack, const perf_slot *slot)
{
    return (uint32_t)(uintptr_t)slot - stack->place_base;
}

/* `depth` more slots follow the bottom. */
PERF_INLINE void perf_make_stack(perf_stack *stack, perf_slot *bottom, unsigned depth, uint32_t context)
{
    stack->top = bottom;
    stack->last = bottom + depth;
    stack->place_base = perf_place_base(bottom + 1, context);
}

PERF_INLINE bool perf_is_bottom(const perf_slot *slot)
{
    return (perf_id)slot->tag == 0 || (slot->tag & PERF_SLOT_HANDLER) != 0;
}

PERF_INLINE uint8_t *perf_frame(perf_core *core)
{
#if PERF_SPANS
    return core->frame;
#else
    return core->memory.output;
#endif
}

/* Ticks from one round to the next, on a link that keeps up. */
PERF_INLINE uint32_t perf_round_period(const perf_core *core)
{
    return core->hertz / 4;
}

/* Does nothing if the part is there already. */
void perf_add_part(perf_core *core, perf_part *part, const perf_part_calls *calls);

/* Adds to a count, up to its maximum. Call masked. */
void perf_count_events(perf_event_count *count, size_t events);

/* These keep memset and memcpy out of the firmware. */
void perf_clear(void *memory, size_t size);
void perf_copy(void *to, const void *from, size_t size);

#endif
