# A firmware project of its own, which knows the probe only by the lines that docs/porting.md gives.
# FETCH, if set, holds the arguments of FetchContent_Declare.
cmake_minimum_required(VERSION 3.13)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m4 -mthumb -Os -Wall -Wextra -Werror --specs=nano.specs --specs=nosys.specs")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(DropIn LANGUAGES C)

set(probe "${PROJECT_SOURCE_DIR}/../../../firmware_probe")
set(boards "${probe}/examples/boards")
add_executable(firmware.elf main.c
    "${boards}/cmsdk_uart.c" "${boards}/cortex_m.c" "${boards}/cortex_m_startup.c" "${boards}/mps2_an386.c")
target_include_directories(firmware.elf PRIVATE "${boards}")
target_link_options(firmware.elf PRIVATE -nostartfiles "-L${boards}" -Tmps2_an386.ld)

if(FETCH)
    include(FetchContent)
    FetchContent_Declare(cyclesight ${FETCH})
    FetchContent_MakeAvailable(cyclesight)
else()
    add_subdirectory("${probe}" perf_probe)
endif()
target_compile_definitions(perf_probe PUBLIC PERF_SYSTICK=1)
target_link_libraries(firmware.elf PRIVATE perf_probe)
