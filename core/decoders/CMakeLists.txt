find_package(tsl-robin-map REQUIRED)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
# Its -pthread would make the precompiled header unusable, and Threads::Threads supplies what is needed.
set_property(TARGET PkgConfig::RE2 PROPERTY INTERFACE_COMPILE_OPTIONS "")
pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)

# The probe's decoder is a library of its own, because it does not use Qt. This one has all the other folders.
add_subdirectory(probe)

cyclesight_library(cyclesight_decoders USES qt LINKS cyclesight_wire Qt6::Core)
target_link_libraries(cyclesight_decoders PRIVATE cyclesight_symbols PkgConfig::RE2 PkgConfig::Toml
    Threads::Threads tsl::robin_map)
cyclesight_link_rapidjson(cyclesight_decoders)
cyclesight_optimise_whole(cyclesight_decoders)
set(resources "${PROJECT_SOURCE_DIR}/resources")
qt_add_resources(cyclesight_decoders patterns PREFIX / BASE "${resources}" FILES "${resources}/patterns/built_in.toml")
