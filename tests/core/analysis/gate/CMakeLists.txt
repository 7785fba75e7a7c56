cyclesight_tests(gate_analysis_tests USES qt SUITES gate_test.cpp LINKS cyclesight_config test_simulated_run)
cyclesight_tests(evidence_tests USES qt
    SUITES random_boards_test.cpp unhealthy_boards_test.cpp
    LINKS cyclesight_config cyclesight_writers test_loop_board)
