cyclesight_tests(scheduling_tests USES qt
    SUITES causes_test.cpp kernel_figures_test.cpp
    LINKS cyclesight_config cyclesight_writers test_rtos_board)
