/* The numbers of the wire protocol, which docs/protocol.md describes. The host's decoder includes this file too. */
#ifndef PERF_WIRE_H
#define PERF_WIRE_H

enum {
    PERF_WIRE_VERSION = 2,
    PERF_COMMAND_VERSION = 1,
    PERF_WIRE_MARKER = 0xF7, /* Starts a frame. No UTF-8 text holds it. */
    PERF_WIRE_CHECK_SIZE = 4,
    PERF_WIRE_MAX_BODY = 253, /* With the check. COBS adds exactly one byte to a body this short. */
    PERF_WIRE_MAX_FRAME = PERF_WIRE_MAX_BODY + 3,
    PERF_WIRE_MAX_NAME = 200
};

/* The 16 bits after the version. */
enum { PERF_HEADER_CORE = 3, PERF_HEADER_FIRST = 4, PERF_HEADER_SEQUENCE_SHIFT = 3 };

typedef enum {
    PERF_RECORD_SPANS = 1,
    PERF_RECORD_STATUS = 2,
    PERF_RECORD_NAME = 3,
    PERF_RECORD_REPORT = 4,
    PERF_RECORD_FAULT = 5,
    PERF_RECORD_OPEN_SPAN = 6,
    PERF_RECORD_UNCHANGED = 7,
    PERF_RECORD_VALUE = 16,
    PERF_RECORD_LOG = 17,
    PERF_RECORD_BUILD_MARK = 18,
    PERF_RECORD_TASK_STATE = 19,
    PERF_RECORD_HEAP = 20,
    PERF_RECORD_EVENT_COUNTS = 21,
    PERF_RECORD_SAMPLES = 24,
    PERF_RECORD_KERNEL_TASK = 32,
    PERF_RECORD_KERNEL_OBJECT = 33,
    PERF_RECORD_REFUSED_OBJECTS = 34,
    PERF_RECORD_PERIOD = 35,
    PERF_RECORD_CRASH = 36,
    PERF_RECORD_CRASH_SPAN = 37,
    PERF_RECORD_CRASH_LOG = 38
} perf_record_type;

typedef enum {
    PERF_KIND_CODE = 0,
    PERF_KIND_INTERRUPT = 1,
    PERF_KIND_TASK = 2,
    PERF_KIND_THREAD = 3,
    PERF_KIND_SEQUENCE = 4,
    PERF_KIND_STAGE = 5,
    PERF_KIND_LATENCY = 6,
    PERF_KIND_VALUE = 7
} perf_kind;

typedef enum {
    PERF_FAULT_STOP_WITHOUT_START = 0,
    PERF_FAULT_TOO_DEEP = 1,
    PERF_FAULT_TOO_MANY_COUNTERS = 2,
    PERF_FAULT_NAME_POOL_FULL = 3,
    PERF_FAULT_NEVER_STOPPED = 4,
    PERF_FAULT_POLL_CHANGED_CORE = 5,
    PERF_FAULT_KINDS = 6
} perf_fault_kind;

/* A fault record can have this kind too, which is no misuse. The latencies count it themselves. */
enum { PERF_FAULT_OVERRUN = 6 };

enum { PERF_CLOCK_DWT = 0, PERF_CLOCK_SYSTICK = 1, PERF_CLOCK_DESKTOP = 2, PERF_CLOCK_USER = 3, PERF_CLOCK_MCYCLE = 4 };

/* The numbers of a status record, in order, after the clock's rate. Three more follow: the reading before the clock's
 * latest step back, the time spent polling, and the part of that inside measured code. */
enum {
    PERF_STATUS_COST_PER_SPAN,
    PERF_STATUS_CLOCK_STUCK,
    PERF_STATUS_CLOCK_RESTARTS,
    PERF_STATUS_RESETS,
    PERF_STATUS_CLOCK_KIND,
    PERF_STATUS_MAX_COUNTERS,
    PERF_STATUS_FLAGS,
    PERF_STATUS_TEXT_DROPPED,
    PERF_STATUS_EVENTS_DROPPED,
    PERF_STATUS_CLOCK_BITS_MISSING, /* 32 less PERF_CLOCK_BITS. */
    PERF_STATUS_CLOCK_STEPS_BACK,
    PERF_STATUS_CLOCK_JUMPS,
    PERF_STATUS_LATE_TICKS,
    PERF_STATUS_FIELDS
};

enum {
    PERF_FLAG_SPANS = 1,
    PERF_FLAG_COMMANDS = 2,
    PERF_FLAG_TICK_MISSING = 4,
    PERF_FLAG_FOLLOWS_INIT = 8,
    PERF_FLAG_CALLS_LOST_AT_INIT = 16,
    PERF_FLAG_BUDGET_REFUSED = 32
};

/* The numbers of a report, in order, after its key and its histogram. Three bytes follow: the mark of doubtful calls,
 * the mark of lost starts, and whether the counter is disabled. */
