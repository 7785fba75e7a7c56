find_package(CLI11 REQUIRED)

cyclesight_library(cyclesight_cli USES widgets
    LINKS cyclesight_capture cyclesight_config cyclesight_gui cyclesight_report cyclesight_serve cyclesight_symbols
        cyclesight_writers Qt6::Widgets)
target_link_libraries(cyclesight_cli PRIVATE CLI11::CLI11)
target_compile_definitions(cyclesight_cli PRIVATE CYCLESIGHT_VERSION="${PROJECT_VERSION}")

# It fills in the manual page and the shells' completions.
if(UNIX)
    add_subdirectory(reference)
endif()
