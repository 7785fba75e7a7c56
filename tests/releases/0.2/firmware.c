/* Every public call that release 0.2 adds, on a clock that moves only when told. A tick is a microsecond. It runs on a
 * Cortex-M, where it raises the sampler's interrupt itself, crashes, and resets once. */
#include <perf_probe.h>
#include <perf_rtos.h>
#include <perf_rtt.h>

#include <board.h>

#define REGISTER(address) (*(volatile uint32_t *)(uintptr_t)(address))
#define NO_MEMORY_HERE 0x3FFFFFF0u

#ifdef __arm__
#define BARRIER() __asm__ volatile("dsb\n isb" ::: "memory")
#else
#define BARRIER() (void)0
#endif

#define TAKE_SAMPLE()                                                                                                  \
    do {                                                                                                               \
        now += 1000;                                                                                                   \
        REGISTER(0xE000ED04) = 1u << 26; /* Makes SysTick's interrupt pending. */                                      \
        BARRIER();                                                                                                     \
    } while (0)

PERF_RTT_MEMORY(512);

/* QEMU starts with zeros in its RAM. */
__attribute__((section(".noinit"))) static volatile uint32_t resets;
static volatile uint32_t now;
static volatile uint32_t work;
static uint32_t control_stack[256];
static perf_task control;
static perf_task logger;
static perf_task idle;
static perf_object cal_lock;
static perf_object speeds;

uint32_t release_clock(void)
{
    return now % (UINT32_C(1) << 24);
}

static void flush(void)
{
    while (!PERF_Flush()) {
    }
}

static void refresh(void)
{
    static bool again;
    again = !again;
    if (again) {
        perf_task_refresh_again();
    }
}

static perf_task make_task(const char *name, unsigned priority)
{
    const perf_task task = perf_task_create(name, priority == 0);
    perf_task_describe(task, priority, sizeof control_stack);
    perf_task_set_stack_free(task, 300);
    return task;
}

static void start_kernel(void)
{
    control = make_task("control", 2);
    logger = make_task("logger", 1);
    idle = make_task("idle", 0);
    perf_task_set_priority(control, 3);
    perf_task_set_stack(control, control_stack, control_stack + 256);
    perf_task_set_refresh(refresh);
    cal_lock = perf_object_name(perf_object_create(PERF_MUTEX, 1), "cal_lock");
    speeds = perf_object_name(perf_object_create(PERF_QUEUE, 4), "speeds");
    perf_object_delete(perf_object_create(PERF_SEMAPHORE, 1));
    perf_object_delete(perf_object_create(PERF_EVENT_GROUP, 0));

    static const perf_wait reasons[] = {PERF_WAIT_OTHER,  PERF_WAIT_DELAY,     PERF_WAIT_SEND,        PERF_WAIT_RECEIVE,
                                        PERF_WAIT_EVENTS, PERF_WAIT_SUSPENDED, PERF_WAIT_NOTIFICATION};
    for (size_t index = 0; index < sizeof reasons / sizeof *reasons; ++index) {
        perf_task_wake(control);
        perf_task_switch(control);
        perf_task_block(reasons[index], 0);
        perf_task_switch(idle);
    }
    perf_task_suspend(logger);
}

/* control is ready for 20 ticks, and its step takes 90. In an inversion the step also waits 700 for the lock, which
 * logger has then held for 20 + 40 + 700. */
static void run_control(uint32_t round, bool inversion)
{
    if (inversion) {
        perf_task_wake(logger);
        perf_task_switch(logger);
        perf_lock_take(cal_lock);
        PERF_START("crc");
    }
    perf_task_wake(control);
    now += 20;
    perf_task_switch(control);
    PERF_START("step");
    now += 40;
    if (inversion) {
        perf_task_block(PERF_WAIT_TAKE, cal_lock);
        perf_task_inherit(logger, 3);
        perf_task_switch(logger);
        now += 700;
        PERF_STOP("crc");
        perf_lock_give(cal_lock, false);
        perf_task_inherit(logger, 1);
        perf_task_wake(control);
        perf_task_switch(control);
        perf_task_suspend(logger);
    }
    perf_lock_take(cal_lock);
    now += 50;
    perf_lock_give(cal_lock, false);
    PERF_STOP("step");
    if (round % 20 == 19) {
        perf_object_fail(speeds, false);
    } else {
        perf_queue_send(speeds, 1 + round % 4, false);
    }
    perf_task_block(PERF_WAIT_NOTIFICATION, 0);
    perf_task_switch(idle);
}

/* 61 rounds of 10,000 ticks. Round 20 has the inversion, and round 40 starts 300 late. */
static void run_rounds(void)
{
    PERF_SetBudget("step", 500);
    PERF_SetPeriod("step", 10000, 100);
    for (uint32_t round = 0; round <= 60; ++round) {
        now = 10000 * (round + 1) + (round == 40 ? 300 : 0);
        perf_kernel_tick();
        run_control(round, round == 20);
        perf_kernel_sleep_begin();
        perf_kernel_ticks_skipped(0);
        perf_kernel_sleep_end();
        PERF_Poll();
        PERF_Poll();
    }
    flush();
}

static void next_sample(uint32_t random)
{
    (void)random;
}
PERF_DEFINE_SAMPLER(SysTick_Handler, next_sample)

__attribute__((noinline)) void filter(void)
{
    TAKE_SAMPLE();
    work = work + 3;
}

__attribute__((noinline)) void checksum(void)
{
    TAKE_SAMPLE();
    work = work ^ 5;
}

/* The first interrupt only starts the sampler. Then filter gets 150 samples, and checksum 50. */
__attribute__((noinline)) void run_sampled(void)
{
    perf_task_switch(0);
    TAKE_SAMPLE();
    for (int round = 0; round < 50; ++round) {
        filter();
        filter();
        filter();
        checksum();
        PERF_Poll();
        PERF_Poll();
    }
    now += 100000;
    flush();
}

__attribute__((noinline)) void read_from_nowhere(void)
{
    work = REGISTER(NO_MEMORY_HERE);
}

void HardFault_Handler(void)
{
    PERF_Crash();
    resets = 1;
    REGISTER(0xE000ED0C) = 0x05FA0004u; /* Requests a reset. */
    for (;;) {
    }
}

int main(void)
{
    board_init();
    PERF_UseRtt(_SEGGER_RTT, sizeof _SEGGER_RTT);
    PERF_Init(1);
    PERF_SetWriter(board_write);
    if (resets == 0) {
        start_kernel();
        flush();
        run_rounds();
        run_sampled();
        PERF_LOG("reading %d", 7);
        PERF_START("doomed");
        now += 250;
        read_from_nowhere();
    }
    flush();
    static const uint8_t last_words[] = "=== end";
    for (size_t sent = 0; sent < sizeof last_words;) {
        sent += board_write(last_words + sent, sizeof last_words - sent);
    }
    for (;;) {
    }
}
