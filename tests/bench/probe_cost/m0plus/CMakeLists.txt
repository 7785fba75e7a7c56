# The cost firmware for an RP2040's memory. Only running the benchmark needs npm.
find_program(ARM_GCC arm-none-eabi-gcc REQUIRED)
find_program(ARM_OBJCOPY arm-none-eabi-objcopy REQUIRED)
set(probe "${PROJECT_SOURCE_DIR}/firmware_probe")
set(firmware "${PROJECT_SOURCE_DIR}/tests/firmware_probe/emulated")
file(GLOB probeSources CONFIGURE_DEPENDS "${probe}/src/*.c")
list(FILTER probeSources EXCLUDE REGEX "/perf_text_[a-z]+\\.c$")
file(GLOB probeHeaders CONFIGURE_DEPENDS "${probe}/src/*.h" "${probe}/include/*.h" "${probe}/ports/*.h")

set(flags_without_probe -DPERF_ENABLED=0)
set(flags_timer -DPERF_CLOCK=rp2040_timer)
foreach(name without_probe systick timer)
    add_custom_command(OUTPUT ${name}.elf ${name}.bin
        COMMAND "${ARM_GCC}" -mcpu=cortex-m0plus -mthumb -Os -I "${probe}/include" -nostartfiles --specs=nano.specs
            -Wl,-Ttext=0x10000000,-Tbss=0x20000000,--entry=boot ${flags_${name}}
            "${firmware}/cost_firmware.c" ${probeSources} -o ${name}.elf
        COMMAND "${ARM_OBJCOPY}" -O binary ${name}.elf ${name}.bin
        DEPENDS "${firmware}/cost_firmware.c" "${firmware}/devices.h" ${probeSources} ${probeHeaders}
        VERBATIM)
    list(APPEND images ${name}.bin)
endforeach()
add_custom_target(probe_cost_m0plus_firmware ALL DEPENDS ${images})

foreach(file cycles.mjs package.json package-lock.json)
    configure_file(${file} ${file} COPYONLY)
endforeach()
configure_file(run.in "${PROJECT_BINARY_DIR}/bench/probe_cost_m0plus_bench" @ONLY)
