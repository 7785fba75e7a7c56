/* Every setting of release 0.1 that applies on any CPU. CMakeLists.txt gives the others. */
#ifndef RELEASE_SETTINGS_H
#define RELEASE_SETTINGS_H

#ifdef __cplusplus
extern "C" {
#endif
extern unsigned release_core;
#ifdef __cplusplus
}
#endif

#define PERF_CORES 2
#define PERF_CORE_ID() release_core
#define PERF_FAST_PATH 1
#define PERF_MAX_COUNTERS 24
#define PERF_HISTORY_SIZE 8
#define PERF_MAX_DEPTH 8
#define PERF_MAX_NESTING 2
#define PERF_MAX_TASKS 3
#define PERF_MAX_TASK_DEPTH 4
#define PERF_MAX_LATENCIES 2
#define PERF_RING_SIZE 128
#define PERF_NAME_POOL_SIZE 256
#define PERF_TEXT_SIZE 128
#define PERF_EVENT_SIZE 256

#endif
