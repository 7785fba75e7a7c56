cyclesight_library(cyclesight_gui USES widgets
    LINKS cyclesight_analysis cyclesight_capture cyclesight_charts cyclesight_writers cyclesight_report Qt6::Widgets)
target_link_libraries(cyclesight_gui PRIVATE cyclesight_config cyclesight_symbols cyclesight_text Qt6::Svg)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB windowResources CONFIGURE_DEPENDS "${resources}/icons/*.svg" "${resources}/themes/*.qss")
qt_add_resources(cyclesight_gui window PREFIX / BASE "${resources}" FILES ${windowResources})

# The program holds its own manual, so that Help works wherever it is built or installed.
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*.png")
qt_add_resources(cyclesight_gui manual PREFIX /manual BASE "${PROJECT_SOURCE_DIR}/docs" FILES ${manual})
