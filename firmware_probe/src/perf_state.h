/* The probe's state, one perf_core a core. Whatever an interrupt may touch changes only with interrupts masked.
 * Optional parts hook themselves in on first use, so that the linker can drop those that a program never calls. */
#ifndef PERF_STATE_H
#define PERF_STATE_H

#include "perf_port.h"

#define PERF_EVENT_KINDS 5

/* Sums of elapsed time and of what to take from it, so that a plain span adds to only one of them. */
typedef struct {
    uint64_t calls;
    uint64_t sum;
    uint64_t inner;     /* sum - self */
    uint64_t recursive; /* sum - total */
    uint64_t not_net;   /* sum - net */
    uint64_t min;       /* Up to the last report. */
    uint64_t max;
    uint64_t recent_min; /* Since the last report; above recent_max if there was no call. */
    uint64_t recent_max;
} perf_totals;

enum { PERF_OPEN_DISABLED = 0x8000 };

typedef struct perf_counter {
    uint16_t open;       /* Its open spans in all contexts, plus PERF_OPEN_DISABLED. */
    uint16_t skipped;    /* Starts that opened no span, whose stops are still to come. */
    uint8_t kind;        /* A perf_kind. */
    uint8_t name_length; /* A name need not end in a zero. */
    uint16_t misses_high;
    uint32_t misses_low;
    uint32_t budget;
    uint32_t limit; /* A span this long may be a miss or an outlier, and leaves the fast path. */
    const char *name;
    perf_totals totals; /* Since the last PERF_Reset. */
#if PERF_HISTORY_SIZE > 0
    uint32_t history[PERF_HISTORY_SIZE];
#endif
#if PERF_EVENT_COUNTERS
    uint64_t events[1 + PERF_EVENT_KINDS]; /* Calls, then the sums. */
#endif
} perf_counter;

/* A report's numbers in the order of the wire. */
typedef struct {
    perf_totals totals;
    uint64_t misses;
} perf_report;

/* A moment is the clock's 32 bits and a stamp, which holds the low bits of the epoch in which it was read. An epoch is
 * 2^30 ticks. An open span keeps flags in its stamp, so that one comparison tells whether its stop is a plain one. */
enum {
    PERF_EPOCH_BITS = 30,
    PERF_STAMP_RECURSIVE = 1,
    PERF_STAMP_SLOW = 2,
    PERF_STAMP_SUNK_SHIFT = 2, /* Counts the spans below it that ended first. */
    PERF_STAMP_EPOCH_SHIFT = 8
};

/* An open span. A stack starts with a floor, which has no counter. In unused slots `foreign` is 0. */
typedef struct {
    perf_counter *counter;
    uint32_t place;
    uint32_t stamp;
    uint32_t start;
    uint64_t inner;   /* Time that belonged to later spans or to other contexts, while this span was the latest. */
    uint64_t foreign; /* The part of `inner` in which other contexts ran. */
#if PERF_EVENT_COUNTERS
    uint8_t events[PERF_EVENT_KINDS];
#endif
} perf_open;

typedef struct {
    perf_open *top;
    perf_open *limit; /* The last slot. */
} perf_stack;

typedef struct {
    uint64_t ticks; /* Spent in interrupts so far. */
    unsigned nesting;
    unsigned refused; /* Entries that found no room, whose exits are still to come. */
    struct {
        perf_stack interrupted;
        perf_open *floor;
        perf_counter *counter;
    } levels[PERF_MAX_NESTING];
    perf_open spans[PERF_MAX_DEPTH + 2 * PERF_MAX_NESTING];
} perf_interrupts;

/* One flow of control: a core, or a thread on a desktop. */
typedef struct {
    perf_stack running;          /* Of the context that runs now. */
    perf_stack *home;            /* Where `running` is parked during an interrupt: `base` or a task's. */
    perf_stack base;             /* Of the main loop or thread. Its `top` holds only while it is parked. */
    perf_interrupts *interrupts; /* Null before the first. */
} perf_flow;

/* An ended span. */
typedef struct {
    perf_counter *counter;
    uint32_t place;
    uint32_t stamp;
    uint32_t end;
    uint64_t elapsed;
    uint64_t inner;   /* elapsed - self */
    uint64_t foreign; /* elapsed - net; only with PERF_PLACE_FOREIGN. */
} perf_entry;

/* A flight recorder: a stop always writes, over the oldest entry. Only the poll moves `tail`. */
typedef struct {
    uint32_t head;
    uint32_t tail;
    perf_entry entries[PERF_RING_SIZE];
} perf_ring;

typedef struct {
    uint32_t count;
    uint32_t name_length;
    const char *name; /* Of the latest offender. */
} perf_fault;

typedef struct perf_core perf_core;

