#include "charts/describe/flame_charts.h"
#include "charts/describe/named_charts.h"
#include "charts/describe/system_charts.h"
#include "charts/plots/chart_export.h"
#include "charts/widgets/flame_widget.h"
#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"

#include <QRegularExpression>

using namespace cyclesight;
using namespace cyclesight::test;

class BreakdownChartsTest : public QObject {
    Q_OBJECT

    /// outer 100 µs of its own, around left 300 and right 600.
    static CallTree smallTree(const std::string &right = "right")
    {
        RecordScript script;
        script.call("outer", 100, [&] {
            script.call("left", 300);
            script.call(right, 600);
        });
        script.wait(1000);
        script.report();
        const Session session = sessionOf(script);
        return makeCallTree(session, {}, makeTable(session));
    }

    static QStringList layoutOf(const ChartDescription &chart)
    {
        QStringList frames;
        for (const FlameChart::Frame &frame : std::get<FlameChart>(chart.content).frames) {
            frames.append(QString("%1 %2 %3+%4%5")
                              .arg(frame.depth)
                              .arg(frame.counterLabel.name)
                              .arg(frame.start)
                              .arg(frame.width)
                              .arg(frame.faded ? " faded" : ""));
        }
        return frames;
    }

private slots:
    void framesLieUnderTheirCallers()
    {
        QCOMPARE(layoutOf(describeFlame(smallTree())), QStringList({"0 all measured 0+1", "1 main loop 0+1",
                                                                    "2 outer 0+1", "3 left 0+0.3", "3 right 0.3+0.6"}));
    }

    void aZoomedFrameFillsTheWidth()
    {
        const CallTree tree = smallTree();
        const std::uint64_t left = std::ranges::find(tree.nodes, "left", &CallNode::name)->key;
        QCOMPARE(layoutOf(describeFlame(tree, {}, {left})).mid(2), QStringList({"2 outer 0+1 faded", "3 left 0+1"}));
        QCOMPARE(layoutOf(describeFlame(tree, {}, {12345})), layoutOf(describeFlame(tree)));
    }

    void aSearchFadesTheRestAndSumsTheMatches()
    {
        const ChartDescription chart = describeFlame(smallTree(), {}, {.search = "RIG"});
        QCOMPARE(layoutOf(chart).mid(3), QStringList({"3 left 0+0.3 faded", "3 right 0.3+0.6"}));
        QCOMPARE(chart.caption, "1 match: 600 µs, 30 % of the CPU");
    }

    void aTintReplacesTheCountersColour()
    {
        ChartDescription chart = describeFlame(smallTree());
        std::get<FlameChart>(chart.content).frames.back().tint = {&Theme::good, 0.5};
        QCOMPARE(chartImage(chart, darkTheme(), {800, 300}).pixelColor(600, 165),
                 darkTheme().tinted(darkTheme().good, 0.5));
    }

    void namesStayTextInAnSvg()
    {
        const QByteArray svg = chartSvg(describeFlame(smallTree("<b>&\x01")), lightTheme(), {800, 300});
        QVERIFY(svg.contains("&lt;b&gt;&amp;"));
        QVERIFY(!svg.contains('\x01'));
    }

    void saysWhatALowPictureLeavesOut()
    {
        QVERIFY(chartSvg(describeFlame(smallTree()), lightTheme(), {800, 100}).contains("Deeper levels left out: 2."));
    }

    void hoveringReadsAFrame()
    {
        FlameWidget widget;
        widget.resize(800, 300);
        widget.setFlame(describeFlame(smallTree()), 0);
        QCOMPARE(widget.readoutAt({600, 165}),
                 "right\ntotal  600 µs  30 % of the CPU\nself  600 µs  30 % of the CPU\ncalls  1");
        QCOMPARE(widget.readoutAt({780, 165}), "");
    }

    void theLoadsLayersRestOnEachOther()
    {
        const Session session = SimulatedKernel({}).session();
        const ChartDescription chart = describeChart(ChartKind::Load, session, {}, 800);
        const std::vector<TimeChart::Series> &layers = std::get<TimeChart>(chart.content).series;
        QCOMPARE(layers.size(), 5U);
        for (std::size_t layer = 1; layer < layers.size(); ++layer) {
            QVERIFY(std::ranges::equal(layers[layer].points, layers[layer - 1].points, {}, &TimeChart::Point::min,
                                       &TimeChart::Point::max));
        }
        ChartWidget widget;
        widget.resize(800, 300);
        widget.setDescription(chart);
        QVERIFY(widget.readoutAt({400, 150}).contains(QRegularExpression(R"(together  \d+ %\n(.*\n)*control  \d+ %)")));
    }

    void theWaterfallMarksTheSlowestStage()
    {
        const ChartDescription chart = describeChart(ChartKind::Stages, SimulatedKernel({}).session(), {}, 800);
        const std::vector<WaterfallChart::Row> &rows = std::get<WaterfallChart>(chart.content).rows;
        QCOMPARE(rows.at(2).start, rows[0].length + rows[1].length);
        QCOMPARE(std::ranges::find_if(rows, &WaterfallChart::Row::slowest)->counterLabel.name, "erase");
        QCOMPARE(chartSvg(chart, lightTheme(), {800, 300}).count("▲ slowest"), 1);
    }
};

CYCLESIGHT_SUITE(BreakdownChartsTest);
#include "breakdown_charts_test.moc"
