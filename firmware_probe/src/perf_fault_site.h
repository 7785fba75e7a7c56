/* What the CPU can tell of the fault or interrupt that is being handled. */
#ifndef PERF_FAULT_SITE_H
#define PERF_FAULT_SITE_H

#include "perf_port.h"

/* In the order of a crash record. */
enum {
    PERF_SITE_CPU,
    PERF_SITE_EXCEPTION,
    PERF_SITE_KNOWN,
    PERF_SITE_PC,
    PERF_SITE_RETURN_ADDRESS,
    PERF_SITE_DATA_ADDRESS,
    PERF_SITE_FAULT_STATUS,
    PERF_SITE_HARD_FAULT_STATUS,
    PERF_SITE_FIELDS
};

/* Fills in the fields that it knows. `return_address` is that of the function in which PERF_Crash stands. */
void perf_read_fault_site(uint32_t *site, uintptr_t return_address);

/* Makes sure that the memory is in RAM, and not just in a cache, when a reset comes. */
void perf_write_back(const void *memory, size_t size);

#endif
