/* PERF_BeginSession. A desktop program has no idle loop, so its stops write the file, and wait for it. */
#include "perf_probe.h"

#if PERF_ENABLED && PERF_DESKTOP

#include "perf_report.h"

#include <stdio.h>
#include <stdlib.h>

static FILE *perf_session_file;
static PERF_Writer perf_writer_before_session;

/* After an error it goes on taking the bytes, and PERF_EndSession tells. */
static size_t perf_write_file(const uint8_t *bytes, size_t count)
{
    (void)fwrite(bytes, 1, count, perf_session_file);
    return count;
}

static void perf_keep_file_current(perf_core *core)
{
#if PERF_SPANS
    const bool filling =
        core->ring->head - core->ring->tail >= PERF_RING_SIZE / 4 || core->held->head != core->held->tail;
#else
    const bool filling = false;
#endif
    const bool due = core->round.step != 0 || (uint32_t)perf_now(core) - core->round.rest_from >= perf_round_rest(core);
    if (filling || due) {
        PERF_Poll();
    }
    if (due) {
        (void)fflush(perf_session_file);
    }
}

static void perf_end_session_at_exit(void)
{
    (void)PERF_EndSession();
}

int PERF_BeginSession(const char *path)
{
    static bool ends_at_exit;
    perf_core *const core = perf_this_core();
    PERF_HOLD_THREADS();
    (void)PERF_EndSession();
    perf_session_file = path != NULL ? fopen(path, "wb") : NULL;
    const bool opened = perf_session_file != NULL;
    if (opened) {
        ends_at_exit = ends_at_exit || atexit(perf_end_session_at_exit) == 0;
        (void)PERF_InitHz(core->hertz != 0 ? core->hertz : 1000000000);
        perf_writer_before_session = core->writer;
        core->writer = perf_write_file;
        core->ready = 0;
        core->written = 0;
        core->after_stop = perf_keep_file_current;
    }
    PERF_RELEASE_THREADS();
    return opened ? 0 : -1;
}

int PERF_EndSession(void)
{
    perf_core *const core = perf_this_core();
    bool failed = false;
    PERF_HOLD_THREADS();
    if (perf_session_file != NULL) {
        core->writer = perf_write_file;
        /* A flush that the program left unfinished may be in its last pass. */
        core->round.flush_passes = 0;
        while (!core->polling && !PERF_Flush()) {
        }
        core->after_stop = NULL;
        core->writer = perf_writer_before_session;
        failed = ferror(perf_session_file) != 0;
        failed = fclose(perf_session_file) != 0 || failed;
        perf_session_file = NULL;
    }
    PERF_RELEASE_THREADS();
    return failed ? -1 : 0;
}

#endif
