cyclesight_tests(comparison_tests USES qt
    SUITES run_comparison_test.cpp verdict_simulation_test.cpp
    LINKS cyclesight_text test_simulated_run)
