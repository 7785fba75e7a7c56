cyclesight_library(cyclesight_writers USES qt LINKS cyclesight_text)
target_link_libraries(cyclesight_writers PRIVATE ${CSV_LIBRARY})
cyclesight_link_rapidjson(cyclesight_writers)
target_link_libraries(cyclesight_writers PUBLIC cyclesight_config) # SHIM(text)
