// A timeline frame and a history frame at every zoom, query and painting together, on sessions of the real probe.
// Usage: timeline_bench [MILLIONS_OF_SPANS COUNTERS]   Without arguments, it measures four sessions.

#include "analysis/moments/worst_moments.h"
#include "analysis/timeline/session_outline.h"
#include "charts/widgets/chart_widget.h"
#include "gui/timeline/timeline_view.h"
#include "gui/widgets/appearance.h"
#include "gui/widgets/chart_panel.h"
#include "support/line_series.h"
#include "support/measuring.h"
#include "support/workload.h"

#include <QApplication>
#include <QTemporaryDir>

#include <random>

using namespace cyclesight;

namespace {

constexpr QSize frameSize(1200, 400);

/// Views from the whole session down to ten cycles, as a wheel steps through them, at one place after another.
std::vector<TimeRange> viewsWhileZooming(const Session &session)
{
    constexpr int places = 10;
    std::minstd_rand random;
    std::vector<TimeRange> views;
    for (int place = 0; place < places; ++place) {
        const double part = std::uniform_real_distribution()(random);
        for (Seconds length = session.extent().to; length > session.rate().seconds({10}); length /= 1.5) {
            const Seconds from = (session.extent().to - length) * part;
            views.push_back({from, from + length});
        }
    }
    return views;
}

/// The same zooms, each at a place of its own, so that little is in the cache.
std::vector<TimeRange> viewsWhileJumping(const Session &session)
{
    std::minstd_rand random;
    std::vector<TimeRange> views = viewsWhileZooming(session);
    for (TimeRange &view : views) {
        const Seconds from = (session.extent().to - view.length()) * std::uniform_real_distribution()(random);
        view = {from, from + view.length()};
    }
    return views;
}

double milliseconds95(const std::vector<TimeRange> &views, const std::function<void(TimeRange)> &frame)
{
    std::vector<double> times;
    times.reserve(views.size());
    for (const TimeRange view : views) {
        times.push_back(bench::processorSeconds([&] { frame(view); }) * 1000);
    }
    std::ranges::sort(times);
    return times[times.size() * 95 / 100];
}

void measureFrames(const bench::Workload &workload)
{
    const QTemporaryDir folder;
    const std::filesystem::path file = folder.filePath("night.cys").toStdString();
    bench::recordWorkload(workload, file);
    bench::printFigure("Spans in the session", static_cast<double>(workload.spans) / 1e6, "million");
    bench::printFigure("Counters", workload.counters, "");

    const double plain = bench::lineSeriesMilliseconds(false);
    const double thin = bench::lineSeriesMilliseconds(true);
    bench::printFigure("QLineSeries::replace, 8 x 2,400 points", plain, "ms");
    bench::printFigure("  with 1 px pens, not antialiased", thin, "ms");

    ViewState state;
    TimelineView timeline(state);
    ChartWidget history;
    timeline.resize(frameSize);
    history.resize(frameSize);
    const auto timelineFrame = [&](TimeRange view) {
        state.holdView(view);
        timeline.setFrame(makeTimelineFrame(state.session(), view, timeline.columns()));
        timeline.repaint();
    };
    const std::vector<CounterId> counters = historyCounters(makeTable(openSession(file)));
    const auto historyFrame = [&](TimeRange view) {
        const Session &session = state.session();
        history.setDescription(describeHistory(session, makeHistory(session, counters, view, chartColumns(history))));
        history.repaint();
    };
    const auto measure = [&](const std::string &what, QWidget &widget, const std::function<void(TimeRange)> &frame) {
        widget.show();
        QApplication::processEvents();
        for (const bool jumping : {false, true}) {
            state.replaceSession(openSession(file));
            const double time =
                milliseconds95((jumping ? viewsWhileJumping : viewsWhileZooming)(state.session()), frame);
            bench::printFigure(what + (jumping ? ", jumping" : ", zooming") + ", 95th percentile", time, "ms");
            bench::printFigure("  over QLineSeries::replace", time / plain, "x",
                               workload.counters > 1000 ? "at most 1" : "at most 0.5");
            bench::printFigure("  over that with 1 px pens", time / thin, "x");
        }
        widget.hide();
    };
    measure("Timeline frame", timeline, timelineFrame);
    measure("History frame", history, historyFrame);

    const Session session = openSession(file);
    bench::printFigure("Overview strip, from a cold cache",
                       bench::processorSeconds([&] { outlineSession(session, 800); }) * 1000, "ms");
    bench::printFigure("Worst moments, explained",
                       bench::processorSeconds([&] { findWorstMoments(session, {}); }) * 1000, "ms");
}

} // namespace

int main(int argc, char **argv)
{
    const QApplication application(argc, argv);
    applyTheme(darkTheme());
    if (const QStringList words = QApplication::arguments(); words.size() == 3) {
        measureFrames({words[1].toULongLong() * 1'000'000, words[2].toInt()});
    } else {
        for (const bench::Workload &workload :
             {bench::Workload{100'000'000, 32}, {2'000'000, 1000}, {20'000'000, 1000}, {20'000'000, 10'000}}) {
            measureFrames(workload);
        }
    }
    bench::printFigure("Peak memory", bench::peakMebibytes(), "MiB", "under 300");
}
