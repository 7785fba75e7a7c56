find_package(Qt6 REQUIRED COMPONENTS Network)

# The headers are portable. Each operating system implements them in a folder of its own.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp posix/*.cpp)
cyclesight_library(cyclesight_platform USES qt SOURCES ${sources} LINKS cyclesight_model Qt6::Network)
