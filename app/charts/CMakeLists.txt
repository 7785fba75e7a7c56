cyclesight_library(cyclesight_charts USES widgets
    SOURCES
        figure_painting.cpp
        theme.cpp
    LINKS cyclesight_model Qt6::Widgets)
target_link_libraries(cyclesight_charts PRIVATE Qt6::Charts Qt6::Svg)
