/* Cortex-M: masking by PRIMASK or BASEPRI, and the DWT's cycle counter or SysTick. It needs privileged mode. */
#ifndef PERF_PORT_CORTEX_M_H
#define PERF_PORT_CORTEX_M_H

#define PERF_REGISTER(address) (*(volatile uint32_t *)(address))

#ifndef PERF_SYSTICK
#define PERF_SYSTICK PERF_CORTEX_M_BASELINE
#endif

#ifdef PERF_BASEPRI

#if PERF_CORTEX_M_BASELINE
#error "This core has no BASEPRI. Leave PERF_BASEPRI undefined."
#endif

PERF_INLINE uint32_t perf_port_mask(void)
{
    uint32_t state;
    PERF_GET_BASEPRI(state);
#if defined(__ARM_ARCH_7M__) || defined(__ARM_ARCH_8M_MAIN__) || defined(__ARM_ARCH_8_1M_MAIN__)
    PERF_RAISE_BASEPRI((uint32_t)(PERF_BASEPRI));
#else
    /* This may be a Cortex-M7 r0p1, which can take one more interrupt after the write (erratum 837070). */
    uint32_t primask;
    PERF_GET_PRIMASK(primask);
    PERF_DISABLE_INTERRUPTS();
    PERF_RAISE_BASEPRI((uint32_t)(PERF_BASEPRI));
    PERF_SET_PRIMASK(primask);
#endif
    return state;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    PERF_SET_BASEPRI(state);
}

#else

PERF_INLINE uint32_t perf_port_mask(void)
{
    uint32_t state;
    PERF_GET_PRIMASK(state);
    PERF_DISABLE_INTERRUPTS();
    return state;
}

PERF_INLINE void perf_port_unmask(uint32_t state)
{
    PERF_SET_PRIMASK(state);
}

#endif

#if defined(PERF_CLOCK)
#elif PERF_SYSTICK

#define PERF_PORT_CLOCK_KIND PERF_CLOCK_SYSTICK
#define PERF_PORT_USES_SYSTICK 1

bool perf_port_start_clock(void);
uint32_t perf_port_clock(void);

/* Who reports SysTick's interrupt. If both do, only the one that was first is counted. */
typedef enum { PERF_TICK_NONE, PERF_TICK_BY_FIRMWARE, PERF_TICK_BY_KERNEL } perf_tick_source;

/* Call these masked. */
void perf_systick_tick(perf_tick_source source);
void perf_systick_set_sleeping(bool sleeping);
void perf_systick_skip(uint32_t periods);
/* Says that far less than a period has passed since the last reading, so that a tick's delay in it hides none. */
void perf_systick_excuse_delay(void);
/* Says that all that is measured has ended, so that it does not matter how late the next tick comes. */
void perf_systick_excuse_crash(void);

/* Whether SysTick runs and nothing counts its periods. */
bool perf_systick_lacks_tick(void);

#else

#define PERF_PORT_CLOCK_KIND PERF_CLOCK_DWT
#define PERF_PORT_CLOCK_CAN_STOP 1

#define PERF_DEMCR PERF_REGISTER(0xE000EDFCu)
#define PERF_DEMCR_TRCENA (1u << 24)
#define PERF_DWT_CTRL PERF_REGISTER(0xE0001000u)
#define PERF_DWT_CTRL_NOCYCCNT (1u << 25)
#define PERF_DWT_CTRL_NOPRFCNT (1u << 24)
#define PERF_DWT_CTRL_ENABLES (PERF_EVENT_COUNTERS ? 1u | 0x1Fu << 17 : 1u)
#define PERF_DWT_CYCCNT PERF_REGISTER(0xE0001004u)
#define PERF_DWT_EVENT_COUNTER(index) PERF_REGISTER(0xE0001008u + 4u * (index))
#define PERF_DWT_LAR PERF_REGISTER(0xE0001FB0u)
#define PERF_DWT_LAR_KEY 0xC5ACCE55u

PERF_INLINE bool perf_port_start_clock(void)
{
    PERF_DEMCR = PERF_DEMCR | PERF_DEMCR_TRCENA;
    /* A Cortex-M7 may start locked. Other cores ignore the write. */
    PERF_DWT_LAR = PERF_DWT_LAR_KEY;
    const uint32_t control = PERF_DWT_CTRL;
    PERF_DWT_CTRL = control | PERF_DWT_CTRL_ENABLES;
    return (control & PERF_DWT_CTRL_NOCYCCNT) == 0;
}

/* A debugger may switch the counter off as it leaves. */
PERF_INLINE bool perf_port_clock_is_on(void)
{
    return (PERF_DEMCR & PERF_DEMCR_TRCENA) != 0 && (PERF_DWT_CTRL & 1u) != 0;
}

PERF_INLINE uint32_t perf_port_clock(void)
{
    return PERF_DWT_CYCCNT;
}

#endif

#endif
