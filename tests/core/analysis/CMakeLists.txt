cyclesight_tests(analysis_tests USES qt
    SUITES console_lines_test.cpp figure_text_test.cpp findings_test.cpp history_test.cpp table_test.cpp
    LINKS cyclesight_analysis test_record_script)
