find_package(Qt6 REQUIRED COMPONENTS Network)

cyclesight_library(cyclesight_sources USES qt
    LINKS cyclesight_platform Qt6::SerialPort Threads::Threads)
target_link_libraries(cyclesight_sources PRIVATE cyclesight_wire Qt6::Network)
