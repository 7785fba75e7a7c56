/* Uses the whole interface, as C or as C++. It is compiled and linked, not run. */
#include <perf_probe.h>

static size_t write_bytes(const uint8_t *bytes, size_t count)
{
    return bytes != NULL ? count : 0;
}

static size_t read_bytes(uint8_t *bytes, size_t capacity)
{
    return bytes != NULL ? 0 : capacity;
}

#ifdef PERF_CLOCK
uint32_t PERF_CLOCK(void)
{
    return 0;
}
#endif

static void next_sample(uint32_t random)
{
    (void)random;
}

PERF_DEFINE_SAMPLER(timer_handler, next_sample)

static void time_scopes(const char *name)
{
    PERF_FUNCTION();
    PERF_SCOPE(word);
    PERF_SCOPE("literal");
    PERF_SCOPE_NAMED(name);
    PERF_FUNCTION_START();
    PERF_FUNCTION_STOP();
}

int main(void)
{
    uint32_t mean = 0;
    PERF_TaskStats tasks[2];
    const float level = 0.5f;
    PERF_Init(168);
    if (PERF_InitHz(32768) != 0) {
        return 1;
    }
    PERF_SetWriter(write_bytes);
    PERF_SetReader(read_bytes);
    PERF_SetBudget("pid", 1000);
    PERF_SetEnabled("pid", true);
    PERF_SetPeriod("pid", 1000, 10);
    PERF_START("pid");
    PERF_STOP("pid");
    PERF_Start("made");
    PERF_Stop("made");
    PERF_MEASURE_START(word);
    PERF_MEASURE_STOP(word);
    PERF_BLOCK_START("block");
    PERF_BLOCK_END("block");
    PERF_MEASURE("scopes", time_scopes("named"));
    PERF_ISR_ENTER("uart");
    PERF_LATENCY_START("wake");
    PERF_Tick();
    PERF_ISR_EXIT();
    PERF_LATENCY_STOP("wake");
    PERF_SEQUENCE_START("boot");
    PERF_STAGE("clocks");
    PERF_SEQUENCE_STOP();
    PERF_GetCycles("pid", &mean);
    PERF_GetTaskStats(tasks, 2);
    PERF_VALUE("mean", mean);
    PERF_VALUE("level", level);
    PERF_LOG("no arguments");
    PERF_LOG("%u %f %p", mean, level, &mean);
    PERF_Text("text\n", 5);
    PERF_Reset(NULL);
    PERF_Poll();
    while (!PERF_Flush()) {
    }
    PERF_Crash();
    return 0;
}
