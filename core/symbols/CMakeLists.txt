pkg_check_modules(elfutils REQUIRED IMPORTED_TARGET libdw libelf)

cyclesight_library(cyclesight_symbols USES qt LINKS cyclesight_model Qt6::Core)
target_link_libraries(cyclesight_symbols PRIVATE PkgConfig::elfutils)
cyclesight_link_rapidjson(cyclesight_symbols)
