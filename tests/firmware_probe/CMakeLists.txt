cyclesight_tests(probe_tests USES qt
    SUITES probe_log_test.cpp probe_spans_test.cpp
    LINKS test_scripted_board cyclesight_logs cyclesight_wire)
