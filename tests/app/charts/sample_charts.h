#pragma once

#include "charts/model/chart_description.h"

#include <QStringList>

/// A chart of each kind, with a counter for each name. The counter at index n takes about 10 µs times n + 1.
namespace cyclesight::test {

/// From 0 to 10 s, with a point every 20 ms. The first counter has one spike, whose maximum is 100 µs, at 5 s.
ChartDescription sampleHistory(const QStringList &names);
ChartDescription samplePie(const QStringList &names);
ChartDescription sampleBars(const QStringList &names);
ChartDescription sampleRange(const QStringList &names);
ChartDescription sampleHistogram(const QStringList &names);
std::vector<ChartDescription> sampleCharts(const QStringList &names);

} // namespace cyclesight::test
