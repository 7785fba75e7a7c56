cyclesight_tests(reader_tests USES qt
    SUITES console_reports_test.cpp trace_import_test.cpp
    SOURCES opened_text.cpp
    LINKS cyclesight_capture cyclesight_formats test_scratch_folder test_scripted_board)
