# Cross-compiles programs for the emulated boards. Each is one call of the compiler, so no second toolchain has to be
# configured, and a build without the cross compilers works for as long as it asks for no firmware.

set(CYCLESIGHT_BOARDS mps2-an386 netduinoplus2 microbit mps2-an521 riscv-virt CACHE INTERNAL "")

# Sets `compiler`, `flags` and `sources` (in boards/) for BOARD. QEMU has no DWT, so the Arm boards time by SysTick.
macro(cyclesight_describe_board board)
    string(REPLACE "-" "_" stem "${board}")
    set(compiler arm-none-eabi-gcc)
    set(flags -mthumb --specs=nano.specs --specs=nosys.specs -DPERF_SYSTICK=1)
    set(sources ${stem}.c cortex_m.c cortex_m_startup.c)
    if(stem STREQUAL "mps2_an386")
        list(APPEND flags -mcpu=cortex-m4)
        list(APPEND sources cmsdk_uart.c)
    elseif(stem STREQUAL "netduinoplus2")
        list(APPEND flags -mcpu=cortex-m4)
    elseif(stem STREQUAL "microbit")
        # It has 16 KiB of RAM.
        list(APPEND flags -mcpu=cortex-m0 -DPERF_RING_SIZE=32 -DPERF_MAX_COUNTERS=20 -DPERF_MAX_TASKS=1
            -DPERF_MAX_DEPTH=8 -DPERF_MAX_NESTING=2 -DPERF_TEXT_SIZE=256 -DPERF_EVENT_SIZE=256)
    elseif(stem STREQUAL "mps2_an521")
        # Its first core has no DSP instructions.
        list(APPEND flags -mcpu=cortex-m33+nodsp -DBOARD_CORES=2 "-DPERF_USER_HEADER=<mps2_an521_settings.h>")
        list(APPEND sources cmsdk_uart.c)
    elseif(stem STREQUAL "riscv_virt")
        set(compiler riscv64-unknown-elf-gcc)
        set(flags -march=rv32imac -misa-spec=2.2 -mabi=ilp32 --specs=picolibc.specs -DPICOLIBC_INTEGER_PRINTF_SCANF)
        set(sources ${stem}.c)
    else()
        message(FATAL_ERROR "There is no board ${board}. Choose from: ${CYCLESIGHT_BOARDS}")
    endif()
endmacro()

# cyclesight_firmware(PROGRAM BOARD SOURCES file... [FLAGS flag...])
# Makes build/firmware/PROGRAM-BOARD.elf, as the target firmware-PROGRAM-BOARD. The test preset builds them all.
function(cyclesight_firmware program board)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;FLAGS")
    set(boards "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/boards")
    cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH probe)
    cyclesight_describe_board(${board})

    list(TRANSFORM sources PREPEND "${boards}/")
    foreach(file IN LISTS arg_SOURCES)
        cmake_path(ABSOLUTE_PATH file)
        list(APPEND sources "${file}")
    endforeach()
    file(GLOB probeSources CONFIGURE_DEPENDS "${probe}/src/*.c")
    file(GLOB_RECURSE included CONFIGURE_DEPENDS "${probe}/*.h" "${boards}/*.ld")
    list(APPEND sources ${probeSources})
    list(FILTER sources INCLUDE REGEX "\\.c$")
    set(warnings -Wall -Wextra -Wpedantic -Wshadow)
    if(CYCLESIGHT_TESTS)
        # Only here, so that a newer compiler's new warning does not stop a user's build.
        list(APPEND warnings -Werror)
    endif()
    list(APPEND flags -std=c99 -O2 -g ${warnings} -ffunction-sections -fdata-sections
        "-I${probe}/include" "-I${boards}" ${arg_FLAGS})

    set(image "${PROJECT_BINARY_DIR}/firmware/${program}-${board}.elf")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/firmware")
    add_custom_command(OUTPUT "${image}"
        COMMAND ${compiler} -Wl,--gc-sections ${flags} ${sources} -lm -nostartfiles -L "${boards}"
                -T "${boards}/${stem}.ld" -o "${image}"
        DEPENDS ${sources} ${arg_SOURCES} ${included}
        COMMENT "Building firmware/${program}-${board}.elf"
        VERBATIM)
    add_custom_target(firmware-${program}-${board} ALL DEPENDS "${image}")
    if(NOT CYCLESIGHT_TESTS)
        set_target_properties(firmware-${program}-${board} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()

    # What scripts/lint-firmware reads: one word a line, the compiler first.
    list(JOIN flags "\n" flagLines)
    list(JOIN sources "\n" sourceLines)
    file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/firmware/${program}-${board}.command"
        CONTENT "${compiler}\n${flagLines}\n${sourceLines}\n")
endfunction()
