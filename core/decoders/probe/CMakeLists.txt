find_package(ZLIB REQUIRED)

cyclesight_library(cyclesight_wire USES standard
    LINKS cyclesight_model)
target_link_libraries(cyclesight_wire PRIVATE ZLIB::ZLIB)
# The protocol's numbers stand once, in the probe.
target_include_directories(cyclesight_wire PRIVATE "${PROJECT_SOURCE_DIR}/firmware_probe/src")
