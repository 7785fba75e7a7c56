cyclesight_tests(cli_tests USES qt
    SUITES
        command_line_test.cpp
        compare_command_test.cpp
        dictionary_command_test.cpp
        export_command_test.cpp
        record_command_test.cpp
        stats_command_test.cpp
    LINKS cyclesight_wire test_program test_pseudo_terminal test_sample_firmware test_scratch_folder Qt6::Gui)
add_dependencies(cli_tests cyclesight)
