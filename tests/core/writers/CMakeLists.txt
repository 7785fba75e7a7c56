cyclesight_tests(formats_tests USES qt SUITES table_formats_test.cpp LINKS cyclesight_writers)

cyclesight_tests(export_tests USES qt
    SUITES folded_stacks_test.cpp trace_export_test.cpp
    LINKS cyclesight_writers cyclesight_capture cyclesight_wire test_record_script test_scratch_folder test_scripted_board
        test_simulated_kernel)
