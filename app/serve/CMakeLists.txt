find_package(Qt6 REQUIRED COMPONENTS Network)
find_package(Boost REQUIRED)

cyclesight_library(cyclesight_serve USES widgets
    LINKS cyclesight_capture cyclesight_writers cyclesight_report)
target_link_libraries(cyclesight_serve PRIVATE Boost::headers Qt6::Network)
