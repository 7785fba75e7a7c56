#include "charts/sample_session.h"
#include "report/html_report.h"
#include "support/browser.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"

using namespace cyclesight;

/// What a reader can do with a report. Its content policy is in force, so the script runs only if its hash is right.
class ReportScriptTest : public QObject {
    Q_OBJECT

    static constexpr auto history = "#charts [aria-label=History] [data-readouts]";

    static QByteArray pageOfTimes()
    {
        std::vector<std::vector<report::Cell>> rows;
        for (const char *figure :
             {"~950 µs", "–", "1.20 ms", "1,200 s", "0 µs", "88 ns", "2.00 s", "10.5 ms", "3 ms"}) {
            rows.push_back({{QString("name %1").arg(12 - rows.size())}, {.text = figure, .note = "1–9999 s"}});
        }
        const report::Html table = report::table({{"Name", report::Column::Kind::Name}, {"Time"}}, rows);
        return report::page({"times", {}, {{"times", "Times", {table}}}});
    }

    double number(const QString &expression) { return m_browser.evaluate(expression).toDouble(); }
    QString readout() { return m_browser.texts("#readout").join(' '); }
    qsizetype shapesOfHistory() { return m_browser.texts(history + QString(" svg g > *")).size(); }

    const QStringList m_names{"control", "it's <img src=x onerror=alert(1)> &amp;", "filter"};
    test::Browser m_browser;
    QByteArray m_report;

private slots:
    void initTestCase() { m_report = htmlReport(test::sampleSession(m_names)); }

    void init()
    {
        m_browser.call("Emulation.setScriptExecutionDisabled", {{"value", false}});
        m_browser.setScreen({1280, 900});
        m_browser.setMedia("screen", "light");
    }

    void tablesSortByValueAndFilter()
    {
        m_browser.openPage(pageOfTimes());
        const auto order = [&] { return m_browser.texts("td.name").join(' ').remove("name "); };
        m_browser.click("th.figure button");
        QCOMPARE(order(), "9 6 5 4 10 12 7 8 11");
        m_browser.click("th.figure button");
        QCOMPARE(order(), "8 7 12 10 4 5 6 9 11");
        m_browser.click("th.name button");
        QCOMPARE(order(), "4 5 6 7 8 9 10 11 12");
        m_browser.click("input");
        m_browser.type("NAME 1");
        QCOMPARE(order(), "10 11 12");
        m_browser.setMedia("print", "light");
        QCOMPARE(m_browser.texts("td.name").size(), 9);
    }

    void chartsGiveTheirValuesAndHideSeries()
    {
        m_browser.openPage(m_report);
        m_browser.hover("#charts [aria-label='Mean time'] [data-readouts]", {0.5, 0.34});
        QVERIFY2(readout().contains("control") && readout().contains("3.01 ms"), qPrintable(readout()));
        m_browser.hover(history);
        QVERIFY2(readout().contains("control") && readout().contains(m_names[1]), qPrintable(readout()));
        QCOMPARE(number("document.images.length"), 0);

        const qsizetype all = shapesOfHistory();
        m_browser.click("#charts .series[aria-label=control]");
        QVERIFY(shapesOfHistory() < all);
        m_browser.hover(history);
        QVERIFY(!readout().contains("control") && readout().contains(m_names[1]));
        m_browser.click("#charts .series[aria-label=control]");
        QCOMPARE(shapesOfHistory(), all);
        m_browser.hover("h1");
        QCOMPARE(readout(), "");
    }

    void theFlameGraphZoomsAndSearches()
    {
        m_browser.openPage(htmlReport(test::SimulatedKernel({}).session()));
        m_browser.evaluate("[...document.querySelectorAll('.frame')].find(frame => frame.firstChild.textContent == "
                           "'dot').id = 'dot'");
        const auto part = [&] { return number("dot.offsetWidth / dot.parentNode.offsetWidth"); };
        const double before = part();
        QVERIFY(before > 0 && before < 0.5);
        m_browser.hover("#dot");
        QVERIFY(readout().startsWith("dot") && readout().contains("calls"));
        m_browser.click("#dot");
        QCOMPARE(part(), 1);
        m_browser.click(".frame");
        QCOMPARE(part(), before);

        m_browser.click(".flame input");
        m_browser.type("DOT");
        QStringList found = m_browser.texts(".frame:not(.faded) span");
        QVERIFY(m_browser.texts("output").at(0).startsWith(QString("Matches: %1, ").arg(found.size())));
        found.removeDuplicates();
        QCOMPARE(found, QStringList("dot"));
    }

    void isReadableOnAPhoneInTheDark()
    {
        m_browser.setScreen({390, 800});
        m_browser.setMedia("screen", "dark");
        m_browser.openPage(m_report);
        QCOMPARE(number("document.documentElement.scrollWidth"), 390);
        QCOMPARE(m_browser.evaluate("getComputedStyle(document.documentElement).backgroundColor"), "rgb(15, 18, 24)");
        QCOMPARE(m_browser.texts(".light svg").size(), 0);
        const double smallest = number(R"(Math.min(...[...document.querySelectorAll('.narrow .dark text')].map(
            text => text.getAttribute('font-size') * text.getScreenCTM().a)))");
        QVERIFY2(smallest > 9.5 && smallest < 13, QByteArray::number(smallest));

        QVERIFY(number("document.querySelector('#counters .table').scrollLeft = 300") > 0);
        QVERIFY(number("document.querySelector('#counters .table').scrollLeft") > 0);
        QCOMPARE(number("document.querySelector('#counters td.name').getBoundingClientRect().left"), 13);
        m_browser.tap(history);
        QVERIFY(readout().contains("control"));
        QVERIFY(number("document.getElementById('readout').getBoundingClientRect().right") <= 390);
    }

    void isCompleteWithoutScriptAndInPrint()
    {
        constexpr auto everything = "h2, td, svg text, .frame";
        m_browser.openPage(m_report);
        const QStringList withScript = m_browser.texts(everything);
        m_browser.setMedia("print", "dark");
        QCOMPARE(m_browser.texts(everything), withScript);
        QCOMPARE(m_browser.texts(".dark svg").size(), 0);

        m_browser.setMedia("screen", "light");
        m_browser.call("Emulation.setScriptExecutionDisabled", {{"value", true}});
        m_browser.openPage(m_report);
        QCOMPARE(m_browser.texts(everything), withScript);
        QCOMPARE(m_browser.texts("input, .series").size(), 0);
    }

    void theScriptIsTheSameInEveryReport()
    {
        const auto scriptOf = [](const QByteArray &page) { return page.mid(page.indexOf("<script>")); };
        QCOMPARE(scriptOf(m_report), scriptOf(pageOfTimes()));
        QVERIFY(m_report.contains("script-src 'sha256-") && !m_report.contains("connect-src"));
    }
};

CYCLESIGHT_SUITE(ReportScriptTest);
#include "report_script_test.moc"
