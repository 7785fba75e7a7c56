cyclesight_library(test_suite USES qt SOURCES suite.cpp LINKS Qt6::Test)
target_compile_definitions(test_suite PUBLIC
    CYCLESIGHT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
    CYCLESIGHT_BINARY_DIR="${PROJECT_BINARY_DIR}")

cyclesight_library(test_main_qt USES qt SOURCES console_main.cpp LINKS test_suite)
cyclesight_library(test_main_widgets USES widgets SOURCES widgets_main.cpp LINKS test_suite Qt6::Widgets)

cyclesight_library(test_pseudo_terminal USES qt SOURCES pseudo_terminal.cpp LINKS test_suite)
cyclesight_library(test_program USES qt SOURCES program.cpp LINKS test_suite)
cyclesight_library(test_record_script USES standard SOURCES record_script.cpp LINKS cyclesight_store)
