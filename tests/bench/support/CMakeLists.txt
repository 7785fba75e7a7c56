cyclesight_library(bench_support USES standard
    SOURCES measuring_posix.cpp workload.cpp
    LINKS cyclesight_store cyclesight_wire test_scripted_board)

cyclesight_library(bench_large_image USES qt SOURCES large_image.cpp LINKS Qt6::Core)

find_package(Qt6 REQUIRED COMPONENTS Charts)
cyclesight_library(bench_line_series USES widgets SOURCES line_series.cpp LINKS bench_support Qt6::Charts)