/* Packs one item of a round of reports. Returns false past the last. */
typedef bool (*perf_section)(perf_core *core, unsigned item);
enum { PERF_SECTION_CORE, PERF_SECTION_TASKS, PERF_SECTION_LATENCIES, PERF_SECTION_SEQUENCES, PERF_SECTIONS };

/* Packs a frame, if it has anything to send. */
typedef void (*perf_source)(perf_core *core);
enum { PERF_SOURCE_TEXT, PERF_SOURCE_EVENTS, PERF_SOURCE_SPANS, PERF_SOURCES };

enum { PERF_POLLING = 1, PERF_FLUSHING = 2 };

/* The status record's first numbers, in the order of the wire. */
typedef struct {
    uint32_t hertz;
    uint32_t cost_per_span;
    uint32_t clock_stuck;
    uint32_t clock_restarts;
    uint32_t resets;
    uint32_t clock_kind;
    uint32_t max_counters;
    uint32_t flags;
    uint32_t text_dropped;
    uint32_t events_dropped;
} perf_status;

/* The fields in most use come first, where Thumb reaches them with short instructions. */
struct perf_core {
    /* These outlast PERF_Init. */
    uint32_t counter_count;
    PERF_Writer writer;
    /* The frame under way. Until `ready` has its size it is the packing core's, and then the writing core's. */
    volatile unsigned ready;
    unsigned written;

    /* PERF_Init clears from here to `refused`. */
    unsigned length;       /* Past PERF_FRAME_END if a record did not fit. */
    unsigned record_start; /* The end of the last whole record. */
    uint32_t stamp;
    uint32_t plain_stamp; /* A stop is fast if its span has this stamp. */
    uint32_t epoch;
    perf_ring *ring;
    perf_ring *held;      /* Holds the last spike. */
    uint32_t after_spike; /* Spans still to record before the rings change places. */
    uint32_t spike_rank;  /* Of this round's capture. Only a higher one starts another. */
    uint32_t polling;     /* 0, PERF_POLLING or PERF_FLUSHING. */
    uint32_t polled_at;
    uint32_t still_polls; /* Polls in a row that saw the same time. */
    uint32_t rounds;      /* Ended since the boot or a flush. Every fourth repeats the names. */
    uint32_t section;
    uint32_t item;          /* The next to pack. With `section` at 0 too, no round is under way. */
    uint32_t named;         /* Counters when the last round ended. */
    uint32_t rest_from;     /* The end of the last round, or the start of the present one. */
    uint32_t rest;          /* Ticks from there to the next. */
    uint32_t stream_frames; /* Outside rounds, since a flush's round ended. */
    uint32_t flush_passes;
    uint32_t turn;
    perf_flow flow;
    perf_status status;
    uint32_t header; /* Of the next frame, with PERF_HEADER_FIRST inverted. */
    uint32_t spike_at;
    uint32_t frame_began_at;
    uint32_t calls_when_still;
    uint32_t spans_sent_at;
    uint32_t flush_calls;   /* At the start of the pass. */
    uint32_t flush_seen_at; /* The last call. */
    uint32_t task_count;
    perf_counter *tasks; /* Their keys follow those of the counters. */
    /* Adds what PERF_Reset took from a counter. Returns where that is kept, or else `none`. */
    perf_totals *(*add_retired)(unsigned key, perf_report *report, perf_totals *none);
    perf_section sections[PERF_SECTIONS];
    uint64_t origin;
    uint64_t last_end; /* Of the frame's last span; at first the frame's time. */
    uint64_t poll_time;
    uint64_t reset_at; /* From the origin. */
    perf_fault faults[PERF_FAULT_KINDS];
    perf_open spans[1 + PERF_MAX_DEPTH];

    perf_counter refused; /* Stands in for every name that found no room. */
    uint32_t relayed_core;
    void (*take_commands)(perf_core *core);
    void (*after_stop)(perf_core *core);
    perf_source sources[PERF_SOURCES];
    uint8_t frame[PERF_WIRE_MAX_FRAME];
    perf_counter counters[PERF_MAX_COUNTERS];
#if PERF_SPANS
    perf_ring rings[2];
#endif
};

extern perf_core perf_cores[PERF_CORES];

PERF_INLINE perf_core *perf_this_core(void)
{
    return &perf_cores[PERF_THIS_CORE];
}

#if PERF_THREADS
perf_flow *perf_this_flow(perf_core *core);
#else
PERF_INLINE perf_flow *perf_this_flow(perf_core *core)
{
    return &core->flow;
}
#endif

/* Ticks from one round of reports to the next, on a link that keeps up. */
PERF_INLINE uint32_t perf_report_period(const perf_core *core)
{
    return core->status.hertz / 4;
}

/* These take whole words, and keep memset and memcpy out of the firmware. */
void perf_clear(void *memory, size_t size);
void perf_copy(void *to, const void *from, size_t size);

#endif
