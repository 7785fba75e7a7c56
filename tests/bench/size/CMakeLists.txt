cyclesight_benchmark(size_bench USES qt SOURCES size_bench.cpp LINKS Qt6::Core)
add_dependencies(size_bench cyclesight)
