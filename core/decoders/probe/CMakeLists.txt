find_package(ZLIB REQUIRED)

cyclesight_library(cyclesight_wire USES standard
    LINKS cyclesight_model)
target_link_libraries(cyclesight_wire PRIVATE ZLIB::ZLIB)
# The protocol's constants are defined once, in the probe's perf_wire.h.
target_include_directories(cyclesight_wire PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/src")
