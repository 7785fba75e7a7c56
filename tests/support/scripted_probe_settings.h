/* The probe's settings under a ScriptedBoard. */
#ifndef SCRIPTED_PROBE_SETTINGS_H
#define SCRIPTED_PROBE_SETTINGS_H

#ifdef __cplusplus
extern "C"
#endif
    unsigned
    scripted_core(void);

#define PERF_CLOCK scripted_clock
#define PERF_CORES 4
#define PERF_CORE_ID() scripted_core()
#define PERF_MAX_COUNTERS 256
#define PERF_MAX_TASKS 12
#define PERF_RING_SIZE 64
#define PERF_HISTORY_SIZE 10

/* A reboot wipes the probe, so no call site may remember its counter. */
#define PERF_SITE(variable) perf_site variable = {{0}}

#endif
