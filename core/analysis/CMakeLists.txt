cyclesight_library(cyclesight_analysis USES qt
    SOURCES
        console.cpp counter_comparison.cpp coverage.cpp figure_text.cpp findings.cpp health.cpp histogram.cpp
        history.cpp nearest_name.cpp range_totals.cpp shares.cpp table.cpp trend.cpp
        call_tree.cpp load.cpp sequences.cpp system.cpp
        size/size_findings.cpp size/usage.cpp
    LINKS cyclesight_store Qt6::Core)

target_sources(cyclesight_analysis PRIVATE
    timeline/explanation.cpp timeline/inspection.cpp timeline/line_marks.cpp timeline/rhythm.cpp
    timeline/session_outline.cpp timeline/span_breakdown.cpp timeline/span_search.cpp timeline/start_log.cpp
    timeline/timeline_frame.cpp timeline/timeline_tracks.cpp timeline/worst_moments.cpp)
