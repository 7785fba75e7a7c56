find_package(simdjson REQUIRED)

cyclesight_benchmark(trace_bench USES qt
    SOURCES trace_bench.cpp
    LINKS cyclesight_analysis cyclesight_capture simdjson::simdjson)
