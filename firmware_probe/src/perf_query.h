/* Read-only access to the calling core's figures, for the text reports. Figures count from the last PERF_Reset. */
#ifndef PERF_QUERY_H
#define PERF_QUERY_H

#include "perf_port.h"

/* A consistent copy of one counter. */
typedef struct {
    const char *name; /* Not ended by a zero. */
    unsigned name_length;
    perf_kind kind;
    bool enabled;
    uint32_t budget; /* 0 if there is none. */
    uint64_t calls;
    uint64_t sum;   /* Elapsed time over every call. */
    uint64_t total; /* The same without recursive calls. */
    uint64_t net;
    uint64_t self;
    uint64_t min; /* 0 without calls. */
    uint64_t max;
    uint64_t misses;
#if PERF_HISTORY_SIZE > 0
    uint32_t history[PERF_HISTORY_SIZE]; /* Call n, from 0, is at n % PERF_HISTORY_SIZE. Unused places are 0. */
#endif
} perf_figures;

/* Counters are numbered from 0 in the order of their first use, which keeps the stages of a sequence in order. Tasks
 * are not among them. Returns false past the last. */
bool perf_query_counter(unsigned index, perf_figures *figures);
bool perf_query_named(const char *name, perf_figures *figures);

/* 0 before PERF_Init. */
uint32_t perf_query_hertz(void);

/* Ticks since PERF_Init or the last PERF_Reset of all counters. */
uint64_t perf_query_observed(void);

#endif
