cyclesight_tests(timeline_tests USES qt
    SUITES bookmarks_test.cpp inspection_test.cpp span_search_test.cpp timeline_frame_test.cpp worst_moments_test.cpp
    LINKS cyclesight_text test_loop_board test_record_script)
