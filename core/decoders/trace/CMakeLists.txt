find_package(tsl-robin-map REQUIRED)

cyclesight_library(cyclesight_trace USES qt
    LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_trace PRIVATE tsl::robin_map)
cyclesight_link_rapidjson(cyclesight_trace)
cyclesight_optimise_whole(cyclesight_trace)
