cyclesight_benchmark(scale_bench USES qt SOURCES scale_bench.cpp LINKS cyclesight_analysis)
add_dependencies(scale_bench cyclesight)
