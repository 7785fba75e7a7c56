/* Samples of the running code: choosing them, writing them in their wire form, and queueing them for the link.
 * docs/probe-design.md gives the reasons.
 *
 * With PERF_BASEPRI the sampler may interrupt the probe's masked work, so the queue needs no masking: only the sampler
 * moves `head`, and only the poll moves `tail`. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_GNU && (PERF_HAS_SAMPLER || PERF_DESKTOP)

#include "perf_clock.h"
#include "perf_frame.h"

#if PERF_CORTEX_M
#define PERF_CPU PERF_CPU_CORTEX_M
#elif defined(__riscv)
#define PERF_CPU (__riscv_xlen == 64 ? PERF_CPU_RISCV_64 : PERF_CPU_RISCV_32)
#elif defined(__x86_64__)
#define PERF_CPU PERF_CPU_X86_64
#elif defined(__aarch64__)
#define PERF_CPU PERF_CPU_ARM_64
#else
#define PERF_CPU PERF_CPU_OTHER
#endif

enum {
    /* A queued sample starts with its size in a byte, its weight and the clock's reading. From its flags on, it is as
     * on the wire. */
    PERF_SAMPLE_WEIGHT_AT = 1,
    PERF_SAMPLE_READING_AT = 5,
    PERF_SAMPLE_FLAGS_AT = 9,
    PERF_LONGEST_SAMPLE = PERF_FRAME_END - 44, /* What a frame has left after its own fields and the record's. */
    PERF_SAMPLE_END = 9 + 4,                   /* One more stack item, and the last. */
    PERF_SAMPLED_SPANS = PERF_FRAME_END < 200 ? 2 : 8,
    PERF_SAMPLES_PER_CODE = 8,
    PERF_STRIDE_ONE = 16,
    PERF_LONGEST_STRIDE = 4096 * PERF_STRIDE_ONE,
    PERF_PERIODS_TO_LEARN = 32,
    PERF_LATE_TO_RELEARN = 16,
    PERF_POLLS_TO_STALL = 128
};

/* Stack words are read whatever their type. */
typedef uintptr_t __attribute__((may_alias)) perf_stack_word;

typedef struct {
    volatile bool running; /* False makes the next sample start afresh. */
    uint8_t learned;       /* Intervals that `period` has taken in. */
    uint8_t late;          /* Samples in a row that were held up. */
    uint8_t stalled_polls;
    uint8_t written;
    uint32_t random;
    uint32_t reading; /* At the latest sample. */
    uint32_t period;  /* The mean, in ticks. */
    uint32_t regions; /* Where code has run; see perf_region. */
    uint32_t weight;  /* The periods that the candidate stands for; 0 if there is none. */
    uint32_t stride;  /* The usual weight, in units of PERF_STRIDE_ONE. */
    uint32_t polled_at;
    volatile uint32_t dropped;
    volatile uint32_t head;
    volatile uint32_t tail;
    uint32_t sent;
    uint32_t sent_at;
    perf_part part;
    uint8_t bytes[PERF_SAMPLE_SIZE + PERF_LONGEST_SAMPLE]; /* A sample runs on past the end, and never wraps. */
} perf_sampler;

static perf_sampler perf_samplers[PERF_CORES];

/* It may write four bytes. */
PERF_INLINE uint8_t *perf_put_low_bytes(uint8_t *at, uint32_t number, unsigned count)
{
#if PERF_UNALIGNED_WORDS
    __builtin_memcpy(at, &number, sizeof number);
#else
    at[0] = (uint8_t)number;
    at[1] = (uint8_t)(number >> 8);
    at[2] = (uint8_t)(number >> 16);
    if (count == 4) {
        at[3] = (uint8_t)(number >> 24);
    }
#endif
    return at + count;
}

