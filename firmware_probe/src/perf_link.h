/* Handing frames to the writer. */
#ifndef PERF_LINK_H
#define PERF_LINK_H

#include "perf_state.h"

/* For a second PERF_Init: sends what the host does not have yet, or keeps it for later polls. It never waits. Returns
 * false if some reports found no room. */
bool perf_send_last_frames(perf_core *core);

/* With a session file nothing need be lost: a queue that is filling is written out at once. */
PERF_INLINE void perf_make_room(bool filling)
{
#if PERF_DESKTOP
    if (perf_this_core()->after_stop != NULL && filling) {
        PERF_Poll();
    }
#endif
    (void)filling;
}

#endif
