find_library(CSV_LIBRARY csv REQUIRED)
find_package(tsl-robin-map REQUIRED)

# The probe's decoder is a library of its own, because it does not use Qt. This one has all the other folders.
add_subdirectory(probe)

cyclesight_library(cyclesight_decoders USES qt LINKS cyclesight_wire Qt6::Core)
target_link_libraries(cyclesight_decoders PRIVATE cyclesight_symbols ${CSV_LIBRARY} Threads::Threads tsl::robin_map)
cyclesight_link_rapidjson(cyclesight_decoders)
cyclesight_optimise_whole(cyclesight_decoders)
