pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)

cyclesight_library(cyclesight_config USES qt LINKS cyclesight_text)
target_link_libraries(cyclesight_config PRIVATE PkgConfig::Toml)
