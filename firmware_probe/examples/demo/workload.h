/* How much the demo has to do. */
#ifndef DEMO_WORKLOAD_H
#define DEMO_WORKLOAD_H

/* 1, 2 or 4. 1 half fills a core that runs 31 million instructions a second, as the emulated ones do. */
#ifndef DEMO_WORKLOAD
#define DEMO_WORKLOAD 1
#endif

/* A control loop that starts later than this is a miss. In QEMU, cores take turns and wake late from sleep, so the
 * default is generous. */
#ifndef DEMO_TOLERANCE_US
#define DEMO_TOLERANCE_US 1000000u
#endif

/* How often the journal stores each speed. It decides the size of a page. */
#ifndef DEMO_JOURNAL_COPIES
#define DEMO_JOURNAL_COPIES (3u * DEMO_WORKLOAD)
#endif

/* Their bubble sort should fit between two runs of the control loop, also with the slower filter. */
#ifndef DEMO_READINGS
#define DEMO_READINGS (40 + 10 * DEMO_WORKLOAD)
#endif

#ifndef DEMO_CALIBRATION_ENTRIES
#define DEMO_CALIBRATION_ENTRIES (256 * DEMO_WORKLOAD)
#endif

#ifndef DEMO_FIR_TAPS
#define DEMO_FIR_TAPS 56
#endif

#endif
