#include "analysis/findings/warnings.h"
#include "analysis/stats/health.h"
#include "analysis/stats/history.h"
#include "store/read/stream.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

class TrimmingTest : public QObject {
    Q_OBJECT

private slots:
    void theOldestSpansGoAndTheRestStays()
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("bounded.cys").toStdString();
        std::mt19937 random(9);
        RecordScript script;
        SessionBuilder builder(file, "");
        builder.limitSize(SessionBuilder::smallestSizeLimit);
        script.setBudget("loop", 50'000);
        script.runRandomly(random, 1000);
        script.call("loop", 10, [&] { script.call("dot", 900'000); });
        const Seconds spike = script.endOf(script.calls().back());
        std::uintmax_t largest = 0;
        for (int step = 0; step < 70; ++step) {
            script.runRandomly(random, 15'000);
            builder.add(script.take());
            builder.commit();
            largest = std::max(largest, std::filesystem::file_size(file));
        }
        builder.finish();
        QVERIFY2(largest <= SessionBuilder::smallestSizeLimit, qPrintable(QString::number(largest)));

        const Session session = openSession(file);
        const Seconds keptFrom = spansOf(session).oldestKept().firstEnd;
        QVERIFY(keptFrom > Seconds(100));
        const Table table = makeTable(session);
        const CounterRow &loop = table.rows.at(0);
        QVERIFY(table.exact);
        QCOMPARE(loop.total.orZero(), script.truth("loop").total);
        QCOMPARE(loop.maxAt, spike);
        QVERIFY(loop.p99.value.has_value());
        QVERIFY(makeWarnings(session, table).back().is<warning::SpansTrimmed>());

        const History history = makeHistory(session, {&loop.id, 1}, {{}, Seconds(20)}, 600);
        QCOMPARE(std::ranges::max(history.series[0].points, {}, &HistoryPoint::max).max, Cycles{900'010});
        const std::vector<Span> &kept = *session.streams().pinnedSpans;
        QVERIFY(std::ranges::any_of(kept, [](const Span &span) { return span.elapsed == Cycles{900'000}; }));
        QVERIFY(std::ranges::any_of(kept, [](const Span &span) { return span.missed; }));

        const TimeRange early{Seconds(10.1), Seconds(30.1)};
        const CounterRow part = makeTable(session, {early}).rows.at(0);
        QVERIFY(part.calls.estimated);
        QVERIFY(
            std::abs(static_cast<double>(part.calls.orZero()) / static_cast<double>(script.truth("loop", early).calls) -
                     1) < 0.01);
    }
};

CYCLESIGHT_SUITE(TrimmingTest);
#include "trimming_test.moc"
