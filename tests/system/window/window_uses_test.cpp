#include "charts/widgets/chart_widget.h"
#include "gui/console/console_view.h"
#include "gui/synthetic_session.h"
#include "gui/widgets/note_list.h"
#include "support/emulated_board.h"
#include "support/program.h"
#include "support/suite.h"
#include "wired_board.h"

#include <QSlider>
#include <QTextDocumentFragment>

namespace cyclesight::test {

using namespace std::chrono_literals;

/// What an engineer does with the window, from the probe's bytes onwards.
class WindowUsesTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    static int callsOf(WindowDriver &driver, const QString &counter)
    {
        return driver.cell(counter, CounterModel::Calls).remove(',').toInt();
    }

    static Seconds newestPointOf(WindowDriver &driver, const QString &chart)
    {
        const auto &history = std::get<TimeChart>(driver.find<ChartWidget>(chart).description().content);
        return history.series.empty() || history.series[0].points.empty() ? Seconds{}
                                                                          : history.series[0].points.back().at;
    }

    /// The words of an HTML file, with one space between them.
    static QString wordsOf(const QString &file)
    {
        return QTextDocumentFragment::fromHtml(readText(file)).toPlainText().simplified();
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void firmwareInQemuReachesTheTable()
    {
        const EmulatedBoard board;
        WindowDriver driver;
        driver.type("port", board.port());
        driver.click("connect");
        EVENTUALLY(!driver.rowNames().filter("fir").isEmpty());
        const QString filter = driver.rowNames().filter("fir").front();
        const int before = callsOf(driver, filter);
        EVENTUALLY(callsOf(driver, filter) > before + 500);
        QVERIFY2(driver.cell(filter, CounterModel::Mean).endsWith("µs"),
                 qPrintable(driver.cell(filter, CounterModel::Mean)));
        QCOMPARE(driver.label("clock"), "25 MHz");
    }

    void theDemoStartsWithOneClick()
    {
        WindowDriver driver;
        driver.click("demo");
        EVENTUALLY(!driver.rowNames().filter("bubble").isEmpty());
        EVENTUALLY(newestPointOf(driver, "history") > 0s);
    }

    void watchesLiveChartsAndPausesThem()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY_EQUAL(driver.cell("bubble", CounterModel::Mean), "3.00 ms");
        const Seconds first = newestPointOf(driver, "history");
        EVENTUALLY(newestPointOf(driver, "history") > first + 500ms);

        driver.click("pause");
        const Session held = driver.state().session();
        EVENTUALLY(driver.window().workspace().capture().session.extent().to > held.extent().to + 500ms);
        QVERIFY(driver.state().session() == held);
        driver.press(QKeySequence("Ctrl+P"));
        const int calls = board.halt();
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);

