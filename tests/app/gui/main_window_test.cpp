#include "gui/widgets/note_list.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QDropEvent>
#include <QMimeData>
#include <QSplitter>

#include <atomic>

namespace cyclesight::test {

using namespace std::chrono_literals;

class MainWindowTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_motor = m_files.file("motor.cys");

    static void drop(WindowDriver &driver, const QString &file)
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(file)});
        QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window(), &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent release({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&driver.window(), &release);
    }

private slots:
    void initTestCase() { writeMotorSession(m_motor); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void theStartPageFollowsPlugging()
    {
        const Port board{.path = m_home->file("ttyACM0"), .description = "Nucleo <F446>", .vendor = 0x483};
        std::atomic<bool> plugged = false;
        WindowDriver driver({}, [&] { return plugged ? Ports{board} : Ports(); });
        const auto &ports = driver.find<NoteList>("ports");
        QCOMPARE(ports.count(), 0);
        QVERIFY(!driver.find("connect").isEnabled());
        plugged = true;
        EVENTUALLY_EQUAL(ports.count(), 1);
        QCOMPARE(ports.notes().front().detail, board.description);
        QCOMPARE(driver.find<QComboBox>("port").currentText(), board.path);
        plugged = false;
        EVENTUALLY_EQUAL(ports.count(), 0);
    }

    void theStartPageHasLinesForEachFramework_data()
    {
        QTest::addColumn<QString>("call");
        QTest::addColumn<QString>("advice");
        const auto add = [](const char *framework, const char *call, const char *advice) {
            QTest::newRow(framework) << call << advice;
        };
        add("Any C project", "PERF_SetWriter(", "src/*.c");
        add("Arduino", "Cyclesight.begin(Serial)", "cyclesight-arduino-");
        add("PlatformIO", "Cyclesight.poll()", "lib_deps");
        add("Pico SDK", "PERF_UsePicoUsb()", "perf_probe_pico");
        add("ESP-IDF", "PERF_BeginEspUart(", "cyclesight-esp-idf-");
        add("STM32Cube", "PERF_UseHalUart(", "CubeMX");
    }

    void theStartPageHasLinesForEachFramework()
    {
        QFETCH(QString, call);
        QFETCH(QString, advice);
        WindowDriver driver;
        driver.pick("framework", QTest::currentDataTag());
        driver.click("copySnippet");
        QVERIFY(QGuiApplication::clipboard()->text().contains(call));
        QVERIFY(driver.label("snippetAdvice").contains(advice));
    }

    void aMissingPortIsExplained()
    {
        WindowDriver driver;
        driver.type("port", m_home->file("ttyNone"));
        driver.press(Qt::Key_Return);
        EVENTUALLY(driver.banner().contains("ttyNone"));
        drop(driver, m_home->file("gone.cys"));
        EVENTUALLY(driver.banner().contains("gone.cys"));
        QVERIFY(driver.banner().contains("ttyNone"));
        driver.click("connect");
        QVERIFY(driver.shows("start"));
        EVENTUALLY(!driver.shows("banner"));
    }

    void aFileOpensByDialogAndThenFromTheRecentOnes()
    {
        WindowDriver driver;
        driver.press(QKeySequence::Open);
        driver.answerFileDialog(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        QCOMPARE(driver.window().windowTitle(), "motor.cys – Cyclesight");

        driver.useMenu("menu", {"Close session"});
        auto &sessions = driver.find<NoteList>("sessions");
        driver.waitForFiles();
        QCOMPARE(sessions.notes().at(0).title, "motor.cys");
        sessions.setFocus();
        driver.press(Qt::Key_Return);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
    }

    void aForeignFileIsRefusedAndWhatWasOpenStays()
    {
        WindowDriver driver;
        drop(driver, m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        const QString picture = m_home->file("picture.png");
        QVERIFY(QImage(64, 64, QImage::Format_RGB32).save(picture));
        drop(driver, picture);
        EVENTUALLY(driver.banner().contains("picture.png"));
        QCOMPARE(driver.cell("quick", CounterModel::Calls), "2,000");
    }

    void aSlowFileShowsProgressAndCanBeGivenUp()
    {
        // Sparse, so it takes no room, and far too long to be read before the click. It starts with a report,
        // because a file without one is given up after its first megabytes.
        QFile huge(m_home->file("huge.bin"));
        QVERIFY(huge.open(QIODevice::WriteOnly));
        huge.write("Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles\npid,2,20,10,10,10\n");
        QVERIFY(huge.flush() && huge.resize(qint64{1} << 38));
        WindowDriver driver(huge.fileName());
        driver.click("cancelWork");
        EVENTUALLY(!driver.shows("progressStrip"));
        QVERIFY(driver.shows("start"));
        QCOMPARE(driver.banner(), QString());
        drop(driver, m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
    }

    void anExportThatCannotBeWrittenSaysSo()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        // The folder exists when the dialog checks it; what is to be written in it is a dangling link.
        QVERIFY(QFile::link(m_home->file("gone/report.html"), m_home->file("report.html")));
        driver.press(QKeySequence("Ctrl+E"));
        driver.answerFileDialog(m_home->file("report.html"));
        EVENTUALLY(driver.banner().contains("report.html"));
    }

    void exportsWaitOffTheGuiThreadAndCanBeCancelled_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("name");
        QTest::newRow("report") << "HTML report"
                                << "out.html";
        QTest::newRow("table") << "Table as CSV"
                               << "out.csv";
        QTest::newRow("trace") << "Trace for Perfetto"
                               << "out.json";
        QTest::newRow("stacks") << "Folded stacks"
                                << "out.folded";
        QTest::newRow("session") << "Save session"
                                 << "out.cys";
    }

    void exportsWaitOffTheGuiThreadAndCanBeCancelled()
    {
        QFETCH(QString, entry);
        QFETCH(QString, name);
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        {
            const StalledQueries stalled;
            driver.useMenu("export", {entry});
            driver.answerFileDialog(m_home->file(name));
            QCOMPARE(driver.label("workInProgress"), "Writing " + name);
            driver.click("cancelWork");
        }
        EVENTUALLY_EQUAL(driver.label("announcement"), "Cancelled: " + name + " was not written");
        QVERIFY(!QFile::exists(m_home->file(name)));
        EVENTUALLY(!driver.shows("progressStrip"));
    }

    void exportsOutlastTheirSessionAndHoldTheWindowOpen()
    {
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        {
            const StalledQueries stalled;
            for (const QString name : {"first.csv", "second.csv"}) {
                driver.useMenu("export", {"Table as CSV"});
                driver.answerFileDialog(m_home->file(name));
            }
            driver.useMenu("export", {"HTML report"});
            driver.answerFileDialog(m_home->file("report.html"));
            driver.press(QKeySequence("Ctrl+W"));
            driver.press(QKeySequence("Ctrl+Q"));
            EVENTUALLY_EQUAL(driver.label("workInProgress"),
                             "Closing after writing first.csv, second.csv, report.html");
        }
        EVENTUALLY(!driver.window().isVisible());
        for (const QString name : {"first.csv", "second.csv", "report.html"}) {
            QVERIFY(readText(m_home->file(name)).contains("motor/fir"));
        }
    }

    void aFileThatIsNoLogDictionaryIsRefusedAtOnce()
    {
        WindowDriver driver;
        driver.useMenu("menu", {"Log text"});
        driver.answerFileDialog(m_motor);
        EVENTUALLY(driver.banner().contains("motor.cys"));
    }

    void layoutAndSettingsAreRemembered()
    {
        QList<int> sizes;
        bool dark = false;
        {
            WindowDriver driver(m_motor);
            EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Mean), "250 µs");
            driver.press(QKeySequence("Ctrl+T"));
            driver.press(QKeySequence("Ctrl+U"));
            driver.click("groupByModule");
            driver.click("showRange");
            driver.type("threshold", "35");
            driver.find<QSplitter>("mainSplit").setSizes({700, 548});
            sizes = driver.find<QSplitter>("mainSplit").sizes();
            dark = driver.state().theme().dark;
            QCOMPARE(QApplication::palette().window().color(), driver.state().theme().background);
        }
        applyTheme(dark ? lightTheme() : darkTheme());
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Mean), "25,000 cy");
        QCOMPARE(driver.state().theme().dark, dark);
        QCOMPARE(driver.state().bottleneckShare(), 0.35);
        QCOMPARE(driver.rowNames().front(), "motor");
        QVERIFY(driver.find<QAbstractButton>("showRange").isChecked());
        QCOMPARE(driver.find<QSplitter>("mainSplit").sizes(), sizes);
    }
};

CYCLESIGHT_SUITE(MainWindowTest);

} // namespace cyclesight::test

#include "main_window_test.moc"
