#include "charts/sample_session.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "report/html_report.h"
#include "store/write/session_builder.h"
#include "support/browser.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QTemporaryDir>

#include <future>

using namespace cyclesight;

namespace {

constexpr auto pageSurvey = R"((() => {
    const all = selector => [...document.querySelectorAll(selector)];
    const texts = selector => all(selector).map(element => element.textContent);
    return {
        title: texts('h1'),
        headings: texts('h2'),
        summary: texts('.headline'),
        findings: texts('#findings h3'),
        sentence: texts('#comparison p'),
        worstMoments: texts('#worst-moments h3'),
        names: texts('#counters td.name'),
        firstRow: texts('#counters tbody tr:first-child td'),
        charts: texts('#charts svg > title'),
        comparisonCharts: texts('#comparison svg > title'),
        chartTexts: texts('svg text'),
        intruders: all('script:not(body > :last-child), img, iframe, object, b, [onerror], [onload], [src]').map(element => element.tagName),
        links: all('[href]').map(element => element.getAttribute('href')).filter(link => !/^(#|data:)/.test(link)),
        loaded: performance.getEntriesByType('resource').map(entry => entry.name),
        tooWide: all('html, .table, .card').filter(box => box.scrollWidth > box.clientWidth).map(box => box.className),
    };
})())";

} // namespace

class HtmlReportTest : public QObject {
    Q_OBJECT

    const QStringList m_names{"Queue<int>::push & \"x\"",
                              "\"><img src=x onerror=this.id=1>",
                              "</svg><script>document.title='x'</script>",
                              "{{title}} {{{style}}} %1 &amp;",
                              "电机/速度环",
                              QString(120, 'w')};
    const QString m_title = "</title><b>night</b>.cys";
    Session m_session;
    QByteArray m_html;
    QJsonObject m_page;

    QStringList seen(const QString &what) const { return m_page[what].toVariant().toStringList(); }

private slots:
    void initTestCase()
    {
        m_session = test::sampleSession(m_names);
        m_html = htmlReport(m_session, {.title = m_title, .compared = std::pair(CounterId{0}, CounterId{1})});
        m_page = test::inspectInBrowser(m_html, pageSurvey);
        QVERIFY(!m_page.isEmpty());
    }

    void hasEverySection()
    {
        QCOMPARE(seen("headings"), QStringList({"Summary", "Comparison", "Findings", "Worst moments", "Counters",
                                                "Periods", "Charts", "Calls"}));
        QCOMPARE(seen("charts"),
                 QStringList({"History", "Where the time goes", "Distribution", "Mean time", "Min, mean and max"}));
        QCOMPARE(seen("comparisonCharts"), QStringList({m_names[0], m_names[1], "Distribution"}));
    }

    void explainsTheMiss()
    {
        QCOMPARE(seen("worstMoments").value(0),
                 m_names[0] + " took 6.00 ms, usually 3.00 ms: it ran long in its own code.");
    }

    void showsTheScriptsFigures()
    {
        QCOMPARE(seen("summary"), QStringList({"40 %", "30 %", "6.00 ms", "1"}));
        const QStringList row = seen("firstRow");
        QCOMPARE(row.mid(1, 6), QStringList({"▲ 30 %", "400", "1.20 s", "1.20 s", "3.01 ms", "2.90 ms"}));
        QCOMPARE(row.mid(9, 2), QStringList({"6.00 ms", "1"}));
        QCOMPARE(seen("sentence"), QStringList(m_names[1] + " is 3.0× faster than " + m_names[0]));
    }

