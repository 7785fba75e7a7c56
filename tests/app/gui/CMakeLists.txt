cyclesight_library(test_window USES widgets SOURCES synthetic_session.cpp window_driver.cpp
    LINKS cyclesight_gui test_suite)

cyclesight_tests(gui_tests USES widgets
    SUITES
        console_page_test.cpp
        counter_table_test.cpp
        keyboard_test.cpp
        main_window_test.cpp
        overview_page_test.cpp
        runs_page_test.cpp
        view_state_test.cpp
        window_budgets_test.cpp
    LINKS test_record_script test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(breakdown_page_tests USES widgets
    SUITES flame_page_test.cpp system_pages_test.cpp
    LINKS test_record_script test_simulated_kernel test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(timeline_page_tests USES widgets
    SUITES timeline_page_test.cpp
    LINKS test_loop_board test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
