cyclesight_benchmark(serial_bench USES qt
    SOURCES serial_bench.cpp
    LINKS cyclesight_analysis cyclesight_capture test_pseudo_terminal)
