pkg_check_modules(Toml REQUIRED IMPORTED_TARGET tomlplusplus)
find_library(CSV_LIBRARY csv REQUIRED)

cyclesight_library(cyclesight_formats USES qt
    SOURCES
        budgets_toml.cpp csv_cells.cpp fields.cpp folded_stacks.cpp gate_reports.cpp json_writer.cpp output_file.cpp
        prometheus_text.cpp run_changes.cpp size_formats.cpp slice_nesting.cpp table_csv.cpp table_json.cpp
        trace_export.cpp trace_json.cpp trace_writer.cpp
    LINKS cyclesight_analysis cyclesight_judgement Qt6::Core)
target_link_libraries(cyclesight_formats PRIVATE PkgConfig::Toml ${CSV_LIBRARY})
cyclesight_link_rapidjson(cyclesight_formats)

add_subdirectory(console)
add_subdirectory(trace)
