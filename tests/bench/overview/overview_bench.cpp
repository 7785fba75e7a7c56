// The cost of one whole frame of a page, analysis included, against Qt Charts' own way to draw dense lines.
// Usage: overview_bench [PART_OF_A_TITLE]

#include "gui/synthetic_session.h"
#include "gui/widgets/appearance.h"
#include "gui/window/page_tabs.h"
#include "platform/process.h"
#include "support/line_series.h"
#include "support/measuring.h"

#include <QApplication>

using namespace cyclesight;
using namespace std::chrono_literals;

namespace {

constexpr int framesTimed = 30;

/// The median of `frame`'s processor times over all threads, in milliseconds. `prepare` is not timed.
double medianFrameTime(const std::function<void()> &prepare, const std::function<void()> &frame)
{
    std::vector<double> times;
    for (int count = 0; count < framesTimed; ++count) {
        prepare();
        times.push_back(bench::processorSeconds(frame) * 1000);
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

struct Load {
    const char *title;
    int counters = 8;
    std::chrono::seconds recorded = 240s;
    int linesEachFrame = 0; ///< With any, the Console is the page.
    bool newFigures = true; ///< Without, it is one of the frames in between, in which only the history moves on.
};

/// Each frame has a new snapshot and new figures, and paints the whole page; the window does that only 4 times a
/// second.
double timePage(const Load &load)
{
    std::vector<test::SyntheticSession::Counter> counters;
    for (int index = 0; index < load.counters; ++index) {
        const auto cycles = static_cast<record::Ticks>(600'000 / load.counters * (index % 8 + 1) / 8);
        counters.push_back({.name = "module" + std::to_string(index % 20) + "/counter" + std::to_string(index),
                            .cycles = cycles,
                            .noise = cycles / 3});
    }
    test::SyntheticSession board(counters);
    board.run(load.recorded);
    ViewState state;
    PageTabs tabs(state);
    tabs.resize(1280, 720);
    tabs.show();
    state.replaceSession(board.snapshot());
    if (load.linesEachFrame > 0) {
        emit tabs.findChild<Page *>("console")->showRequested();
    }
    const auto prepare = [&] {
        for (int line = 0; line < load.linesEachFrame; ++line) {
            board.add(record::Text{"speed 2987 rpm, current 1.42 A, line " + std::to_string(line) + "\n"});
        }
        board.run(100ms);
        state.setSession(board.snapshot());
    };
    return medianFrameTime(prepare, [&] {
        if (load.newFigures || state.figures()->table.rows.empty()) {
            state.setFigures(std::make_shared<const Figures>(
                makeFigures(state.session(), state.scope(), std::nullopt, {}, state.wantedDetail())));
        } else {
            tabs.currentPage().refreshCharts();
        }
        queryThreads().waitForDone();
        QApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        if (load.newFigures) {
            tabs.update();
        }
        QApplication::processEvents();
    });
}

} // namespace

int main(int argc, char **argv)
{
    useOneHeapForAllThreads();
    const QApplication application(argc, argv);
    applyTheme(darkTheme());
    const double plain = bench::lineSeriesMilliseconds(false);
    bench::printFigure("QLineSeries::replace, 8 x 2,400 points", plain, "ms");
    bench::printFigure("  with 1 px pens, not antialiased", bench::lineSeriesMilliseconds(true), "ms");
    for (const Load &load : {Load{"Overview frame, 8 x 2,400 reports"},
                             Load{"Overview frame, 1,000 counters, 20 million spans", 1000, 200s},
                             Load{"History frame, 1,000 counters", 1000, 200s, 0, false},
                             Load{"Overview frame, 10,000 counters, 20 million spans", 10'000, 20s},
                             Load{"History frame, 10,000 counters", 10'000, 20s, 0, false},
                             Load{"Console frame, 30 lines per second", 8, 1s, 3},
                             Load{"Console frame, 3,000 lines per second", 8, 1s, 300}}) {
        if (!QString(load.title).contains(QApplication::arguments().value(1))) {
            continue;
        }
        const double time = timePage(load);
        bench::printFigure(load.title, time, "ms");
        bench::printFigure("  over QLineSeries::replace", time / plain, "x",
                           load.counters > 1000 ? "at most 1" : "at most 0.5");
    }
    bench::printFigure("Peak memory", bench::peakMebibytes(), "MiB", "under 300");
}
