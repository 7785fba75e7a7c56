include(firmware.cmake)

set(demoSources calibration.c can_bus.c console.c control.c crc.c fir.c journal.c kernel.c link.c main.c motor.c pid.c
    vibration.c)
list(TRANSFORM demoSources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/demo/")
set(CYCLESIGHT_DEMO_SOURCES ${demoSources} CACHE INTERNAL "For tests that build the demo with other settings")

# It has 16 KiB of RAM, and its core needs more instructions for the same work.
set(flagsOfmicrobit -UPERF_MAX_TASKS -DPERF_MAX_TASKS=4 -UPERF_MAX_COUNTERS -DPERF_MAX_COUNTERS=17 -DPERF_MAX_TASK_DEPTH=2
    -DPERF_MAX_OBJECTS=3 -DPERF_MAX_PERIODS=1 -DPERF_MAX_SEQUENCES=2 -DPERF_NAME_POOL_SIZE=320 -UPERF_EVENT_SIZE
    -DPERF_EVENT_SIZE=128 -DBOARD_TASK_STACK_BYTES=928 -DDEMO_JOURNAL_COPIES=1u -DDEMO_READINGS=40
    -DDEMO_CALIBRATION_ENTRIES=176)
foreach(board IN LISTS CYCLESIGHT_BOARDS)
    cyclesight_firmware(demo ${board} SOURCES ${demoSources} FLAGS -DBOARD_STAYS_AWAKE=1 ${flagsOf${board}})
endforeach()

# boards/desktop.c explains the hook. The optimisation is fixed because it decides how fast that board is.
file(GLOB probeSources CONFIGURE_DEPENDS ../src/*.c)
add_executable(cyclesight-demo boards/desktop.c "${systemFolder}/demo_host.c" ${demoSources} ${probeSources})
target_include_directories(cyclesight-demo PRIVATE boards ../include)
target_compile_definitions(cyclesight-demo PRIVATE PERF_CLOCK=board_cycles "PERF_PORT_HEADER=<desktop_port.h>"
    BOARD_BAUD=2000000u BOARD_TASK_STACK_BYTES=16384u DEMO_WORKLOAD=4 DEMO_TOLERANCE_US=500u)
set_source_files_properties(${demoSources} ${probeSources} PROPERTIES COMPILE_OPTIONS "-O2;-fsanitize-coverage=trace-pc")
target_compile_options(cyclesight-demo PRIVATE -g
    "-ffile-prefix-map=${PROJECT_SOURCE_DIR}=/cyclesight" "-ffile-prefix-map=${PROJECT_BINARY_DIR}=/cyclesight/build")
cyclesight_give_demo_symbols(cyclesight-demo)

# The demo built six ways, for the manual's example of sizes.
set(wholeSections -fno-function-sections -fno-data-sections -Wl,--no-gc-sections)
set(flagsOfO0 -O0 ${wholeSections})
set(flagsOfO2 -O2 ${wholeSections})
set(flagsOfOs -Os ${wholeSections})
set(flagsOfgc -Os)
set(flagsOflto -Os -flto)
set(flagsOflog -Os -flto -DDEMO_LOG_LINES)
add_custom_target(size-variants)
foreach(variant O0 O2 Os gc lto log)
    cyclesight_firmware(size-${variant} mps2-an386 SOURCES ${demoSources} FLAGS ${flagsOf${variant}})
    add_dependencies(size-variants firmware-size-${variant}-mps2-an386)
endforeach()
