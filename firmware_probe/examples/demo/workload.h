/* How much the demo has to do. */
#ifndef DEMO_WORKLOAD_H
#define DEMO_WORKLOAD_H

/* 1, 2 or 4. 1 half fills a core that runs 31 million instructions a second, as the emulated ones do. */
#ifndef DEMO_WORKLOAD
#define DEMO_WORKLOAD 1
#endif

#ifndef DEMO_FIR_TAPS
#define DEMO_FIR_TAPS 56
#endif

#endif