    void theBoundsAndTheProbesCostAreShown()
    {
        record::Report report{.calls = 1000, .sum = 150'000, .min = 70, .max = 900, .recentMin = 70, .recentMax = 900};
        report.buckets = {.counts = {0, 0, 0, 0, 0, 0, 300, 695, 0, 5}};
        SessionBuilder builder({}, "board");
        builder.add({record::Frame{.first = true, .sentAt = 1'000'000},
                     record::DeviceInfo{.clockHz = 1'000'000, .costPerSpan = 10}, record::Name{.text = "pid"}, report,
                     record::Health{.pollTime = 300'000, .pollTimeInCode = 20'000}});
        const QString html = htmlReport(builder.finish(), {});
        // The bucket reaches to 255 µs, but with this mean half of the calls cannot take over 230.
        QVERIFY(html.contains("<small>128–230 µs</small>"));
        QVERIFY(html.contains("The probe takes ~3.0 % of the CPU inside measured code"));
        QVERIFY(html.contains("Polling in idle time takes another ~28 %."));
    }

    void namesStayText()
    {
        QCOMPARE(seen("intruders"), QStringList());
        QCOMPARE(seen("title"), QStringList(m_title));
        for (const QString &name : m_names) {
            QVERIFY2(seen("names").contains(name), qPrintable(name));
        }
        QVERIFY(seen("chartTexts").contains(m_names[0]));
        QVERIFY(seen("findings").join(' ').contains(m_names[0]));
    }

    void needsNothingFromOutside()
    {
        QCOMPARE(seen("loaded"), QStringList());
        QCOMPARE(seen("links"), QStringList());
        QVERIFY(!m_html.contains("url(") && !m_html.contains("@import"));
        QVERIFY(m_html.contains("default-src 'none'"));
    }

    void longNamesFitThePage() { QCOMPARE(seen("tooWide"), QStringList()); }

    void isTheSameInEveryLocale()
    {
        const QByteArray plain = htmlReport(m_session);
        QLocale::setDefault(QLocale::German);
        const QByteArray german = htmlReport(m_session);
        QLocale::setDefault(QLocale::c());
        QVERIFY(german == plain);
    }

    void followsTheTimeRange()
    {
        const QByteArray html = htmlReport(m_session, {.scope = {TimeRange{Seconds(0), Seconds(1)}}});
        QVERIFY(html.contains("from 0:00.000 to 0:01.000") && html.contains("3.10 ms"));
        QVERIFY(!html.contains("6.00 ms") && !html.contains("Comparison"));
    }

    void theAnalysisRunsOnAnyThreadAndCanBeCancelled()
    {
        const report::Document draft = std::async(std::launch::async, [this] { return buildReport(m_session); }).get();
        QCOMPARE(report::page(draft), htmlReport(m_session));

        const std::stop_source stop;
        stop.request_stop();
        const CancellationScope scope(stop.get_token());
        QVERIFY_THROWS_EXCEPTION(Cancelled, buildReport(m_session));
    }

    void isWrittenOnAWorkerThreadWithProgress()
    {
        const QTemporaryDir folder;
        std::vector<double> fractions;
        auto saved = std::async(std::launch::async, [&] {
            const CancellationScope scope({}, [&](double fraction) { fractions.push_back(fraction); });
            saveHtmlReport(m_session, {}, folder.filePath("report.html"));
        });
        QVERIFY(QTest::qWaitFor([&] { return saved.wait_for(Seconds()) == std::future_status::ready; }, 120000));
        saved.get();
        QFile file(folder.filePath("report.html"));
        QVERIFY(file.open(QIODevice::ReadOnly) && file.readAll() == htmlReport(m_session));
        QVERIFY(fractions.size() > 10 && std::ranges::is_sorted(fractions) && fractions.back() == 1);
    }

    void cancellingWhileChartsAreDrawnWritesNothing()
    {
        const QTemporaryDir folder;
        const std::stop_source stop;
        const CancellationScope scope(stop.get_token(), [&stop](double fraction) {
            if (fraction > 0.9) {
                stop.request_stop();
            }
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveHtmlReport(m_session, {}, folder.filePath("report.html")));
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void anEmptySessionSaysSo() { QVERIFY(htmlReport(Session()).contains("The session holds no counters.")); }

    void reportsAFileThatCannotBeWritten()
    {
        const QTemporaryDir folder;
        QVERIFY_THROWS_EXCEPTION(InputError, saveHtmlReport(m_session, {}, folder.filePath("missing/report.html")));
    }
};

CYCLESIGHT_SUITE(HtmlReportTest);
#include "html_report_test.moc"
