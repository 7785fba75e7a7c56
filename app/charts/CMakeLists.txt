cyclesight_library(cyclesight_charts USES widgets
    LINKS cyclesight_writers Qt6::Widgets)
target_link_libraries(cyclesight_charts PRIVATE Qt6::Charts Qt6::Svg)
