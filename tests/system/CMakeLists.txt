cyclesight_firmware(slow-demo mps2-an386 SOURCES ${CYCLESIGHT_DEMO_SOURCES} FLAGS -DBOARD_BAUD=115200)
cyclesight_firmware(tasks mps2-an386 SOURCES firmware/tasks.c firmware/switcher.c firmware/switcher.h firmware/spin.h)
foreach(level O0 O2)
    cyclesight_firmware(crashes-${level} mps2-an386 SOURCES firmware/crashes.c firmware/switcher.c firmware/spin.h
        FLAGS -${level} [[-DPERF_RETAIN=".noinit"]])
endforeach()
cyclesight_firmware(rtt-bridge mps2-an386 SOURCES firmware/rtt_bridge.c firmware/spin.h)
cyclesight_firmware(text-reports microbit SOURCES firmware/text_reports.c
    FLAGS -UPERF_SYSTICK -DPERF_CLOCK=scripted_clock -DPERF_HISTORY_SIZE=10)

file(GLOB probeSources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/firmware_probe/src/*.c")
foreach(history 0 10 16)
    add_executable(text_reports_${history} firmware/text_reports.c ${probeSources})
    target_include_directories(text_reports_${history} PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/include")
    target_compile_definitions(text_reports_${history} PRIVATE PERF_CLOCK=scripted_clock PERF_HISTORY_SIZE=${history})
    set_target_properties(text_reports_${history} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
endforeach()

cyclesight_tests(board_tests USES qt
    SUITES board_commands_test.cpp demo_on_boards_test.cpp drop_in_test.cpp freertos_port_test.cpp text_reports_test.cpp
    LINKS cyclesight_wire test_emulated_board test_program Qt6::SerialPort)
list(TRANSFORM CYCLESIGHT_BOARDS PREPEND firmware-demo- OUTPUT_VARIABLE demos)
add_dependencies(board_tests cyclesight cyclesight-demo ${demos} firmware-slow-demo-mps2-an386 firmware-tasks-mps2-an386
    firmware-rtt-bridge-mps2-an386 firmware-text-reports-microbit text_reports_0 text_reports_10 text_reports_16)

cyclesight_tests(crash_tests USES qt SUITES last_moments_test.cpp
    LINKS cyclesight_store cyclesight_symbols cyclesight_wire test_emulated_board)
add_dependencies(crash_tests firmware-crashes-O0-mps2-an386 firmware-crashes-O2-mps2-an386)

cyclesight_tests(figure_tests USES qt SUITES exact_figures_test.cpp LINKS test_program test_scratch_folder test_scripted_board)
add_dependencies(figure_tests cyclesight)

add_subdirectory(install)
