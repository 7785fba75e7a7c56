/* Makes the kernel calls that a test gives it. */
#include "devices.h"
#include "kernel_calls.h"

void boot(void)
{
    PERF_Init(1);
    PERF_SetWriter(write_to_link);
}

void call(uint32_t packed)
{
    make_kernel_call(packed);
}
