cyclesight_tests(analysis_tests USES qt
    SUITES console_lines_test.cpp excerpt_test.cpp figure_text_test.cpp findings_test.cpp history_test.cpp table_test.cpp
    LINKS cyclesight_writers test_record_script)

cyclesight_tests(breakdown_tests USES qt
    SUITES call_tree_test.cpp load_test.cpp sequences_test.cpp system_test.cpp
    LINKS cyclesight_text test_record_script test_simulated_kernel)
cyclesight_tests(trust_tests USES qt
    SUITES clock_faults_test.cpp lossy_link_test.cpp percentiles_test.cpp
    LINKS cyclesight_writers test_loop_board test_record_script)
cyclesight_add_subfolders(.)