        driver.openTab("Console");
        EVENTUALLY(driver.find<ConsoleView>("consoleLines").rowCount() > 0);
        EVENTUALLY(!driver.find<ConsoleView>("consoleLines").linesOnScreen().empty());
        QCOMPARE(driver.find<ConsoleView>("consoleLines").linesOnScreen().front().text, "second 0");
    }

    void comparesTwoCountersAndExportsAReport()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        driver.openTab("Compare");
        driver.pick("firstCounter", "quick");
        driver.pick("secondCounter", "bubble");
        EVENTUALLY_EQUAL(driver.label("comparison"), "quick is 3.0× faster than bubble");
        QVERIFY(driver.find("secondFigures").accessibleName().startsWith("Mean 3.00 ms"));
        const Seconds first = newestPointOf(driver, "firstHistory");
        EVENTUALLY(newestPointOf(driver, "secondHistory") > first);
        EVENTUALLY(!driver.find<ChartWidget>("comparedHistograms").description().isEmpty());

        driver.pick("firstCounter", awkwardName);
        const QString sentence = driver.label("comparison");
        QVERIFY2(sentence.startsWith(awkwardName + QString(" is 30")), qPrintable(sentence));
        driver.useMenu("export", {"HTML report"});
        driver.answerFileDialog(m_home->file("report.html"));
        EVENTUALLY(wordsOf(m_home->file("report.html")).contains(sentence));
    }

    void replaysASavedSessionAsItWasSeenLive()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY(callsOf(driver, "quick") > 50);
        const std::shared_ptr<const Figures> seenLive = driver.state().figures();
        driver.press(QKeySequence::Save);
        driver.answerFileDialog(m_home->file("run"));
        EVENTUALLY_EQUAL(driver.label("sessionFile"), "recording to run.cys");
        EVENTUALLY(callsOf(driver, "quick") > 200 &&
                   driver.state().session().extent().to > 2 * seenLive->session.extent().to);
        const int calls = board.halt();
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
        driver.press(QKeySequence("Ctrl+W"));

        driver.waitForFiles();
        driver.press(QKeySequence::Open);
        driver.answerFileDialog(m_home->file("run.cys"));
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
        driver.click("replaySeek");
        EVENTUALLY(callsOf(driver, "quick") < calls * 0.6);
        QVERIFY(callsOf(driver, "quick") > calls * 0.3);
        driver.find("replaySeek").setFocus();
        driver.press(Qt::Key_Home);
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), 0);

        driver.pick("replaySpeed", "0.1×");
        driver.click("replayPlay");
        EVENTUALLY(driver.state().session().extent().to > 0s);
        driver.click("replayPlay");
        EVENTUALLY(!driver.state().feed().advancing);
        QVERIFY(callsOf(driver, "quick") < calls);

        driver.window().workspace().replay().seek(seenLive->session.extent().to);
        EVENTUALLY(driver.state().figures()->table == seenLive->table);

        driver.pick("replaySpeed", "10×");
        driver.click("replayPlay");
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
    }

    void tableStatsAndReportAgree()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY(callsOf(driver, "quick") > 100);
        const int calls = board.halt();
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
        driver.click("connect");
        driver.click("saveSession");
        driver.answerFileDialog(m_home->file("run.cys"));
        driver.press(QKeySequence("Ctrl+E"));
        driver.answerFileDialog(m_home->file("run.html"));
        driver.press(QKeySequence("Ctrl+Shift+E"));
        driver.answerFileDialog(m_home->file("run.csv"));

        driver.waitForFiles();
        const QJsonObject stats = runProgram({"stats", m_home->file("run.cys"), "--format", "json"}).json();
        const QString report = wordsOf(m_home->file("run.html"));
        for (const QString name : {"bubble", "quick", awkwardName}) {
            const QJsonObject counter = counterNamed(stats, name);
            const auto timeOf = [&](const char *field) {
                return secondsText(Seconds(counter[field].toDouble() / 1e6));
            };
            QCOMPARE(counter["calls"].toInt(), calls);
            const std::map<int, QString> expected{{CounterModel::Share, shareText({counter["share"].toDouble()})},
                                                  {CounterModel::Calls, countText({counter["calls"].toInt()})},
                                                  {CounterModel::Mean, timeOf("mean_us")},
                                                  {CounterModel::Min, timeOf("min_us")},
                                                  {CounterModel::Max, timeOf("max_us")},
                                                  {CounterModel::Total, timeOf("total_us")}};
            const qsizetype rowStart = report.indexOf(name, report.indexOf("Stability"));
            const QString reportRow = report.mid(rowStart, name.size() + 110);
            for (const auto &[column, text] : expected) {
                QCOMPARE(driver.cell(name, column), text);
                QVERIFY2(reportRow.contains(' ' + text + ' '), qPrintable(text + " in " + reportRow));
            }
        }
        const Outcome csv = runProgram({"stats", m_home->file("run.cys"), "--format", "csv"});
        EVENTUALLY_EQUAL(readText(m_home->file("run.csv")), QString::fromUtf8(csv.output));
    }

    void anUnsavedCaptureIsOfferedAtTheNextStart()
    {
        WiredBoard board;
        int calls = 0;
        {
            WindowDriver driver;
            board.connectFrom(driver);
            EVENTUALLY(callsOf(driver, "quick") > 0);
            calls = board.halt();
            EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
        }
        WindowDriver driver;
        auto &sessions = driver.find<NoteList>("sessions");
        driver.waitForFiles();
        QCOMPARE(sessions.notes().at(0).title, "Unsaved capture of " + board.cable().path());
        QTest::mouseClick(sessions.viewport(), Qt::LeftButton, {}, {100, 15});
        EVENTUALLY_EQUAL(callsOf(driver, "quick"), calls);
        driver.click("saveSession");
        driver.answerFileDialog(m_home->file("kept.cys"));
        EVENTUALLY_EQUAL(driver.label("sessionFile"), "kept.cys");
        driver.press(QKeySequence("Ctrl+W"));
        driver.waitForFiles();
        QCOMPARE(sessions.count(), 1);
        QCOMPARE(sessions.notes().at(0).title, "kept.cys");
    }

    void anUnsavedCaptureIsDiscardedOnlyOnceConfirmed()
    {
        WiredBoard board;
        WindowDriver driver;
        board.connectFrom(driver);
        EVENTUALLY(callsOf(driver, "quick") > 0);
        board.halt();
        driver.press(QKeySequence("Ctrl+W"));
        driver.click("discardUnsaved");
        driver.press(Qt::Key_Escape);
        driver.waitForFiles();
        QCOMPARE(driver.find<NoteList>("sessions").count(), 1);
        driver.click("discardUnsaved");
        driver.click("confirmDiscard");
        driver.waitForFiles();
        QCOMPARE(driver.find<NoteList>("sessions").count(), 0);
    }
};

CYCLESIGHT_SUITE(WindowUsesTest);

} // namespace cyclesight::test

#include "window_uses_test.moc"
