cyclesight_tests(cli_tests USES qt
    SUITES
        command_line_test.cpp
        compare_command_test.cpp
        dictionary_command_test.cpp
        export_command_test.cpp
        record_command_test.cpp
        stats_command_test.cpp
        trace_command_test.cpp
    LINKS cyclesight_wire test_program test_pseudo_terminal test_sample_firmware test_scratch_folder Qt6::Gui)
add_dependencies(cli_tests cyclesight firmware-demo-mps2-an386)

cyclesight_tests(profile_command_tests USES qt SUITES profile_command_test.cpp LINKS test_profiled_firmware test_program)
add_dependencies(profile_command_tests cyclesight)

cyclesight_firmware(demo-slower mps2-an386 SOURCES ${CYCLESIGHT_DEMO_SOURCES}
    FLAGS -DBOARD_STAYS_AWAKE=1 -DDEMO_FIR_TAPS=72)
cyclesight_tests(gate_tests USES qt
    SUITES check_command_test.cpp compare_runs_test.cpp slower_filter_test.cpp
    SOURCES two_builds.cpp
    LINKS test_emulated_board test_program test_pseudo_terminal test_scratch_folder test_scripted_board)
add_dependencies(gate_tests cyclesight firmware-demo-mps2-an386 firmware-demo-slower-mps2-an386)

cyclesight_tests(explain_command_tests USES qt SUITES explain_command_test.cpp
    LINKS test_emulated_board test_program test_rtos_board test_scratch_folder)
add_dependencies(explain_command_tests cyclesight firmware-crashes-O0-mps2-an386 firmware-crashes-O2-mps2-an386)
