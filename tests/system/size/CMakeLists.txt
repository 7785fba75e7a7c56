cyclesight_library(test_greedy_firmware USES qt SOURCES greedy_firmware.cpp LINKS test_scratch_folder test_suite)
target_include_directories(test_greedy_firmware PUBLIC .)

cyclesight_tests(size_tests USES qt
    SUITES size_command_test.cpp
    LINKS test_greedy_firmware test_program)
cyclesight_tests(size_page_tests USES widgets
    SUITES size_page_test.cpp
    LINKS test_greedy_firmware test_record_script test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
add_dependencies(size_tests cyclesight size-variants)
