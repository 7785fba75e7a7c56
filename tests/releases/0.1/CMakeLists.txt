file(GLOB probeSources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/firmware_probe/src/*.c")
configure_file(firmware.c firmware.cpp COPYONLY)

set(settings_c PERF_CLOCK=release_clock)
set(settings_cpp "PERF_PORT_HEADER=\"port.h\"")
set(settings_no_spans PERF_CLOCK=release_clock PERF_SPANS=0)
set(settings_disabled PERF_ENABLED=0)
foreach(variant c cpp no_spans disabled)
    set(program release_0_1_${variant})
    add_executable(${program} $<IF:$<STREQUAL:${variant},cpp>,${CMAKE_CURRENT_BINARY_DIR}/firmware.cpp,firmware.c>
        ${probeSources})
    target_include_directories(${program} PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/include" .)
    target_compile_definitions(${program} PRIVATE PERF_USER_HEADER="settings.h" ${settings_${variant}})
    set_target_properties(${program} PROPERTIES CXX_STANDARD 11
        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    list(APPEND programs ${program})
endforeach()

# With the settings of a Cortex-M it is built, and not run. The board's own flags have PERF_SYSTICK=1.
set(flags "-I${CMAKE_CURRENT_SOURCE_DIR}" "-DPERF_USER_HEADER=<settings.h>")
cyclesight_firmware(release-0.1 mps2-an386 SOURCES firmware.c settings.h FLAGS ${flags} -DPERF_BASEPRI=0x40)
cyclesight_firmware(release-0.1-dwt mps2-an386 SOURCES firmware.c settings.h
    FLAGS ${flags} -UPERF_SYSTICK -DPERF_EVENT_COUNTERS=1)

cyclesight_tests(release_0_1_tests USES qt
    SUITES release_0_1_test.cpp
    LINKS cyclesight_capture test_program test_scratch_folder test_varied_session)
add_dependencies(release_0_1_tests cyclesight firmware-release-0.1-mps2-an386 firmware-release-0.1-dwt-mps2-an386
    ${programs})
