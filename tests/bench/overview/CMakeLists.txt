cyclesight_benchmark(overview_bench USES widgets SOURCES overview_bench.cpp LINKS test_window Qt6::Charts)
