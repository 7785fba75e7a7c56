cyclesight_library(test_chart_samples USES widgets SOURCES sample_charts.cpp sample_session.cpp LINKS cyclesight_charts)

cyclesight_tests(chart_tests USES widgets
    SUITES axis_scale_test.cpp chart_export_test.cpp chart_widget_test.cpp describe_test.cpp theme_test.cpp zoom_pan_test.cpp
    LINKS test_chart_samples Qt6::Svg
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(breakdown_chart_tests USES widgets
    SUITES breakdown_charts_test.cpp
    LINKS cyclesight_charts test_record_script test_simulated_kernel
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
