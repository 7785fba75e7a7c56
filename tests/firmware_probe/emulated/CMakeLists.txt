# Firmware for UnicornBoard. It has no start-up code: the test calls its functions.
find_program(ARM_GCC arm-none-eabi-gcc REQUIRED)
set(probe "${PROJECT_SOURCE_DIR}/firmware_probe")
file(GLOB probeSources CONFIGURE_DEPENDS "${probe}/src/*.c")
list(FILTER probeSources EXCLUDE REGEX "/perf_(text_[a-z]+|rtt|desktop|threads|session)\\.c$")
file(GLOB probeHeaders CONFIGURE_DEPENDS "${probe}/src/*.h" "${probe}/include/*.h" "${probe}/ports/*.h")
add_custom_target(unicorn_firmware)

function(unicorn_firmware name source)
    add_custom_command(OUTPUT ${name}.elf
        COMMAND "${ARM_GCC}" -mcpu=cortex-m4 -mthumb -std=c99 -Wall -Wextra -Werror -I "${probe}/include"
            -ffunction-sections -fdata-sections -nostartfiles --specs=nano.specs
            -Wl,-Ttext=0x08000000,-Tdata=0x20000000,--entry=boot ${ARGN}
            "${CMAKE_CURRENT_SOURCE_DIR}/${source}" ${probeSources} -o ${name}.elf
        DEPENDS ${source} devices.h kernel_calls.h ${probeSources} ${probeHeaders}
        VERBATIM)
    target_sources(unicorn_firmware PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.elf")
endfunction()

foreach(level O2 Os Og O0)
    unicorn_firmware(cost_${level} cost_firmware.c -${level})
    unicorn_firmware(cost_${level}_without_probe cost_firmware.c -${level} -DPERF_ENABLED=0)
endforeach()
unicorn_firmware(cost_O2_without_spans cost_firmware.c -O2 -DPERF_SPANS=0)
unicorn_firmware(cost_Os_tiny cost_firmware.c -Os -DPERF_TINY=1)

set(small -Os -Wl,--gc-sections)
unicorn_firmware(size size_firmware.c ${small})
unicorn_firmware(size_kernel size_firmware.c ${small} -DWITH_KERNEL)
unicorn_firmware(size_kernel_events size_firmware.c ${small} -DWITH_KERNEL -DWITH_KERNEL_EVENTS)
unicorn_firmware(size_tiny size_firmware.c ${small} -DPERF_TINY=1)
unicorn_firmware(size_64_counters size_firmware.c ${small} -DPERF_MAX_COUNTERS=64)
unicorn_firmware(size_without_probe size_firmware.c ${small} -DPERF_ENABLED=0)

unicorn_firmware(kernel kernel_firmware.c -O2)
unicorn_firmware(puppet puppet_firmware.c -O2)
unicorn_firmware(puppet_options puppet_firmware.c -Os -DPERF_BASEPRI=0x40 -DPERF_EVENT_COUNTERS=1)
unicorn_firmware(puppet_systick puppet_firmware.c -O0 -DPERF_SYSTICK=1)
unicorn_firmware(puppet_slow_path puppet_firmware.c -Os -DPERF_FAST_PATH=0)
unicorn_firmware(puppet_16_bits puppet_firmware.c -Os -DPERF_CLOCK=timer_of_16_bits -DPERF_CLOCK_BITS=16)
unicorn_firmware(puppet_two_cores puppet_firmware.c -O2 -DPERF_CORES=2 -DPERF_SHARED_CLOCK=1
    "-DPERF_CORE_ID()=(*(volatile uint32_t *)0x4000000C)")
