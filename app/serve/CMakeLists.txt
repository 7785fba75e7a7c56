find_package(Qt6 REQUIRED COMPONENTS HttpServer)

cyclesight_library(cyclesight_serve USES widgets
    LINKS cyclesight_capture cyclesight_writers cyclesight_report)
target_link_libraries(cyclesight_serve PRIVATE Qt6::HttpServer)
