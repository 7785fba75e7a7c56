cyclesight_library(cyclesight_console USES qt
    SOURCES
        console_line.cpp console_reader.cpp csv_report_parser.cpp json_report_parser.cpp report_player.cpp
        running_totals.cpp stage_parser.cpp table_parser.cpp
    LINKS cyclesight_store Qt6::Core)
target_link_libraries(cyclesight_console PRIVATE ${CSV_LIBRARY})
