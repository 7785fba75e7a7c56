/* The parts of the Cortex-M start-up that board files and RTOS kernels refer to. */
#ifndef CORTEX_M_H
#define CORTEX_M_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

/* The table ends at interrupt 0, the only one that these boards use. */
typedef struct {
    const void *stack_top;
    void (*handlers[16])(void);
} vector_table;

extern const vector_table vectors;

/* Weak, so that a kernel or a program can take them over. */
void HardFault_Handler(void);
void SVC_Handler(void);
void PendSV_Handler(void);
void SysTick_Handler(void);

void Reset_Handler(void);
void IRQ0_Handler(void);

#endif
