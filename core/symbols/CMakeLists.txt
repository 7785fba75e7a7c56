find_package(Boost REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
# Debian 12's libdwarf has no pkg-config file. Later releases put their major version in the name of the folder.
find_path(DWARF_INCLUDE_DIR libdwarf.h PATH_SUFFIXES libdwarf libdwarf-2 libdwarf-0 REQUIRED)
find_library(DWARF_LIBRARY dwarf REQUIRED)
find_library(IBERTY_LIBRARY iberty REQUIRED)

cyclesight_library(cyclesight_symbols USES standard LINKS cyclesight_model)
target_include_directories(cyclesight_symbols SYSTEM PRIVATE "${DWARF_INCLUDE_DIR}")
target_link_libraries(cyclesight_symbols PRIVATE ${DWARF_LIBRARY} ${IBERTY_LIBRARY} Boost::headers ZLIB::ZLIB PkgConfig::zstd)
cyclesight_link_rapidjson(cyclesight_symbols)
