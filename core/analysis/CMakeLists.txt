cyclesight_library(cyclesight_analysis USES qt
    SOURCES
        call_tree.cpp
        console.cpp
        counter_comparison.cpp
        coverage.cpp
        excerpt.cpp
        figure_text.cpp
        findings.cpp
        health.cpp
        histogram.cpp
        history.cpp
        load.cpp
        nearest_name.cpp
        range_totals.cpp
        sequences.cpp
        shares.cpp
        system.cpp
        table.cpp
        trend.cpp
        wall_clock.cpp
        warnings.cpp
        size/size_findings.cpp
        size/usage.cpp
        timeline/explanation.cpp
        timeline/inspection.cpp
        timeline/late_moments.cpp
        timeline/line_marks.cpp
        timeline/rhythm.cpp
        timeline/session_outline.cpp
        timeline/span_breakdown.cpp
        timeline/span_search.cpp
        timeline/start_log.cpp
        timeline/timeline_frame.cpp
        timeline/timeline_tracks.cpp
        timeline/worst_moments.cpp
    LINKS cyclesight_store Qt6::Core)

# Comparisons of runs, budgets and the gate.
find_package(Boost REQUIRED)
cyclesight_library(cyclesight_judgement USES qt
    SOURCES
        budgets/budget_check.cpp
        budgets/budgets.cpp
        budgets/limit_text.cpp
        budgets/table_budgets.cpp
        compare/call_changes.cpp
        compare/change_text.cpp
        compare/measured_run.cpp
        compare/noise.cpp
        compare/pooling.cpp
        compare/run_comparison.cpp
        compare/run_differences.cpp
        compare/verdict.cpp
        gate/checks.cpp
        gate/gate.cpp
        gate/size_checks.cpp
    LINKS cyclesight_analysis)
target_link_libraries(cyclesight_judgement PRIVATE Boost::headers)
