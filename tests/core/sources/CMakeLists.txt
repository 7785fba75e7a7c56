cyclesight_tests(sources_tests USES qt
    SUITES inbox_test.cpp ports_test.cpp serial_source_test.cpp
    LINKS cyclesight_sources test_pseudo_terminal)
