pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

cyclesight_library(cyclesight_logs USES standard
    SOURCES dictionary_file.cpp log_dictionary.cpp log_format.cpp
    LINKS cyclesight_model)
target_link_libraries(cyclesight_logs PRIVATE PkgConfig::libelf)
cyclesight_link_rapidjson(cyclesight_logs)
