cyclesight_library(bench_support USES standard
    SOURCES measuring_posix.cpp workload.cpp
    LINKS cyclesight_store cyclesight_wire test_scripted_board)
