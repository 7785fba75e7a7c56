pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)

cyclesight_library(cyclesight_text USES qt LINKS cyclesight_analysis Qt6::Core)
target_link_libraries(cyclesight_text PRIVATE PkgConfig::Toml)
