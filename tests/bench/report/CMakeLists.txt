cyclesight_benchmark(report_bench USES qt SOURCES report_bench.cpp LINKS Qt6::Core)
add_dependencies(report_bench cyclesight)
