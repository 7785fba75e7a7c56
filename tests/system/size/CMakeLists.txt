cyclesight_library(test_greedy_firmware USES qt SOURCES greedy_firmware.cpp LINKS test_scratch_folder test_suite)
target_include_directories(test_greedy_firmware PUBLIC .)

cyclesight_tests(size_tests USES qt
    SUITES size_command_test.cpp
    LINKS test_greedy_firmware test_program)
add_dependencies(size_tests cyclesight size-variants)
