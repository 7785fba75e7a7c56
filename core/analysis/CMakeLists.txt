cyclesight_library(cyclesight_analysis USES qt
    SOURCES
        console.cpp counter_comparison.cpp coverage.cpp figure_text.cpp findings.cpp health.cpp histogram.cpp
        history.cpp range_totals.cpp shares.cpp table.cpp trend.cpp
    LINKS cyclesight_store Qt6::Core)
