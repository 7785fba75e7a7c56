/* Values and log lines. They share a queue of words, which drops and counts what finds no room. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_clock.h"
#include "perf_counter.h"
#include "perf_frame.h"
#include "perf_last_moments.h"
#include "perf_link.h"

/* An event is a word with its type and length, two with its time, and then its own. */
enum {
    PERF_EVENT_WORDS = PERF_EVENT_SIZE / 4,
    PERF_EVENT_HEADER = 3,
    PERF_EVENT_BYTES_PER_FRAME = PERF_SHORT_FRAMES ? 32 : 128, /* Bounds the time of a poll. */
    PERF_MAX_EVENT_RECORD = 10 + 5 * PERF_LOG_MAX_ARGUMENTS,
    PERF_EVENT_BATCH = PERF_EVENT_SIZE < 1024 ? PERF_EVENT_SIZE / 16 : 64
};

typedef struct {
    perf_part part;
    uint32_t head;
    uint32_t tail;
    uint32_t sent_at;
    void (*put_build_mark)(perf_core *core); /* Null until the first log line. */
    uint32_t words[PERF_EVENT_WORDS];
} perf_events;

static perf_events perf_core_events[PERF_CORES];

static uint64_t perf_event_pair(const perf_events *events, uint32_t at)
{
    return (uint64_t)events->words[(at + 1) % PERF_EVENT_WORDS] << 32 | events->words[at % PERF_EVENT_WORDS];
}

/* Returns false if the frame has no room. */
static bool perf_put_event(perf_core *core, const perf_events *events, perf_record_type type, unsigned count)
{
    const uint32_t own = events->tail + PERF_EVENT_HEADER;
    uint8_t *at = perf_begin_record(core, type, events->words[own % PERF_EVENT_WORDS], PERF_MAX_EVENT_RECORD);
    if (at == NULL) {
        return false;
    }
    at = perf_put_number(at, perf_event_pair(events, events->tail + 1));
    if (type == PERF_RECORD_VALUE) {
        at = perf_put_word(at, events->words[(own + 1) % PERF_EVENT_WORDS]);
        at = perf_put_number(at, perf_event_pair(events, own + 2));
    } else {
        *at++ = (uint8_t)(count - 1);
        for (unsigned index = 1; index < count; index++) {
            at = perf_put_word(at, events->words[(own + index) % PERF_EVENT_WORDS]);
        }
    }
    perf_end_record(core, at);
    return true;
}

static void perf_pack_events(perf_core *core)
{
    perf_events *const events = &perf_core_events[PERF_THIS_CORE];
    const uint32_t head = events->head;
    const uint32_t waiting = head - events->tail;
    PERF_COMPILER_BARRIER();
    if (waiting == 0 || (waiting < PERF_EVENT_BATCH && perf_may_wait(core, events->sent_at))) {
        return;
    }
    events->sent_at = core->polled_at;
    perf_begin_frame(core, perf_now(core));
    if (events->put_build_mark != NULL) {
        events->put_build_mark(core);
    }
    do {
        const uint32_t header = events->words[events->tail % PERF_EVENT_WORDS];
        const unsigned count = header & 0xFF;
        if (!perf_put_event(core, events, (perf_record_type)(header >> 8), count)) {
            break;
        }
        PERF_COMPILER_BARRIER();
        events->tail += PERF_EVENT_HEADER + count;
    } while (events->tail != head && core->length < PERF_EVENT_BYTES_PER_FRAME);
    perf_seal_frame(core);
}

/* What is left has the times of the boot before. */
static void perf_restart_events(perf_core *core)
{
    perf_events *const events = &perf_core_events[core - perf_cores];
    events->tail = events->head;
}

static const perf_part_calls perf_event_calls = {NULL, perf_pack_events, perf_restart_events};

static void perf_queue_event(perf_core *core, perf_record_type type, const uint32_t *words, unsigned count)
{
    if (core->hertz == 0) {
        return;
    }
    perf_events *const events = &perf_core_events[PERF_THIS_CORE];
    const uint64_t at = perf_now(core) - core->origin;
    perf_add_part(core, &events->part, &perf_event_calls);
    perf_make_room(events->head - events->tail >= PERF_EVENT_WORDS / 2);
    const uint32_t mask = perf_port_mask();
    uint32_t head = events->head;
    if (head - events->tail + PERF_EVENT_HEADER + count > PERF_EVENT_WORDS) {
        perf_count_events(&core->health.status[PERF_STATUS_EVENTS_DROPPED], 1);
    } else {
        events->words[head++ % PERF_EVENT_WORDS] = (uint32_t)type << 8 | count;
        events->words[head++ % PERF_EVENT_WORDS] = (uint32_t)at;
        events->words[head++ % PERF_EVENT_WORDS] = (uint32_t)(at >> 32);
        while (count-- != 0) {
            events->words[head++ % PERF_EVENT_WORDS] = *words++;
        }
        events->head = head;
    }
    perf_port_unmask(mask);
}

static void perf_value(perf_site *site, const char *name, uint32_t form, uint64_t bits)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    const perf_counter *const counter = perf_resolve(core, site, name, PERF_KIND_VALUE);
    if (perf_is_enabled(counter)) {
        const uint32_t words[4] = {counter->timing.id - 1u, form, (uint32_t)bits, (uint32_t)(bits >> 32)};
        perf_queue_event(core, PERF_RECORD_VALUE, words, 4);
    }
    PERF_RELEASE();
}

void perf_value_integer(perf_site *site, const char *name, int64_t number)
{
    perf_value(site, name, PERF_VALUE_INTEGER, number < 0 ? ~((uint64_t)number << 1) : (uint64_t)number << 1);
}

void perf_value_float(perf_site *site, const char *name, float number)
{
    const union {
        float number;
        uint32_t bits;
    } value = {number};
    perf_value(site, name, PERF_VALUE_FLOAT, value.bits);
}

void perf_value_double(perf_site *site, const char *name, double number)
{
    const union {
        double number;
        uint64_t bits;
    } value = {number};
    /* On AVR a double is a float. */
    if (sizeof number == sizeof value.bits) {
        perf_value(site, name, PERF_VALUE_DOUBLE, value.bits);
    } else {
        perf_value_float(site, name, (float)number);
    }
}

#if PERF_GNU && defined(__ELF__)

/* The linker defines these for a section whose name could be a C identifier. */
extern const char perf_formats_start[] __asm__("__start_perf_log_formats") __attribute__((weak));
extern const char perf_formats_end[] __asm__("__stop_perf_log_formats") __attribute__((weak));

/* The mark is the size of the formats' section. With each line's hash, it tells one build's formats from another's. */
static uint32_t perf_build_mark(void)
{
    /* As data, because code far from address 0 may not reach them. */
    static const char *const volatile bounds[2] = {perf_formats_start, perf_formats_end};
    return (uint32_t)((uintptr_t)bounds[1] - (uintptr_t)bounds[0]);
}

static void perf_put_build_mark(perf_core *core)
{
    const uint32_t mark = perf_build_mark();
    perf_put_record(core, PERF_RECORD_BUILD_MARK, &mark, 1);
}

void perf_log_line(const uint32_t *words, unsigned count)
{
    PERF_HOLD();
    perf_core *const core = perf_this_core();
    perf_core_events[PERF_THIS_CORE].put_build_mark = perf_put_build_mark;
    perf_queue_event(core, PERF_RECORD_LOG, words, count);
#ifdef PERF_RETAIN
    perf_keep_line(core, perf_build_mark(), words, count);
#endif
    PERF_RELEASE();
}

#endif
#endif
