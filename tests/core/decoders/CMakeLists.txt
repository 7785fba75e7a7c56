cyclesight_library(test_impossible_figure USES qt SOURCES impossible_figure.cpp LINKS cyclesight_text)

cyclesight_tests(reader_tests USES qt
    SUITES console_reports_test.cpp input_decoder_test.cpp random_input_test.cpp reader_limits_test.cpp trace_import_test.cpp
    SOURCES opened_text.cpp
    LINKS cyclesight_capture cyclesight_writers test_impossible_figure test_scratch_folder test_scripted_board)
target_include_directories(reader_tests PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/src")

cyclesight_tests(event_reader_tests USES qt
    SUITES gmon_decoder_test.cpp swo_decoder_test.cpp systemview_decoder_test.cpp LINKS cyclesight_decoders)

cyclesight_tests(pattern_tests USES qt
    SUITES line_patterns_test.cpp task_tables_test.cpp
    SOURCES opened_text.cpp
    LINKS cyclesight_capture cyclesight_writers test_scratch_folder)

add_subdirectory(probe)
# Valgrind cannot run a program that is built with a sanitizer.
if(UNIX AND NOT CYCLESIGHT_SANITIZER)
    add_subdirectory(work)
endif()