enum {
    PERF_REPORT_CALLS,
    PERF_REPORT_SUM,
    PERF_REPORT_RECENT_MIN,
    PERF_REPORT_RECENT_MAX,
    PERF_REPORT_EARLIER_MIN,
    PERF_REPORT_EARLIER_MAX,
    PERF_REPORT_NOT_SELF,
    PERF_REPORT_NOT_NET,
    PERF_REPORT_BUDGET,
    PERF_REPORT_MISSES,
    PERF_REPORT_RECURSIVE,
    PERF_REPORT_FIELDS
};

/* An open span has its depth below its context's id. Only so many bits of its start can be trusted. */
enum { PERF_OPEN_CONTEXT_SHIFT = 12, PERF_OPEN_START_BITS = 48 };

enum { PERF_BUCKETS = 20, PERF_MAX_UNCHANGED = 32 };

/* The flags of a whole spans record. */
enum { PERF_SPANS_AFTER_GAP = 1, PERF_SPANS_CAPTURED = 2, PERF_SPANS_WIDE_IDS = 4 };

/* An item of a spans record starts with a number whose low two bits give its form. The rest is a span's key. */
enum {
    PERF_FORM_PLAIN = 0,       /* A span with no children that was not interrupted. */
    PERF_FORM_OWN_CONTEXT = 1, /* The same, for the span of an interrupt or the turn of a task. */
    PERF_FORM_FULL = 2,
    PERF_FORM_NEW_PLACE = 3, /* Not a span. The rest is the XOR of the new place with the old one. */
    PERF_FORM_BITS = 2
};

/* From the low end, a place has the offset in bytes of the span's slot in its stack, the id of its context (8 or 16
 * bits), and these flags. */
enum { PERF_OFFSET_BITS = 11, PERF_PLACE_LONG = 1, PERF_PLACE_RECURSIVE = 2, PERF_PLACE_DOUBTFUL = 4 };

/* A kernel event is an item of a spans record whose id has all its bits set. In place of an elapsed time it has, from
 * the low end, its kind, a task's number, and a detail. A task that blocks has the kind PERF_KERNEL_BLOCKED + why. */
enum {
    PERF_KERNEL_WOKEN = 0, /* The detail is the id of the context that ran. */
    PERF_KERNEL_WOKEN_BY_INTERRUPT = 1,
    PERF_KERNEL_TAKEN = 2,
    PERF_KERNEL_GIVEN = 3,
    PERF_KERNEL_PRIORITY = 4,
    PERF_KERNEL_SEND_FAILED = 5,
    PERF_KERNEL_LATE_START = 6, /* The detail is a counter's id. It has the full form, with 64 bits of lateness. */
    PERF_KERNEL_BLOCKED = 8,    /* The detail is an object's number, and above that the number of its holder. */
    PERF_KERNEL_TASK_SHIFT = 4,
    PERF_KERNEL_DETAIL_SHIFT = 13,
    PERF_KERNEL_HOLDER_SHIFT = 21
};

enum { PERF_PHASE_READY, PERF_PHASE_RUNNING, PERF_PHASE_BLOCKED, PERF_PHASE_DELETED };

enum { PERF_CRASH_ON_OTHER, PERF_CRASH_ON_CORTEX_M, PERF_CRASH_ON_RISCV };

/* Which of a crash's addresses are known. */
enum { PERF_CRASH_HAS_PC = 1, PERF_CRASH_HAS_RETURN_ADDRESS = 2, PERF_CRASH_HAS_DATA_ADDRESS = 4 };

/* The CPU of a samples record, which gives the size of a stack word and the meaning of the registers. */
enum { PERF_CPU_CORTEX_M, PERF_CPU_RISCV_32, PERF_CPU_RISCV_64, PERF_CPU_X86_64, PERF_CPU_ARM_64, PERF_CPU_OTHER };

/* A sample's flags. The lowest bits count its open spans. */
enum {
    PERF_SAMPLE_OPEN_SPANS = 15,
    PERF_SAMPLE_HAS_EXCEPTION = 16,
    PERF_SAMPLE_HAS_PERIODS = 32,
    PERF_SAMPLE_HAS_CODE = 64
};

/* A stack item is three bytes with a gap in their lowest bits. With a gap of 0 it is one byte with its form above
 * those bits, and numbers follow. A form above PERF_STACK_POINTER is a pointer whose gap is the difference. */
enum { PERF_GAP_BITS = 5, PERF_STACK_END = 0, PERF_STACK_FAR_CODE = 1, PERF_STACK_POINTER = 2, PERF_STACK_FORMS = 8 };

enum { PERF_VALUE_INTEGER = 0, PERF_VALUE_FLOAT = 1, PERF_VALUE_DOUBLE = 2 };

enum { PERF_COMMAND_RESET = 1, PERF_COMMAND_ENABLE = 2, PERF_COMMAND_BUDGET = 3 };

/* A command's body: version, core, command, key (2 bytes), value (4), check. */
enum { PERF_COMMAND_SIZE = 9 + PERF_WIRE_CHECK_SIZE };
#define PERF_COMMAND_EVERY_KEY 0xFFFFu

#endif
