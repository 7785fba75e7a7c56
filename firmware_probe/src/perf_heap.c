/* The heap's figures, which go out with the reports on tasks. */
#include "perf_probe.h"

#if PERF_ENABLED

#include "perf_task.h"

void perf_heap_set(uint32_t used_bytes, uint32_t peak_bytes, uint32_t failures)
{
    const uint32_t mask = perf_port_mask();
    perf_heap[0] = used_bytes;
    perf_heap[1] = peak_bytes;
    perf_heap[2] = failures;
    perf_heap_known = true;
    if (!PERF_THREADS && PERF_THIS_CORE == 0) {
        perf_add_task_part(&perf_cores[0]);
    }
    perf_port_unmask(mask);
}

#endif
