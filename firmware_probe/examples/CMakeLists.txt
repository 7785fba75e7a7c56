include(firmware.cmake)

set(demoSources can_bus.c console.c control.c crc.c fir.c journal.c link.c main.c motor.c pid.c vibration.c)
list(TRANSFORM demoSources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/demo/")
set(CYCLESIGHT_DEMO_SOURCES ${demoSources} CACHE INTERNAL "For tests that build the demo with other settings")

foreach(board IN LISTS CYCLESIGHT_BOARDS)
    cyclesight_firmware(demo ${board} SOURCES ${demoSources})
endforeach()

# boards/desktop.c explains the hook. The optimisation is fixed because it decides how fast that board is.
file(GLOB probeSources CONFIGURE_DEPENDS ../src/*.c)
add_executable(cyclesight-demo boards/desktop.c ${demoSources} ${probeSources})
target_include_directories(cyclesight-demo PRIVATE boards ../include)
target_compile_definitions(cyclesight-demo PRIVATE PERF_CLOCK=board_cycles DEMO_WORKLOAD=4)
set_source_files_properties(${demoSources} ${probeSources} PROPERTIES COMPILE_OPTIONS "-O2;-fsanitize-coverage=trace-pc")
