// A report of very many counters shows some of them, and must say which.
#include "report/comparison_report.h"
#include "report/html_report.h"
#include "store/write/session_builder.h"
#include "support/suite.h"

#include <QFile>
#include <QRegularExpression>
#include <QTemporaryDir>

using namespace cyclesight;

namespace {

/// The counter "cN" takes 1,000 + N cycles per call, so c0 has the smallest share. The first `missing` miss a budget.
Session sessionOfCounters(int counters, int missing)
{
    Records records{record::Frame{.first = true}, record::DeviceInfo{.clockHz = 100'000'000, .maxCounters = 2000}};
    for (int index = 0; index < counters; ++index) {
        records.emplace_back(record::Name{.key = static_cast<record::Key>(index), .text = "c" + std::to_string(index)});
    }
    records.emplace_back(record::Frame{.sentAt = 100'000'000});
    for (int index = 0; index < counters; ++index) {
        const auto elapsed = 1000 + static_cast<record::Ticks>(index);
        record::Report report{.key = static_cast<record::Key>(index)};
        report.calls = 1;
        report.sum = report.total = report.net = report.self = elapsed;
        report.min = report.max = report.recentMin = report.recentMax = elapsed;
        report.budget = index < missing ? 500 : 0;
        report.misses = index < missing ? 1 : 0;
        records.emplace_back(report);
    }
    SessionBuilder builder({}, "board");
    builder.add(records);
    return builder.finish();
}

QStringList namesInTable(const QString &html)
{
    static const QRegularExpression nameCell("<td class=.name[^>]*>(?:<i[^>]*></i>)?(c[0-9]+)</td>");
    QStringList names;
    for (const QRegularExpressionMatch &match : nameCell.globalMatch(html)) {
        names.append(match.captured(1));
    }
    return names;
}

} // namespace

class LargeReportTest : public QObject {
    Q_OBJECT

private slots:
    void aTableThatJustFitsHasNoNotice()
    {
        const QString html = htmlReport(sessionOfCounters(5, 0), {.maxRows = 5});
        QCOMPARE(namesInTable(html), QStringList({"c4", "c3", "c2", "c1", "c0"}));
        QVERIFY(!html.contains("This report shows"));
    }

    void missedBudgetsAreKeptBeforeLargerShares()
    {
        const QString html = htmlReport(sessionOfCounters(30, 2), {.maxRows = 5});
        QCOMPARE(namesInTable(html), QStringList({"c29", "c28", "c27", "c1", "c0"}));
        QVERIFY(html.contains("This report shows 5 of the 30 counters"));
        QVERIFY(html.contains("They include every counter that misses a budget or has a finding."));
        QVERIFY(html.contains("cyclesight export INPUT -o table.csv"));
    }

    void missedBudgetsThatDoNotFitAreCounted()
    {
        const QString html = htmlReport(sessionOfCounters(30, 8), {.maxRows = 5});
        QCOMPARE(namesInTable(html), QStringList({"c7", "c6", "c5", "c4", "c3"}));
        QVERIFY(html.contains("Counters that miss a budget or have a finding and are left out: 3."));
        QVERIFY(!html.contains("They include every"));
    }

    /// By this threshold c10 to c59 are bottlenecks, which is more than the section Findings lists.
    void everyFindingCounts()
    {
        const QString html = htmlReport(sessionOfCounters(60, 0), {.bottleneckShare = 1.0095e-5, .maxRows = 5});
        QVERIFY(html.contains("Counters that miss a budget or have a finding and are left out: 45."));
    }

    void theLiveReportHasTheUsualLimit()
    {
        const QString html = liveReport(sessionOfCounters(1005, 1), "board", {});
        QCOMPARE(namesInTable(html).size(), 1000);
        QCOMPARE(namesInTable(html).last(), "c0");
        QVERIFY(html.contains("This report shows 1,000 of the 1,005 counters"));
    }

    void aComparisonKeepsWhatChangedOrMissesABudget()
    {
        RunComparison comparison = compareRuns({measureRun("before", sessionOfCounters(1005, 0))},
                                               {measureRun("after", sessionOfCounters(1005, 0))});
        CounterChange &missing = comparison.counters.at(1004);
        CounterChange &faster = comparison.counters.at(1003);
        missing.after.value().misses = {1};
        faster.judgement.verdict = Verdict::Faster;
        const QTemporaryDir folder;
        saveComparisonReport(comparison, TimeUnit::Time, folder.filePath("comparison.html"));
        QFile file(folder.filePath("comparison.html"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        const QString html = file.readAll();
        QCOMPARE(namesInTable(html).mid(998),
                 QStringList({QString::fromStdString(faster.name), QString::fromStdString(missing.name)}));
        QVERIFY(html.contains("This report shows 1,000 of the 1,005 counters"));
        QVERIFY(html.contains("cyclesight compare BEFORE AFTER --format csv"));
    }
};

CYCLESIGHT_SUITE(LargeReportTest);
#include "large_report_test.moc"
