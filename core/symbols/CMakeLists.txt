pkg_check_modules(elfutils REQUIRED IMPORTED_TARGET libdw libelf)
find_package(Boost REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

cyclesight_library(cyclesight_symbols USES qt LINKS cyclesight_model Qt6::Core)
target_link_libraries(cyclesight_symbols PRIVATE PkgConfig::elfutils Boost::headers ZLIB::ZLIB PkgConfig::zstd)
cyclesight_link_rapidjson(cyclesight_symbols)
