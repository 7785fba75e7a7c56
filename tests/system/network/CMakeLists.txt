find_package(Qt6 REQUIRED COMPONENTS Network)

cyclesight_library(test_loopback USES qt SOURCES loopback.cpp LINKS test_suite Qt6::Network)

cyclesight_tests(network_tests USES qt
    SUITES listen_source_test.cpp tcp_source_test.cpp
    LINKS cyclesight_analysis cyclesight_capture test_loopback test_sample_firmware)

cyclesight_tests(serve_tests USES qt
    SUITES serve_command_test.cpp
    LINKS test_browser test_loopback test_program test_sample_firmware test_scratch_folder)
add_dependencies(serve_tests cyclesight)

cyclesight_tests(network_window_tests USES widgets
    SUITES network_window_test.cpp
    LINKS test_emulated_board test_loopback test_sample_firmware test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
