pkg_check_modules(emulation REQUIRED IMPORTED_TARGET unicorn libelf)
add_subdirectory(emulated)

cyclesight_library(test_unicorn_board USES standard
    SOURCES unicorn_board.cpp probe_cost.cpp
    LINKS cyclesight_wire PkgConfig::emulation)
target_compile_definitions(test_unicorn_board PRIVATE EMULATED_FIRMWARE_DIR="${CMAKE_CURRENT_BINARY_DIR}/emulated")
add_dependencies(test_unicorn_board unicorn_firmware)

cyclesight_tests(probe_tests USES qt
    SUITES probe_builds_test.cpp probe_calls_test.cpp probe_clock_test.cpp probe_cost_test.cpp probe_dwt_test.cpp
        probe_link_test.cpp probe_log_test.cpp probe_misuse_test.cpp probe_random_test.cpp probe_reports_test.cpp
        probe_spans_test.cpp
    SOURCES naive_profile.cpp
    LINKS test_unicorn_board test_scripted_board cyclesight_symbols)

cyclesight_tests(kernel_tests USES qt
    SUITES kernel_states_test.cpp period_test.cpp
    SOURCES naive_kernel.cpp
    LINKS test_unicorn_board test_scripted_board cyclesight_store)
