cyclesight_benchmark(compare_bench USES qt SOURCES compare_bench.cpp LINKS cyclesight_analysis)
