cyclesight_tests(symbols_tests USES qt
    SUITES damaged_elf_test.cpp firmware_image_test.cpp memory_layout_test.cpp symbol_oracles_test.cpp
    SOURCES lookup_firmware.cpp
    LINKS cyclesight_symbols test_scratch_folder)
target_compile_definitions(symbols_tests PRIVATE PROBE_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/firmware_probe/include")
