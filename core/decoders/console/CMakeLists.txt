cyclesight_library(cyclesight_console USES qt
    LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_console PRIVATE ${CSV_LIBRARY})
