/* The numbers of the wire protocol, which docs/protocol.md describes. The host's decoder includes this file too. */
#ifndef PERF_WIRE_H
#define PERF_WIRE_H

enum {
    PERF_WIRE_VERSION = 1,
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
    PERF_RECORD_VALUE = 16,
    PERF_RECORD_LOG = 17,
    PERF_RECORD_BUILD_MARK = 18,
    PERF_RECORD_TASK_STATE = 19,
    PERF_RECORD_HEAP = 20,
    PERF_RECORD_EVENT_COUNTS = 21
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
    PERF_FAULT_KINDS = 4
} perf_fault_kind;

enum { PERF_CLOCK_DWT = 0, PERF_CLOCK_SYSTICK = 1, PERF_CLOCK_DESKTOP = 2, PERF_CLOCK_USER = 3, PERF_CLOCK_MCYCLE = 4 };

enum { PERF_STATUS_SPANS = 1, PERF_STATUS_COMMANDS = 2 };

/* A span's first number is its key above these bits. */
enum { PERF_SPAN_NEW_PLACE = 1, PERF_SPAN_HAS_INNER = 2, PERF_SPAN_KEY_SHIFT = 2 };

/* A span's place: its depth, flags, and its context, which is a key + 1, or 0 for the main loop. */
enum {
    PERF_PLACE_DEPTH = 0x7F,
    PERF_PLACE_BACKWARD = 0x80,
    PERF_PLACE_FOREIGN = 0x100,
    PERF_PLACE_RECURSIVE = 0x200,
    PERF_PLACE_AFTER_GAP = 0x400,
    PERF_PLACE_CAPTURED = 0x800,
    PERF_PLACE_CONTEXT_SHIFT = 12
};

enum { PERF_VALUE_INTEGER = 0, PERF_VALUE_FLOAT = 1, PERF_VALUE_DOUBLE = 2 };

enum { PERF_COMMAND_RESET = 1, PERF_COMMAND_ENABLE = 2, PERF_COMMAND_BUDGET = 3 };

/* A command's body: version, core, command, key (2 bytes), value (4), check. */
enum { PERF_COMMAND_SIZE = 9 + PERF_WIRE_CHECK_SIZE, PERF_COMMAND_EVERY_KEY = 0xFFFF };

#endif
