#include "gui/window/page_tabs.h"
#include "model/cancellation.h"
#include "store/attachments/bookmarks.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QTabBar>

#include <atomic>
#include <thread>

namespace cyclesight::test {

using namespace std::chrono_literals;

/// Makes the window's threads meet in every way that they can. It is meant to run under ThreadSanitizer too.
class WindowThreadsTest : public QObject {
    Q_OBJECT

    IsolatedHome m_files;
    std::unique_ptr<IsolatedHome> m_home;
    const QString m_motor = m_files.file("motor.cys");

    /// Work that has reported half of its progress once `started` is set, and ends only by being cancelled.
    static auto endlessWork(const std::shared_ptr<std::atomic<bool>> &started)
    {
        return [started]() -> QString {
            for (;;) {
                reportProgress(0.5);
                *started = true;
                std::this_thread::sleep_for(1ms);
            }
        };
    }

    static void visitEveryPage(WindowDriver &driver)
    {
        auto &tabs = driver.find<QTabBar>("tabs");
        for (int index = tabs.count() - 1; index >= 0; --index) {
            tabs.setCurrentIndex(index);
            QTest::qWait(40);
        }
    }

private slots:
    void initTestCase() { writeMotorSession(m_motor); }
    void init() { m_home = std::make_unique<IsolatedHome>(); }
    void cleanup() { EVENTUALLY_EQUAL(BackgroundTask::unfinishedCount(), 0); }

    void queriesAreCancelledAndReplaced()
    {
        ViewState state;
        state.replaceSession(openSession(m_motor.toStdString()));
        Query query(state);
        const auto started = std::make_shared<std::atomic<bool>>(false);
        query.run(endlessWork(started), [](const QString &) { QFAIL("A cancelled query was shown"); });
        EVENTUALLY(*started);
        query.cancel();

        std::vector<int> shown;
        constexpr int rounds = 60;
        for (int round = 1; round <= rounds; ++round) {
            if (round % 3 == 0) {
                query.cancel();
            }
            query.run([session = state.session(), round] { return std::pair(round, makeTable(session).calls); },
                      [&shown](std::pair<int, std::uint64_t> result) {
                          QCOMPARE(result.second, 10'000U);
                          shown.push_back(result.first);
                      });
            QTest::qWait(round % 4);
        }
        EVENTUALLY(!query.isBusy());
        QVERIFY(!shown.empty() && std::ranges::is_sorted(shown));
        QCOMPARE(shown.back(), rounds);
    }

    void pagesAreDestroyedDuringTheirQueries()
    {
        const Session session = openSession(m_motor.toStdString());
        const auto figures = std::make_shared<const Figures>(makeFigures(session, {}));
        ViewState state;
        PageTabs tabs(state);
        for (std::size_t index = 0; index < tabs.pages().size(); ++index) {
            ViewState ownState;
            PageTabs ownTabs(ownState);
            ownState.replaceSession(session);
            ownState.setFigures(figures);
            ownTabs.pages()[index]->refreshFigures();
            ownTabs.pages()[index]->refreshCharts();
            QVERIFY(BackgroundTask::unfinishedCount() > 0);
        }
    }

    void aRunningWriteShowsProgressAndIsCancelled()
    {
        WindowDriver driver(m_motor);
        driver.waitForFiles();
        const auto started = std::make_shared<std::atomic<bool>>(false);
        driver.state().files().write("endless.txt", endlessWork(started));
        EVENTUALLY(*started);
        QCOMPARE(driver.state().files().activity().progress, 0.5);
        driver.click("cancelWork");
        EVENTUALLY_EQUAL(driver.label("announcement"), "Cancelled: endless.txt was not written");
    }

    void aCancelledFileIsWholeOrMissing_data()
    {
        QTest::addColumn<QString>("entry");
        QTest::addColumn<QString>("name");
        QTest::newRow("report") << QString("HTML report") << QString("out.html");
        QTest::newRow("trace") << QString("Trace for Perfetto") << QString("out.json");
        QTest::newRow("session") << QString("Save session") << QString("out.cys");
    }

    /// The cancellation races with the work, so either may win.
    void aCancelledFileIsWholeOrMissing()
    {
        QFETCH(QString, entry);
        QFETCH(QString, name);
        WindowDriver driver(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        for (const bool cancels : {true, false}) {
            const QString file = m_home->file((cancels ? "cancelled-" : "") + name);
            driver.useMenu("export", {entry});
            driver.answerFileDialog(file);
            if (cancels) {
                driver.state().files().cancelActivity();
            }
            driver.waitForFiles();
            QCOMPARE(QFile::exists(file), !driver.label("announcement").startsWith("Cancelled"));
            QVERIFY(cancels || QFile::exists(file));
            QCOMPARE(driver.banner(), QString());
        }
    }

    void openingIsCancelledAndReplaced()
    {
        WindowDriver driver;
        Workspace &workspace = driver.window().workspace();
        for (int round = 0; round < 10; ++round) {
            workspace.openFile(m_motor);
            QTest::qWait(round);
            if (round % 2 == 0) {
                driver.state().files().cancelActivity();
            } else {
                workspace.close();
            }
        }
        workspace.openFile(m_motor);
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Calls), "2,000");
        QCOMPARE(driver.banner(), QString());
    }

    void aLiveCaptureIsViewedSavedAndReplayed()
    {
        const QString saved = m_home->file("demo.cys");
        WindowDriver driver("demo");
        Workspace &workspace = driver.window().workspace();
        EVENTUALLY(driver.state().figures()->table.calls > 0);
        workspace.saveAs(m_home->file("first.cys"));
        driver.state().files().cancelActivity();
        workspace.saveAs(saved);
        driver.state().files().withSession(
            this,
            [](const Session &session) {
                setBookmark(session, {0s, "live"});
                return readBookmarks(session).size();
            },
            [](std::size_t bookmarks) { QCOMPARE(bookmarks, 1U); });
        visitEveryPage(driver);
        workspace.stopCapture();
        EVENTUALLY(workspace.mode() == Workspace::Mode::Recorded);
        const Session whole = workspace.capture().session;
        workspace.setPaused(false);
        visitEveryPage(driver);
        workspace.close();
        driver.waitForFiles();
        const Session reopened = openSession(saved.toStdString());
        QCOMPARE(makeTable(reopened).calls, makeTable(whole).calls);
        QCOMPARE(readBookmarks(reopened).size(), 1U);
    }
};

CYCLESIGHT_SUITE(WindowThreadsTest);

} // namespace cyclesight::test

#include "window_threads_test.moc"
