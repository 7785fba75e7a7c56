cyclesight_tests(capture_tests USES qt
    SUITES capture_test.cpp link_watch_test.cpp message_translation_test.cpp
    LINKS cyclesight_analysis cyclesight_capture test_pseudo_terminal test_sample_firmware test_scratch_folder)
add_dependencies(capture_tests cyclesight-demo)
