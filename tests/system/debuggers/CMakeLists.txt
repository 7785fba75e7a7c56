find_package(Qt6 REQUIRED COMPONENTS Network)
pkg_check_modules(unicorn REQUIRED IMPORTED_TARGET unicorn)

foreach(board mps2-an386 microbit riscv-virt)
    cyclesight_firmware(unmarked ${board} SOURCES unmarked.c)
endforeach()
cyclesight_firmware(rtt-only mps2-an386 SOURCES rtt_only.c FLAGS -UPERF_SYSTICK -DPERF_CLOCK=scripted_clock)

cyclesight_library(test_debuggers USES qt SOURCES debug_port_model.cpp debug_servers.cpp
    LINKS cyclesight_symbols test_emulated_board Qt6::Network PkgConfig::unicorn)
add_dependencies(test_debuggers firmware-unmarked-mps2-an386 firmware-unmarked-microbit firmware-unmarked-riscv-virt
    firmware-rtt-only-mps2-an386)

cyclesight_tests(debugger_tests USES qt SUITES debugger_source_test.cpp
    LINKS cyclesight_sources test_debuggers test_loopback)

cyclesight_tests(debugger_command_tests USES qt SUITES debugger_command_test.cpp trace_stream_test.cpp
    LINKS cyclesight_analysis cyclesight_capture test_debuggers test_loopback test_program test_scratch_folder)
add_dependencies(debugger_command_tests cyclesight)
