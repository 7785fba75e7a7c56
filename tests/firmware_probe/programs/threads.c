/* Threads that use the desktop port at once. The stream goes to the file that the argument names. */
#include <perf_probe.h>

#include <pthread.h>

enum { THREADS = 4, WAVES = 2, TURNS = 2000 };

static void *work(void *unused)
{
    uint32_t mean = 0;
    for (int turn = 0; turn < TURNS; turn++) {
        PERF_SCOPE(outer);
        PERF_MEASURE("inner", PERF_Start("made"); PERF_Stop("made"));
        if (turn % 100 == 0) {
            PERF_ISR_ENTER("signal");
            PERF_LATENCY_START("wake");
            PERF_ISR_EXIT();
            PERF_VALUE("turn", turn);
            PERF_LOG("turn %d", turn);
            PERF_Text("line\n", 5);
            PERF_SetBudget("inner", 100);
            PERF_GetCycles("inner", &mean);
            PERF_Reset("made");
            PERF_Tick();
            PERF_Poll();
            PERF_Flush();
        }
    }
    return unused;
}

int main(int argc, char **argv)
{
    PERF_SCOPE("before the session");
    if (argc != 2 || PERF_BeginSession(argv[1]) != 0) {
        return 2;
    }
    PERF_START("main");
    for (int wave = 0; wave < WAVES; wave++) {
        pthread_t threads[THREADS];
        for (int index = 0; index < THREADS; index++) {
            pthread_create(&threads[index], NULL, work, NULL);
        }
        for (int index = 0; index < THREADS; index++) {
            pthread_join(threads[index], NULL);
        }
    }
    PERF_STOP("main");
    for (int turn = 0; turn < TURNS; turn++) {
        PERF_VALUE("burst", turn);
        PERF_Text("more\n", 5);
    }
    return PERF_EndSession() == 0 ? 0 : 3;
}
