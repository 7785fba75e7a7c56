cyclesight_tests(report_tests USES widgets
    SUITES breakdown_report_test.cpp html_report_test.cpp large_report_test.cpp report_script_test.cpp
    LINKS cyclesight_report test_browser test_chart_samples test_simulated_kernel
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
