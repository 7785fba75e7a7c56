cyclesight_tests(judgement_tests USES qt
    SUITES budgets_toml_test.cpp gate_test.cpp run_comparison_test.cpp verdict_simulation_test.cpp
    LINKS cyclesight_writers test_scratch_folder test_simulated_run)
