find_package(tsl-robin-map REQUIRED)

cyclesight_library(cyclesight_trace USES qt
    SOURCES
        event_collector.cpp slice_arrangement.cpp trace_contexts.cpp trace_events.cpp trace_import.cpp
        trace_parser.cpp trace_player.cpp
    LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_trace PRIVATE tsl::robin_map)
cyclesight_link_rapidjson(cyclesight_trace)
cyclesight_optimise_whole(cyclesight_trace)
