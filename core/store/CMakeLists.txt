find_package(SQLite3 REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

cyclesight_library(cyclesight_store USES standard
    LINKS cyclesight_files cyclesight_model cyclesight_symbols
          SQLite::SQLite3 ZLIB::ZLIB PkgConfig::zstd Threads::Threads tsl::robin_map)
target_compile_definitions(cyclesight_store PRIVATE CYCLESIGHT_VERSION="${PROJECT_VERSION}")
cyclesight_optimise_whole(cyclesight_store)
target_link_libraries(cyclesight_store PUBLIC cyclesight_symbols)