PERF_INLINE uint32_t perf_four_bytes(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Addresses go on the wire as distances from this one, which is just past the vectors in the probe's own MiB. */
PERF_INLINE uint32_t perf_code_base(void)
{
    uint32_t base = ((uint32_t)(uintptr_t)perf_sample & UINT32_C(0xFFF00000)) + 64 + PERF_CORTEX_M;
    PERF_KEEP(base);
    return base;
}

/* One of 32 bits, which is the same within 2 MiB, and differs between the usual places of flash and RAM. */
PERF_INLINE uint32_t perf_region(uint32_t address)
{
    return UINT32_C(1) << ((address >> 21) + (address >> 26)) % 32;
}

PERF_INLINE uint32_t perf_next_random(perf_sampler *sampler)
{
    uint32_t bits = sampler->random != 0 ? sampler->random : UINT32_C(0x9E3779B9);
    bits ^= bits << 13;
    bits ^= bits >> 17;
    bits ^= bits << 5;
    sampler->random = bits;
    return bits;
}

uint32_t perf_sampler_random(void)
{
    return perf_next_random(&perf_samplers[PERF_THIS_CORE]);
}

/* Neighbours mostly share the outer part of their stacks. Returns how many of its last bytes a sample shares. */
PERF_INLINE unsigned perf_shared_bytes(const uint8_t *sample, const uint8_t *previous)
{
    const unsigned most = (unsigned)(sample[0] < previous[0] ? sample[0] : previous[0]) - PERF_SAMPLE_FLAGS_AT;
    const uint8_t *ours = sample + sample[0];
    const uint8_t *theirs = previous + previous[0];
    unsigned count = 0;
    while (count != most && *--ours == *--theirs) {
        count++;
    }
    return count;
}

static void perf_pack_samples(perf_core *core)
{
    perf_sampler *const sampler = &perf_samplers[PERF_THIS_CORE];
    const uint32_t head = sampler->head;
    uint32_t tail = sampler->tail;
    PERF_COMPILER_BARRIER();
    if (head == tail || (head - tail < PERF_SAMPLE_SIZE / 4 && perf_may_wait(core, sampler->sent_at))) {
        return;
    }
    sampler->sent_at = core->polled_at;

    perf_instant now;
    perf_take_instant(core, &now);
    perf_begin_frame(core, now.time);
    uint8_t *at = perf_begin_record(core, PERF_RECORD_SAMPLES, PERF_CPU, 0);
    at = perf_put_word(at, perf_code_base());
    at = perf_put_word(at, sampler->sent);
    at = perf_put_word(at, sampler->dropped);
    const uint8_t *previous = NULL;
    do {
        const uint8_t *const sample = &sampler->bytes[tail % PERF_SAMPLE_SIZE];
        const uint32_t weight = perf_four_bytes(sample + PERF_SAMPLE_WEIGHT_AT);
        const uint32_t reading = perf_four_bytes(sample + PERF_SAMPLE_READING_AT);
        const unsigned shared = previous != NULL ? perf_shared_bytes(sample, previous) : 0;
        const unsigned own = (unsigned)sample[0] - PERF_SAMPLE_FLAGS_AT - shared;
        if ((weight < 0x80 ? 8 : 12) + own > (unsigned)(perf_frame(core) + PERF_FRAME_END - at)) {
            break;
        }
        at = perf_put_word(at, previous != NULL ? reading - perf_four_bytes(previous + PERF_SAMPLE_READING_AT)
                                                : now.reading - reading);
        at = perf_put_word(at, weight);
        *at++ = (uint8_t)shared;
        *at++ = (uint8_t)own;
        perf_copy(at, sample + PERF_SAMPLE_FLAGS_AT, own);
        at += own;
        previous = sample;
        tail += sample[0];
        sampler->sent++;
    } while (tail != head);
    PERF_COMPILER_BARRIER();
    sampler->tail = tail;
    perf_end_record(core, at);
    perf_seal_frame(core);
}

static void perf_restart_samples(perf_core *core)
{
    perf_sampler *const sampler = &perf_samplers[core - perf_cores];
    sampler->running = false;
    sampler->tail = sampler->head;
    sampler->sent = 0;
}

static const perf_part_calls perf_sampler_calls = {NULL, perf_pack_samples, perf_restart_samples};

PERF_OUT_OF_LINE static void perf_start_sampler(perf_core *core, perf_sampler *sampler, uint32_t reading)
{
    perf_add_part(core, &sampler->part, &perf_sampler_calls);
    sampler->regions |= perf_region(perf_code_base());
    sampler->reading = reading;
    sampler->learned = 0;
    sampler->weight = 0;
    sampler->stride = PERF_STRIDE_ONE;
    sampler->dropped = 0;
    sampler->running = true;
}

/* Only the firmware knows the timer's period, so the probe learns its mean. No random period is twice as long as that,
 * so a longer interval means that the sample was held up. Returns the periods that the sample stands for. */
PERF_INLINE uint32_t perf_count_periods(perf_sampler *sampler, uint32_t interval)
{
    const uint32_t period = sampler->period;
    if (PERF_RARELY(sampler->learned < PERF_PERIODS_TO_LEARN)) {
        const uint32_t count = ++sampler->learned;
        sampler->period = (count == 1 ? 0 : period - period / count) + interval / count;
        sampler->late = 0;
        return 1;
    }
    if (PERF_RARELY(interval / 2 >= period)) {
        /* So many in a row mean that the firmware has changed the period. */
        if (++sampler->late == PERF_LATE_TO_RELEARN) {
            sampler->learned = 0;
        }
        return period != 0 && interval < 2 * PERF_QUARTER ? interval / period : 1;
    }
    sampler->late = 0;
    sampler->period = period + (interval + 32) / 64 - (period + 32) / 64;
    return 1;
}

/* Whether the word could be a return address. */
PERF_INLINE bool perf_may_be_code(uintptr_t word, uint32_t regions)
{
    const uintptr_t lowest_code = 64; /* Below it are the vectors, or nothing. */
#ifdef __x86_64__
    const bool aligned = true;
#else
    const bool aligned = (word & 1) == PERF_CORTEX_M;
#endif
    return aligned && word == (uint32_t)word && (regions & perf_region((uint32_t)word)) != 0 && word >= lowest_code;
}

PERF_INLINE uintptr_t perf_rotate(uintptr_t word)
{
    return word >> 1 | word << (8 * sizeof word - 1);
}

/* One comparison that most other words fail. On a Cortex-M it passes those that are odd or lie above the stack
 * pointer, because the rotation makes an odd word large. */
PERF_INLINE bool perf_may_matter(uintptr_t word, uintptr_t stack)
{
    return PERF_CORTEX_M ? perf_rotate(word) >= stack / 2 : word != 0;
}

/* Reads up to three more words, with one test of the end for them all. Returns whether the last may matter. */
PERF_INLINE bool perf_skip_words(const perf_stack_word **next, const perf_stack_word *end, uintptr_t *word,
                                 uintptr_t stack)
{
    if ((uintptr_t)*next >= (uintptr_t)end - 2 * sizeof *word) {
        return false;
    }
    if (perf_may_matter(*word = *(*next)++, stack)) {
        return true;
    }
    if (perf_may_matter(*word = *(*next)++, stack)) {
        return true;
    }
    return perf_may_matter(*word = *(*next)++, stack);
}

/* Writes the words that the host's unwinder may ask for: return addresses, and saved frame pointers, which point up
 * the stack. Each comes with its distance from the one before. */
PERF_INNER_LOOP static uint8_t *perf_put_stack(uint8_t *at, const uint8_t *full, const perf_interrupted *code,
                                               uint32_t regions)
{
    const size_t most = PERF_SAMPLE_STACK / sizeof(uintptr_t);
    const perf_stack_word *const stack = code->stack;
    const perf_stack_word *const top = code->stack_top != NULL ? code->stack_top : stack;
    const perf_stack_word *const end = (size_t)(top - stack) <= most ? top : stack + most;
    const perf_stack_word *next = stack;
    const perf_stack_word *previous = stack;
    const uint32_t base = perf_code_base();
    while (next != end) {
        uintptr_t word = *next++;
        if (!perf_may_matter(word, (uintptr_t)stack) && !perf_skip_words(&next, end, &word, (uintptr_t)stack)) {
            continue;
        }
        const uintptr_t halfwords = perf_rotate(word - base);
        const uintptr_t gap_bytes = (uintptr_t)next - (uintptr_t)previous;
        if (halfwords < UINT32_C(1) << (24 - PERF_GAP_BITS) && gap_bytes < sizeof word << PERF_GAP_BITS) {
            at = perf_put_low_bytes(at, (uint32_t)(halfwords << PERF_GAP_BITS | gap_bytes / sizeof word), 3);
        } else if (word % sizeof word == 0 && word >= (uintptr_t)next && word <= (uintptr_t)top) {
            const uint32_t gap = (uint32_t)(gap_bytes / sizeof word);
            if (gap < PERF_STACK_FORMS - PERF_STACK_POINTER) {
                *at++ = (uint8_t)((PERF_STACK_POINTER + gap) << PERF_GAP_BITS);
            } else {
                *at++ = PERF_STACK_POINTER << PERF_GAP_BITS;
                at = perf_put_word_inline(at, gap);
            }
            at = perf_put_word_inline(at, (uint32_t)((word - (uintptr_t)next) / sizeof word));
        } else if (perf_may_be_code(word, regions)) {
            *at++ = PERF_STACK_FAR_CODE << PERF_GAP_BITS;
            at = perf_put_word_inline(at, (uint32_t)(gap_bytes / sizeof word));
            at = perf_put_word_inline(at, (uint32_t)word - base);
        } else {
            continue;
        }
        previous = next;
        if (at > full) {
            break;
        }
    }
    *at++ = PERF_STACK_END;
    return perf_put_word_inline(at, (uint32_t)(next - previous) * 2 + (next == code->stack_top));
}

/* Makes this sample the candidate. */
PERF_INLINE void perf_write_sample(perf_core *core, perf_sampler *sampler, const perf_interrupted *code,
                                   uint32_t periods)
{
    const perf_stack *const running = &perf_this_processor(core)->running;
    uint8_t *const sample = &sampler->bytes[sampler->head % PERF_SAMPLE_SIZE];
    uint8_t *at = perf_put_low_bytes(sample + PERF_SAMPLE_READING_AT, sampler->reading, 4) + 1;
    unsigned flags = 0;

    at = perf_put_word_inline(at, (perf_id)(perf_place(running, running->last) >> PERF_OFFSET_BITS));
    for (const perf_slot *slot = running->top; (perf_id)slot->tag != 0 && flags < PERF_SAMPLED_SPANS; slot--) {
        at = perf_put_word_inline(at, (perf_id)slot->tag - 1u);
        flags++;
        if (perf_is_bottom(slot)) {
            break;
        }
    }

    sampler->regions |= perf_region((uint32_t)code->pc);
    uint32_t regions = sampler->regions;
    if (code->exception != 0) {
        /* A handler's return address is EXC_RETURN. */
        regions |= perf_region(UINT32_MAX);
        flags |= PERF_SAMPLE_HAS_EXCEPTION;
        at = perf_put_word_inline(at, code->exception);
    }
    if (periods != 1) {
        flags |= PERF_SAMPLE_HAS_PERIODS;
        at = perf_put_word(at, periods);
    }
    if (PERF_SAMPLE_CODE && sampler->written++ % PERF_SAMPLES_PER_CODE == 0 && code->pc != 0) {
        const volatile uint8_t *const instruction = (const volatile uint8_t *)code->pc;
        flags |= PERF_SAMPLE_HAS_CODE;
        *at++ = instruction[0];
        *at++ = instruction[1];
    }
    sample[PERF_SAMPLE_FLAGS_AT] = (uint8_t)flags;

    const uintptr_t frame = code->frame_pointer - (uintptr_t)code->stack;
    const bool has_frame = frame % sizeof frame == 0 && frame <= PERF_SAMPLE_STACK;
    const uint32_t base = perf_code_base();
    at = perf_put_word_inline(at, (uint32_t)code->pc - base);
    at = perf_put_word_inline(at, perf_may_be_code(code->link, regions) ? (uint32_t)code->link - base + 1 : 0);
    at = perf_put_word_inline(at, has_frame ? (uint32_t)(frame / sizeof frame) + 1 : 0);
    sample[0] = (uint8_t)(perf_put_stack(at, sample + PERF_LONGEST_SAMPLE - PERF_SAMPLE_END, code, regions) - sample);
}

/* A link that takes nothing while the firmware polls has stalled, as a USB port does until the host opens it. One
 * sample must not come to stand for all that time. */
PERF_OUT_OF_LINE static void perf_watch_for_stall(const perf_core *core, perf_sampler *sampler)
{
    if (sampler->polled_at != core->polled_at && ++sampler->stalled_polls >= PERF_POLLS_TO_STALL) {
        sampler->weight = 0;
        sampler->dropped = sampler->dropped + 1;
    }
    sampler->polled_at = core->polled_at;
}

/* Queues the candidate once it stands for enough periods. The stride follows the link slowly, and doubles with each
 * sixteenth of the queue that fills beyond its half. */
PERF_INLINE void perf_queue_candidate(const perf_core *core, perf_sampler *sampler)
{
    const uint32_t head = sampler->head;
    const uint32_t waiting = head - sampler->tail;
    const uint32_t stride = sampler->stride;
    uint8_t *const sample = &sampler->bytes[head % PERF_SAMPLE_SIZE];
    const uint32_t doublings = waiting > PERF_SAMPLE_SIZE / 2 ? waiting / (PERF_SAMPLE_SIZE / 16) - 8 : 0;
    if (sampler->weight < (stride << doublings) / PERF_STRIDE_ONE) {
        return;
    }
    if (PERF_RARELY(waiting + sample[0] + PERF_LONGEST_SAMPLE > PERF_SAMPLE_SIZE)) {
        perf_watch_for_stall(core, sampler);
        return;
    }
    if (waiting > PERF_SAMPLE_SIZE * 7 / 16 && stride < PERF_LONGEST_STRIDE) {
        sampler->stride = stride + stride / 16;
    } else if (waiting < PERF_SAMPLE_SIZE * 5 / 16 && stride > PERF_STRIDE_ONE) {
        sampler->stride = stride - stride / 16;
    }

    (void)perf_put_low_bytes(sample + PERF_SAMPLE_WEIGHT_AT, sampler->weight, 4);
    sampler->weight = 0;
    sampler->stalled_polls = 0;
    PERF_COMPILER_BARRIER();
    sampler->head = head + sample[0];
}

PERF_INNER_LOOP void perf_sample(const perf_interrupted *code)
{
    perf_core *const core = perf_this_core();
    perf_sampler *const sampler = &perf_samplers[PERF_THIS_CORE];
    uint32_t reading = sampler->reading + sampler->period;
    /* A clock that is extended in software must not be read inside another reading. */
    if (core->hertz != 0 && !(code->inside_probe && (PERF_PORT_USES_SYSTICK || PERF_CLOCK_BITS < 32))) {
        const uint32_t mask = perf_port_mask();
        reading = perf_read_clock();
        perf_port_unmask(mask);
    }
    if (PERF_RARELY(!sampler->running)) {
        if (core->hertz != 0 && !code->inside_probe) {
            perf_start_sampler(core, sampler, reading);
        }
        return;
    }
    const uint32_t periods = perf_count_periods(sampler, reading - sampler->reading);
    sampler->reading = reading;

    /* Of the samples since the last one queued, each is the candidate with a chance in proportion to its periods. */
    bool chosen = sampler->weight == 0;
    sampler->weight += periods;
    if (!chosen) {
        sampler->dropped = sampler->dropped + 1;
        chosen = sampler->weight < periods || perf_next_random(sampler) % sampler->weight < periods;
    }
    if (chosen) {
        perf_write_sample(core, sampler, code, periods);
    }
    perf_queue_candidate(core, sampler);
    if (PERF_PORT_USES_SYSTICK && !code->inside_probe) {
        PERF_TELL_SYSTICK(perf_systick_excuse_delay());
    }
}

#endif
