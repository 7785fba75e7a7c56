pkg_check_modules(RapidJSON REQUIRED IMPORTED_TARGET RapidJSON)
find_library(CSV_LIBRARY csv REQUIRED)

cyclesight_library(cyclesight_formats USES qt
    SOURCES
        csv_cells.cpp
        fields.cpp
        folded_stacks.cpp
        json_writer.cpp
        output_file.cpp
        slice_nesting.cpp
        table_csv.cpp
        table_json.cpp
        trace_export.cpp
    LINKS cyclesight_analysis Qt6::Core)
target_link_libraries(cyclesight_formats PRIVATE PkgConfig::RapidJSON ${CSV_LIBRARY})
