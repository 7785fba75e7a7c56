cyclesight_benchmark(size_bench USES qt SOURCES size_bench.cpp LINKS bench_large_image)
add_dependencies(size_bench cyclesight)
