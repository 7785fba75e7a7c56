cyclesight_library(cyclesight_charts USES widgets
    SOURCES
        axis_scale.cpp
        bar_plot.cpp
        budget_lines.cpp
        chart_axis.cpp
        chart_choice.cpp
        chart_description.cpp
        chart_export.cpp
        chart_scene.cpp
        chart_text.cpp
        chart_widget.cpp
        chart_widget_input.cpp
        describe.cpp
        describe_changes.cpp
        figure_painting.cpp
        histogram_plot.cpp
        legend.cpp
        pie_plot.cpp
        plot.cpp
        range_plot.cpp
        readout.cpp
        row_plot.cpp
        save_chart_dialog.cpp
        theme.cpp
        time_plot.cpp
        trace_painting.cpp
        whole_file.cpp
    LINKS cyclesight_analysis cyclesight_judgement Qt6::Widgets)
target_link_libraries(cyclesight_charts PRIVATE Qt6::Charts Qt6::Svg)

target_sources(cyclesight_charts PRIVATE
    describe_flame.cpp describe_system.cpp flame_plot.cpp flame_widget.cpp time_plot_stack.cpp waterfall_plot.cpp)
target_sources(cyclesight_charts PRIVATE describe_size.cpp squarify.cpp treemap_plot.cpp)
