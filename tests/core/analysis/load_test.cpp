#include "analysis/stats/table.h"
#include "analysis/system/load.h"
#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "text/system_text.h"

using namespace cyclesight;
using namespace cyclesight::test;

class LoadTest : public QObject {
    Q_OBJECT

    using Call = SimulatedKernel::Call;
    using TicksOf = std::function<record::Ticks(const Call &)>;

    /// The largest difference, over the columns, from the calls' times spread over the calls themselves.
    static double worstError(const Load &load, const QString &name, const SimulatedKernel &kernel, const TicksOf &ticks,
                             bool inverted = false)
    {
        const auto series = std::ranges::find(load.series, name, loadSeriesName);
        if (series == load.series.end() || load.columns.size() < 8) {
            return 1;
        }
        double worst = 0;
        for (std::size_t index = 1; index + 1 < load.columns.size(); ++index) {
            const TimeRange column = load.columns[index];
            double share = 0;
            for (const Call &call : kernel.calls()) {
                if (const Seconds inside = column.clippedTo({call.start(), call.end()}).length(); inside > Seconds{}) {
                    share += static_cast<double>(ticks(call)) / static_cast<double>(call.span.elapsed) * inside /
                             column.length();
                }
            }
            worst = std::max(worst, std::abs(series->shares[index] - (inverted ? 1 - share : share)));
        }
        return worst;
    }

    static TicksOf netOf(const std::string &name)
    {
        return [name](const Call &call) { return call.name == name ? call.span.net : 0; };
    }

private slots:
    void followsEachContextWithoutAnySpan()
    {
        const SimulatedKernel kernel({.length = Seconds(30), .shareOfSpansSent = 0});
        const Session session = kernel.session();
        const Load load = makeLoad(session, LoadBy::Context, session.extent(), 20);
        QVERIFY(load.idleKnown);
        QCOMPARE(load.series.size(), 5U);
        for (const std::string name : {"control", "network", "storage", "uart_irq", "tick_irq"}) {
            QVERIFY2(worstError(load, name.c_str(), kernel, netOf(name)) < 0.01, name.c_str());
        }
    }

    void addsUpToTheTable()
    {
        const Session session = SimulatedKernel({.seed = 2, .length = Seconds(30)}).session();
        const Table table = makeTable(session);
        const Load load = makeLoad(session, LoadBy::Counter, session.extent(), 100, 4);
        QCOMPARE(load.series.size(), 5U);
        QCOMPARE(loadSeriesName(load.series.back()), "other");
        double all = 0;
        for (const LoadSeries &series : load.series) {
            double share = 0;
            for (std::size_t index = 0; index < load.columns.size(); ++index) {
                share += series.shares[index] * load.columns[index].length() / table.observed;
            }
            all += share;
            if (series.counter != noCounter) {
                QCOMPARE(share, table.find(series.counter)->share.orZero());
            }
        }
        QCOMPARE(all, table.measuredShare.orZero());
    }

    void showsDetailFromSpansWhenZoomedIn()
    {
        const SimulatedKernel kernel({.seed = 3});
        const Load load = makeLoad(kernel.session(), LoadBy::Context, {Seconds(2), Seconds(2.5)}, 100);
        QVERIFY(worstError(load, "storage", kernel, netOf("storage")) < 0.1);
        QVERIFY(std::ranges::max(std::ranges::find(load.series, "storage", loadSeriesName)->shares) > 0.9);
    }

    void showsTheMainLoopWithoutTasks()
    {
        const SimulatedKernel kernel({.seed = 4, .length = Seconds(30), .tasks = false});
        const Session session = kernel.session();
        const Load load = makeLoad(session, LoadBy::Context, session.extent(), 20);
        QVERIFY(!load.idleKnown);
        const auto inMainLoop = [](const Call &call) { return call.stack.front() == "main loop" ? call.span.self : 0; };
        QVERIFY(worstError(load, "main loop", kernel, inMainLoop) < 0.01);
    }

    void tellsCoresApartThatRunTheSameCode()
    {
        for (const bool tasks : {true, false}) {
            const SimulatedKernel kernel({.length = Seconds(30), .cores = 2, .tasks = tasks, .shareOfSpansSent = 0});
            const Session session = kernel.session();
            const Load load = makeLoad(session, LoadBy::Core, session.extent(), 20);
            QCOMPARE(load.series.size(), 2U);
            for (const int core : {0, 1}) {
                const auto ticks = [&](const Call &call) {
                    return call.core != core ? 0 : !tasks ? call.span.self : call.name == "IDLE" ? call.span.net : 0;
                };
                QVERIFY(worstError(load, QString("core %1").arg(core), kernel, ticks, tasks) < 0.01);
            }
        }
    }

    void aSteadyLoadIsLevelAtAnyZoom()
    {
        RecordScript script;
        script.sendsSpans = false;
        for (int round = 0; round < 60'000; ++round) {
            script.call("work", 90'000);
            script.wait(210'000);
            script.report();
        }
        const Session session = sessionOf(script);
        for (const double length : {10.0, 100.0, 1000.0, 17'000.0}) {
            const Load load = makeLoad(session, LoadBy::Counter, {Seconds(500), Seconds(500 + length)}, 200);
            const auto [least, most] = std::ranges::minmax(load.series.at(0).shares);
            QVERIFY2(least > 0.297 && most < 0.303,
                     qPrintable(QString("%1 to %2 in %3 s").arg(least).arg(most).arg(length)));
        }
    }

    void anEmptySessionHasNoColumns() { QVERIFY(makeLoad({}, LoadBy::Context, {}, 100).columns.empty()); }
};

CYCLESIGHT_SUITE(LoadTest);
#include "load_test.moc"
