cyclesight_tests(window_tests USES widgets
    SUITES window_board_test.cpp window_uses_test.cpp
    SOURCES wired_board.cpp
    LINKS test_emulated_board test_program test_pseudo_terminal test_scripted_board test_window
    LAUNCHER xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24" env QT_QPA_PLATFORM=xcb)
add_dependencies(window_tests cyclesight)
