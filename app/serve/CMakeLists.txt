find_package(Qt6 REQUIRED COMPONENTS HttpServer)

cyclesight_library(cyclesight_serve USES widgets
    SOURCES site.cpp web_server.cpp
    LINKS cyclesight_capture cyclesight_formats cyclesight_report)
target_link_libraries(cyclesight_serve PRIVATE Qt6::HttpServer)
