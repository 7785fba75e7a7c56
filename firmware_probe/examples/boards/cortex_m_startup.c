/* From reset to main on any Cortex-M. The symbols come from sections.ld. */
#include "cortex_m.h"

#include <string.h>

extern char data_image[];
extern char data_start[];
extern char data_end[];
extern char bss_start[];
extern char bss_end[];
extern char stack_top[];

int main(void);

static void halt(void)
{
    for (;;) {
        __asm__ volatile("wfi");
    }
}

void HardFault_Handler(void) __attribute__((weak, alias("halt")));
void SVC_Handler(void) __attribute__((weak, alias("halt")));

void Reset_Handler(void)
{
    memcpy(data_start, data_image, (size_t)(data_end - data_start));
    memset(bss_start, 0, (size_t)(bss_end - bss_start));
    main();
    halt();
}

__attribute__((section(".start"), used)) const vector_table vectors = {
    stack_top,
    {Reset_Handler, halt, HardFault_Handler, halt, halt, halt, halt, halt, halt, halt, SVC_Handler, halt, halt,
     PendSV_Handler, SysTick_Handler, IRQ0_Handler},
};
