# A bare-metal program for an RP2040, which takes the probe as a project of the Pico SDK would.
cmake_minimum_required(VERSION 3.13)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS "-mcpu=cortex-m0plus -mthumb -Os -Wall -Wextra -Wpedantic -Wshadow -Werror -ffunction-sections")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(TwoCores LANGUAGES C)

# As the SDK does.
set(PICO_PLATFORM rp2040)
set(UNIX 1)
add_subdirectory(../../../../firmware_probe perf_probe)

add_executable(two_cores two_cores.c)
target_link_libraries(two_cores PRIVATE perf_probe_pico)
target_link_options(two_cores PRIVATE -nostartfiles --specs=nano.specs
    -Wl,--gc-sections,-Ttext=0x10000000,-Tbss=0x20000000,--entry=start)
