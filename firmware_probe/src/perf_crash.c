/* PERF_Crash: the last moments, and then a flush that gives up if the link stands still. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_last_moments.h"

/* Some milliseconds on the fastest core, which is longer than a byte takes on the slowest link. */
#define PERF_TRIES_WITHOUT_PROGRESS UINT32_C(50000)

PERF_OUT_OF_LINE void perf_crash(uintptr_t return_address)
{
    PERF_HOLD_THREADS();
    perf_core *const core = perf_this_core();
    if (core->hertz != 0) {
        perf_note_last_moments(core, PERF_RETURN_ADDRESS(), return_address);
        /* A poll or a flush that the crash has interrupted will not go on. */
        core->polling = PERF_NOT_POLLING;
        core->round.flush_passes = 0;
        core->after_round = true;
        uint32_t progress = 0;
        for (uint32_t tries = 0; tries < PERF_TRIES_WITHOUT_PROGRESS && !PERF_Flush(); tries++) {
            const uint32_t position = (uint32_t)core->round.header << 16 | core->written;
            tries = position == progress ? tries : 0;
            progress = position;
        }
    }
    PERF_RELEASE_THREADS();
}

#endif
