#include "sample_charts.h"

#include "text/figure_text.h"

namespace cyclesight::test {
namespace {

CounterLabel sampleLabel(const QStringList &names, int index)
{
    return {static_cast<CounterId>(index), names[index]};
}

double sampleMean(int index)
{
    return 10e-6 * (index + 1);
}

} // namespace

ChartDescription sampleHistory(const QStringList &names)
{
    TimeChart chart{.range = {Seconds(0), Seconds(10)}};
    for (int index = 0; index < names.size(); ++index) {
        TimeChart::Series series{sampleLabel(names, index)};
        const double mean = sampleMean(index);
        for (int step = 0; step <= 500; ++step) {
            const bool spike = index == 0 && step == 250;
            series.points.push_back({Seconds(step / 50.0), mean, mean - 2e-6, spike ? 100e-6 : mean + 2e-6});
        }
        chart.series.push_back(series);
    }
    return {.title = "History", .content = chart};
}

ChartDescription samplePie(const QStringList &names)
{
    PieChart chart;
    const double share = 0.5 / names.size();
    for (int index = 0; index < names.size(); ++index) {
        chart.slices.push_back({sampleLabel(names, index), share, shareText({share}), index == 0});
    }
    chart.slices.push_back(
        {.counterLabel = {noCounter, "unmeasured"}, .share = 0.5, .figure = "50 %", .remainder = true});
    return {.title = "Pie", .content = chart};
}

ChartDescription sampleBars(const QStringList &names)
{
    BarChart chart;
    for (int index = 0; index < names.size(); ++index) {
        chart.rows.push_back({sampleLabel(names, index), sampleMean(index), secondsText(Seconds(sampleMean(index)))});
    }
    return {.title = "Bars", .content = chart};
}

ChartDescription sampleRange(const QStringList &names)
{
    RangeChart chart;
    for (int index = 0; index < names.size(); ++index) {
        const Seconds mean(sampleMean(index));
        chart.rows.push_back({.counterLabel = sampleLabel(names, index),
                              .min = mean.count() / 2,
                              .mean = mean.count(),
                              .max = mean.count() * 2,
                              .minFigure = secondsText(mean / 2),
                              .meanFigure = secondsText(mean),
                              .maxFigure = secondsText(mean * 2),
                              .maxAt = Seconds(index + 1)});
    }
    return {.title = "Range", .content = chart};
}

ChartDescription sampleHistogram(const QStringList &names)
{
    HistogramChart chart{.edges = {10e-6, 20e-6, 30e-6, 40e-6}};
    for (int index = 0; index < names.size(); ++index) {
        chart.series.push_back({.counterLabel = sampleLabel(names, index),
                                .counts = {750000, 249999, 1},
                                .fractions = {0.75, 0.249999, 0.000001},
                                .marks = {{15e-6, "p50 15.0 µs"}, {28e-6, "p99 28.0 µs"}}});
    }
    return {.title = "Histogram", .content = chart};
}

std::vector<ChartDescription> sampleCharts(const QStringList &names)
{
    return {sampleHistory(names), samplePie(names), sampleBars(names), sampleRange(names), sampleHistogram(names)};
}

} // namespace cyclesight::test
