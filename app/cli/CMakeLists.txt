find_package(CLI11 REQUIRED)

cyclesight_library(cyclesight_cli USES widgets
    SOURCES
        application.cpp
        check_command.cpp
        command_line.cpp
        compare_command.cpp
        compare_counters.cpp
        compare_runs.cpp
        console_command.cpp
        counter_lines.cpp
        dictionary_command.cpp
        export_command.cpp
        grammar.cpp
        help_text.cpp
        input.cpp
        listen.cpp
        options.cpp
        output_check.cpp
        parser.cpp
        ports_command.cpp
        process_posix.cpp
        record_command.cpp
        serve_command.cpp
        size_command.cpp
        stats_command.cpp
        terminal.cpp
        text_table.cpp
        window_command.cpp
    LINKS cyclesight_capture cyclesight_elf cyclesight_formats cyclesight_gui cyclesight_report cyclesight_serve Qt6::Widgets)
target_link_libraries(cyclesight_cli PRIVATE CLI11::CLI11)
target_compile_definitions(cyclesight_cli PRIVATE CYCLESIGHT_VERSION="${PROJECT_VERSION}")

add_executable(fill-reference fill_reference.cpp)
target_link_libraries(fill-reference PRIVATE cyclesight_cli)
target_include_directories(fill-reference SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
target_compile_definitions(fill-reference PRIVATE CYCLESIGHT_VERSION="${PROJECT_VERSION}")
cyclesight_sanitize(fill-reference)
set_target_properties(fill-reference PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
