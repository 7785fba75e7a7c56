/* Every public call of release 0.1, as C99 and as C++11, on a clock that moves only when told. A tick is half a
 * microsecond. It writes its wire to the file of its first argument, and a desktop session to that of its second. */
#include <perf_probe.h>
#include <perf_rtos.h>
#include <perf_rtt.h>

#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" uint32_t release_clock(void);
#endif

/* A port to an RTOS makes these calls only while the probe is there. */
#if !PERF_ENABLED
#define perf_task_create(name, idle) 0u
#define perf_task_delete(task) (void)(task)
#define perf_task_set_idle(task) (void)(task)
#define perf_task_set_stack_free(task, bytes) (void)(task)
#define perf_task_switch(task) (void)(task)
#define perf_task_set_refresh(refresh) (void)(refresh)
#define perf_heap_set(used, peak, failures) (void)0
#endif

unsigned release_core;
static uint32_t now;
static FILE *wire;
static bool listening;

uint32_t release_clock(void)
{
    return now;
}

static void expect(bool promise, int line)
{
    if (PERF_ENABLED && !promise) {
        fprintf(stderr, "firmware.c:%d does not hold\n", line);
        exit(1);
    }
}

size_t write_wire(const uint8_t *bytes, size_t count)
{
    return listening ? fwrite(bytes, 1, count, wire) : count;
}

size_t read_nothing(uint8_t *bytes, size_t capacity)
{
    (void)bytes;
    (void)capacity;
    return 0;
}

static void flush(void)
{
    while (!PERF_Flush()) {
    }
}

static void wait_tenths(int tenths)
{
    for (; tenths > 0; --tenths) {
        now += 200000;
        PERF_Poll();
    }
}

/* The host misses the first call of early, and sees the second. */
static void boot_joined_late(void)
{
    PERF_MEASURE("early", now += 40);
    flush();
    listening = true;
    wait_tenths(30);
    PERF_MEASURE("early", now += 60);
    flush();
}

/* control lasts 1,000 ticks and 10 more each round. Of them, uart_irq takes 100 and fir 600 more. */
static void control(uint32_t round)
{
    PERF_START("control");
    now += 300 + 10 * round;
    PERF_START("dsp/fir");
    now += 200;
    PERF_ISR_ENTER("uart_irq");
    PERF_LATENCY_START("wake");
    now += 100;
    PERF_ISR_EXIT();
    now += 400;
    PERF_STOP("dsp/fir");
    PERF_STOP("control");
    PERF_LATENCY_STOP("wake");
}

static void scoped_function(void)
{
    PERF_FUNCTION();
    now += 11;
}

static void marked_function(void)
{
    PERF_FUNCTION_START();
    now += 12;
    PERF_FUNCTION_STOP();
}

static void other_spellings(void)
{
    scoped_function();
    marked_function();
    {
        PERF_SCOPE(word);
        now += 13;
    }
    {
        PERF_SCOPE_NAMED("named");
        now += 14;
    }
    PERF_MEASURE_START(measured);
    now += 15;
    PERF_MEASURE_STOP(measured);
    PERF_BLOCK_START("block");
    now += 16;
    PERF_BLOCK_END("block");
    PERF_MEASURE("code", now += 17);
    expect(PERF_Start("at run time") == 0, __LINE__);
    now += 18;
    expect(PERF_Stop("at run time") == 0, __LINE__);

    expect(PERF_SetEnabled("block", false) == 0, __LINE__);
    PERF_MEASURE("block", now += 500);
    expect(PERF_SetEnabled("block", true) == 0, __LINE__);
}

static void update(void)
{
    PERF_SEQUENCE_START("update");
    now += 3000;
    PERF_STAGE("erase");
    now += 1000;
    PERF_STAGE("write");
    now += 50;
    PERF_SEQUENCE_STOP();
}

/* The second core has no writer, so the first sends its frames. */
static void second_core(void)
{
    release_core = 1;
    expect(PERF_Init(2) == 0, __LINE__);
    PERF_MEASURE("radio", now += 70);
    while (!PERF_Flush()) {
        release_core = 0;
        PERF_Poll();
        release_core = 1;
    }
    release_core = 0;
}

static void refresh_heap(void)
{
    perf_heap_set(1024, 2048, 0);
}

/* 20 rounds of 0.1 s. The last four miss the budget. */
static void main_boot(void)
{
    const perf_task logger = perf_task_create("logger", false);
    const perf_task idle = perf_task_create("idle", true);
    PERF_TaskStats tasks[3] = {{0, 0, 0}};
    expect(PERF_Init(2) == 0, __LINE__);
    perf_task_set_idle(idle);
    perf_task_set_stack_free(logger, 320);
    perf_task_set_refresh(refresh_heap);
    expect(PERF_SetBudget("control", 1150) == 0, __LINE__);
    expect(PERF_Text("ready\n", 6) == 6, __LINE__);
    other_spellings();
    update();
    second_core();
    for (uint32_t round = 0; round < 20; ++round) {
        control(round);
        PERF_VALUE("speed", 1500 - 100 * (int)round);
        PERF_VALUE("gain", 0.25 * round);
        perf_task_switch(logger);
        now += 2000;
        perf_task_switch(idle);
        now += 197000 - 10 * round;
        perf_task_switch(0);
        PERF_Tick();
        PERF_Poll();
        PERF_Poll();
    }
    PERF_LOG("rounds %d, gain %.2f", 20, 4.75);
    expect(PERF_GetTaskStats(tasks, 3) == 2 && tasks[0].run_ticks == 40000 && tasks[0].name[0] == 'l' &&
               tasks[0].share_permille <= 10,
           __LINE__);
    PERF_PrintTaskStats();
    flush();
    perf_task_delete(logger);
}

static void print_reports(void)
{
    PERF_Report();
    PERF_ReportDetailed("control");
    PERF_ReportJSON();
    PERF_ReportCSV();
    PERF_ReportSequence("update");
    PERF_DetectBottlenecks(10);
    PERF_Compare("control", "dsp/fir");
    PERF_AnalyzeTrend("control");
}

/* Rounds 0 and 1 again, with a reset between them that the host's figures ignore. Then a stop without a start,
 * and a start without a stop. */
static void last_boot(void)
{
    uint32_t mean = 0;
    expect(PERF_InitHz(2000000) == 0, __LINE__);
    control(0);
    PERF_Reset("control");
    control(1);
    expect(PERF_GetCycles("control", &mean) == 0 && mean == 1010, __LINE__);
    PERF_Reset(NULL);
    expect(PERF_GetCycles("dsp/fir", &mean) == -1, __LINE__);
    expect(PERF_Text("again\n", 6) == 6, __LINE__);
    expect(PERF_Stop("early") == -1, __LINE__);
    PERF_START("forever");
    wait_tenths(12);
    flush();
}

int main(int count, char **arguments)
{
    static uint32_t rtt_memory[128];
    wire = count == 3 ? fopen(arguments[1], "wb") : NULL;
    if (wire == NULL) {
        return 2;
    }
    expect(PERF_Init(2) == 0, __LINE__);
    PERF_SetWriter(write_wire);
    PERF_SetReader(read_nothing);
    boot_joined_late();
    main_boot();
    print_reports();
    last_boot();
#if PERF_DESKTOP
    expect(PERF_BeginSession(arguments[2]) == 0, __LINE__);
    PERF_MEASURE("desktop", now += 19);
    expect(PERF_EndSession() == 0, __LINE__);
#endif
    expect(PERF_UseRtt(rtt_memory, sizeof rtt_memory) == 0, __LINE__);
    return fclose(wire);
}
