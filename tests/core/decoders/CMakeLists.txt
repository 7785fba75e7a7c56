cyclesight_library(test_impossible_figure USES qt SOURCES impossible_figure.cpp LINKS cyclesight_analysis)

cyclesight_tests(reader_tests USES qt
    SUITES console_reports_test.cpp random_input_test.cpp reader_limits_test.cpp trace_import_test.cpp
    SOURCES opened_text.cpp
    LINKS cyclesight_capture cyclesight_writers test_impossible_figure test_scratch_folder test_scripted_board)

add_subdirectory(probe)
