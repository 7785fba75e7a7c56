/* A port to another CPU, as release 0.1 asks for it. */
#ifndef RELEASE_PORT_H
#define RELEASE_PORT_H

#ifdef __cplusplus
extern "C" {
#endif
uint32_t release_clock(void);
#ifdef __cplusplus
}
#endif

PERF_INLINE uint32_t perf_port_mask(void)
{
    return 0;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    (void)state;
}

PERF_INLINE bool perf_port_start_clock(void)
{
    return true;
}

PERF_INLINE uint32_t perf_port_clock(void)
{
    return release_clock();
}

#endif
