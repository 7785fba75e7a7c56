find_package(Boost REQUIRED)

# Qt is only for matching patterns in console lines and symbol names.
cyclesight_library(cyclesight_analysis USES qt LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_analysis PRIVATE Boost::headers)

# A profile knows the probe's functions by the names of their files.
file(GLOB_RECURSE probeFiles CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/firmware_probe/perf_*")
list(TRANSFORM probeFiles REPLACE "^.*/([^/]+)$" "\"\\1\"")
list(JOIN probeFiles ", " probeFiles)
file(CONFIGURE OUTPUT generated/probe_files.h CONTENT
    "#pragma once\n#include <array>\ninline constexpr std::array probeFiles{@probeFiles@};\n" @ONLY)
target_include_directories(cyclesight_analysis PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
