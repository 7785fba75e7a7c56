cyclesight_tests(fault_tests USES qt
    SUITES damaged_file_test.cpp full_disk_test.cpp killed_recorder_test.cpp unplugged_board_test.cpp
    SOURCES uneven_firmware.cpp
    LINKS cyclesight_capture cyclesight_writers test_program test_pseudo_terminal test_sample_firmware test_scratch_folder
        test_varied_session)
add_dependencies(fault_tests cyclesight)

cyclesight_tests(command_fault_tests USES qt
    SUITES file_in_use_test.cpp out_of_memory_test.cpp
    LINKS test_program test_pseudo_terminal test_sample_firmware test_scratch_folder)
add_dependencies(command_fault_tests cyclesight firmware-demo-mps2-an386)
