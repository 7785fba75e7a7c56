pkg_check_modules(elfutils REQUIRED IMPORTED_TARGET libdw libelf)

cyclesight_library(cyclesight_elf USES qt
    SOURCES elf_footprint.cpp elf_sections.cpp elf_symbols.cpp firmware_file.cpp source_files.cpp
    LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_elf PRIVATE PkgConfig::elfutils)
