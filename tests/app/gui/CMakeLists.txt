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
        saved_session_test.cpp
        table_view_test.cpp
        view_state_test.cpp
        window_budgets_test.cpp
    LINKS test_record_script test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
add_dependencies(gui_tests cyclesight-demo)

# A small program of its own, so that it is quick to build with ThreadSanitizer.
cyclesight_tests(window_threads_tests USES widgets
    SUITES window_threads_test.cpp
    LINKS test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
add_dependencies(window_threads_tests cyclesight-demo)

cyclesight_tests(patterns_dialog_tests USES widgets
    SUITES patterns_dialog_test.cpp
    LINKS test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(breakdown_page_tests USES widgets
    SUITES flame_page_test.cpp system_pages_test.cpp
    LINKS test_record_script test_simulated_kernel test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(hot_spots_page_tests USES widgets
    SUITES hot_spots_page_test.cpp
    LINKS test_profiled_firmware test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(timeline_page_tests USES widgets
    SUITES task_lanes_test.cpp timeline_page_test.cpp
    LINKS test_loop_board test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(rtos_page_tests USES widgets
    SUITES rtos_pages_test.cpp
    LINKS test_rtos_board test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)

cyclesight_tests(window_guidance_tests USES widgets
    SUITES counter_colours_test.cpp crash_view_test.cpp help_test.cpp kept_budgets_test.cpp late_attach_test.cpp
    LINKS test_record_script test_window
    LAUNCHER ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=offscreen)
