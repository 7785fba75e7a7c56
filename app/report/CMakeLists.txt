cyclesight_library(cyclesight_report USES widgets
    LINKS cyclesight_charts)

find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
target_include_directories(cyclesight_report SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")

set(templates cards.html colours.css flame.html flame_frame.html live.js notes.html page.html paragraph.html
    pictures.html report.js style.css table.html table_row.html)
list(TRANSFORM templates PREPEND "${PROJECT_SOURCE_DIR}/resources/report/")
qt_add_resources(cyclesight_report report PREFIX "/" BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${templates})
