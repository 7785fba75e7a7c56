/* The probe's settings for the board with two cores. */
#define PERF_CORES 2
#define PERF_CORE_ID() (*(volatile unsigned *)0x5001F000)
