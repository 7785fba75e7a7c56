cyclesight_library(cyclesight_gui USES widgets
    SOURCES
        compare/compare_page.cpp
        compare/compared_side.cpp
        console/console_page.cpp
        console/console_view.cpp
        flame/call_rows.cpp
        flame/flame_page.cpp
        overview/breakdown_panel.cpp
        overview/budget_dialog.cpp
        overview/counter_cells.cpp
        overview/counter_delegate.cpp
        overview/counter_header.cpp
        overview/counter_model.cpp
        overview/counter_view.cpp
        overview/distribution_panel.cpp
        overview/findings_panel.cpp
        overview/headline_cards.cpp
        overview/history_panel.cpp
        overview/overview_page.cpp
        overview/table_panel.cpp
        run_window.cpp
        stages/stages_page.cpp
        start/connection_fields.cpp
        start/recent_files.cpp
        start/sessions_panel.cpp
        start/snippet_panel.cpp
        start/start_page.cpp
        state/figures.cpp
        state/page.cpp
        state/query.cpp
        state/view_state.cpp
        system/load_panel.cpp
        system/strip_charts.cpp
        system/system_page.cpp
        widgets/chart_panel.cpp
        widgets/controls.cpp
        widgets/counter_text.cpp
        widgets/figure_row_painting.cpp
        widgets/figure_table.cpp
        widgets/file_dialogs.cpp
        widgets/look.cpp
        widgets/note_list.cpp
        widgets/panel.cpp
        widgets/plain_text.cpp
        widgets/surface.cpp
        window/banner.cpp
        window/export_menu.cpp
        window/file_opener.cpp
        window/main_window.cpp
        window/page_tabs.cpp
        window/pages.cpp
        window/range_chip.cpp
        window/replay.cpp
        window/replay_bar.cpp
        window/session_menu.cpp
        window/status_line.cpp
        window/toolbar.cpp
        window/trace_exports.cpp
        window/workspace.cpp
    LINKS cyclesight_analysis cyclesight_capture cyclesight_charts cyclesight_formats cyclesight_report Qt6::Widgets)
target_link_libraries(cyclesight_gui PRIVATE Qt6::Svg)

set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB windowResources CONFIGURE_DEPENDS "${resources}/icons/*.svg" "${resources}/themes/*.qss")
qt_add_resources(cyclesight_gui window PREFIX / BASE "${resources}" FILES ${windowResources})
