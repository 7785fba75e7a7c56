#include "capture/open_file.h"
#include "gui/timeline/timeline_view.h"
#include "report/html_report.h"
#include "support/scripted_board.h"
#include "support/suite.h"
#include "text/state_text.h"
#include "text/timeline_text.h"
#include "window_driver.h"

#include <perf_rtos.h>

#include <QDialog>
#include <QPushButton>

namespace cyclesight::test {

using namespace std::chrono_literals;

/// Task states in the timeline, from the real probe onwards. A tick is a microsecond.
class TaskLanesTest : public QObject {
    Q_OBJECT

    static constexpr int roundsBeforeInversion = 100;
    static constexpr int roundsBeforeDeadlock = 10'000;
    static constexpr Seconds inversionAt{roundsBeforeInversion * 0.001};

    IsolatedHome m_home;
    QString m_file = m_home.file("tasks.bin");
    Session m_session;

    /// In each millisecond `control` runs for 100 µs and `logger` for 200. Once, `control` waits 300 µs for the lock.
    /// In the end it waits for ever.
    static void writeCapture(const std::string &file)
    {
        ScriptedBoard board(1'000'000);
        const auto create = [](const char *name, unsigned priority) {
            const perf_task task = perf_task_create(name, priority == 0);
            perf_task_describe(task, priority, 512);
            return task;
        };
        const perf_task idle = create("idle", 0);
        const perf_task logger = create("logger", 1);
        const perf_task control = create("control", 3);
        const perf_object lock = perf_object_name(perf_object_create(PERF_MUTEX, 1), "<b>lock");
        const auto run = [&board](perf_task task, std::uint64_t ticks) {
            perf_task_switch(task);
            board.advance(ticks);
        };
        PERF_SetBudget("step", 200);
        for (int round = 0; round < roundsBeforeDeadlock; ++round) {
            const bool inverted = round == roundsBeforeInversion;
            perf_task_wake(control);
            perf_task_switch(control);
            PERF_START("step");
            board.advance(50);
            if (inverted) {
                perf_task_block(PERF_WAIT_TAKE, lock);
                run(logger, 300);
                perf_lock_give(lock, false);
                perf_task_wake(control);
                board.advance(20);
                perf_task_switch(control);
                perf_lock_take(lock);
                perf_lock_give(lock, false);
            }
            board.advance(50);
            PERF_STOP("step");
            perf_task_wake(logger);
            perf_task_block(PERF_WAIT_DELAY, 0);
            run(logger, 200);
            if (round + 1 == roundsBeforeInversion || round + 1 == roundsBeforeDeadlock) {
                perf_lock_take(lock);
            }
            if (round + 1 == roundsBeforeInversion) {
                board.poll();
                board.advance(700);
                continue;
            }
            perf_task_block(PERF_WAIT_NOTIFICATION, 0);
            perf_task_switch(idle);
            board.poll();
            board.idle(inverted ? 380 : 700);
        }
        perf_task_wake(control);
        run(control, 50);
        perf_task_block(PERF_WAIT_TAKE, lock);
        perf_task_switch(idle);
        board.idle(5'000'000);
        board.flush();
        board.saveTo(file);
    }

    static const std::vector<StateBlock> &statesOf(const TimelineFrame &frame, const QString &task)
    {
        const auto nameOf = [&](const TimelineTrack &track) { return trackName(frame.session, track); };
        return frame.tracks.at(std::ranges::find(frame.tracks, task, nameOf) - frame.tracks.begin()).states.value();
    }

    static TimeRange aroundInversion() { return {inversionAt + 10us, inversionAt + 900us}; }

    static TimelineView &showInversion(WindowDriver &driver)
    {
        driver.waitForFiles();
        driver.openTab("Timeline");
        driver.state().holdView(aroundInversion());
        auto &view = driver.find<TimelineView>("timeline");
        if (!QTest::qWaitFor([&] { return view.frame().range == aroundInversion(); }, 30000)) {
            throw std::runtime_error("The timeline did not follow the view.");
        }
        return view;
    }

private slots:
    void initTestCase()
    {
        writeCapture(m_file.toStdString());
        m_session = openFile(m_file.toStdString());
    }

    void everyTaskHasALaneWithItsStates()
    {
        const TimelineFrame frame = makeTimelineFrame(m_session, aroundInversion(), 1000);
        QStringList tasks;
        for (const TimelineTrack &track : frame.tracks) {
            if (track.states) {
                tasks << trackName(m_session, track);
            }
        }
        QCOMPARE(tasks, (QStringList{"control", "logger", "idle"}));

        QStringList states;
        for (const StateBlock &block : statesOf(frame, "control")) {
            states << QString("%1 %2")
                          .arg(std::round(block.time.length() / 1us))
                          .arg(stateIntervalText(m_session, block.state.value()));
        }
        QCOMPARE(states, (QStringList{"50 running", "300 blocked on <b>lock, held by logger", "20 ready", "50 running",
                                      "580 in a delay"}));
        QStringList wakeups;
        for (const Wakeup &wakeup : frame.wakeups) {
            wakeups << wakerText(m_session, wakeup) + " wakes " + m_session.counter(wakeup.woken).name.c_str();
        }
        QCOMPARE(wakeups, QStringList{"logger wakes control"});
    }

    void narrowStatesBecomeExactShares()
    {
        const TimelineFrame frame = makeTimelineFrame(m_session, {1s, 3s}, 100);
        QVERIFY(frame.wakeups.empty() && statesOf(frame, "logger").size() < 100);
        Seconds running{};
        for (const StateBlock &block : statesOf(frame, "logger")) {
            QVERIFY(!block.estimated && std::abs(block.running + block.ready + block.blocked - 1) < 1e-6);
            running += block.time.length() * block.running;
        }
        QCOMPARE(std::round(running / 1us), 2000.0 * 200);
    }

    void aWaitWithoutEndShowsInTheWholeSession()
    {
        const TimelineFrame frame = makeTimelineFrame(m_session, m_session.extent(), 1000);
        const std::vector<StateBlock> &blocks = statesOf(frame, "control");
        const StateBlock &middle = blocks.at(blocks.size() / 2);
        QVERIFY(middle.estimated && !middle.state);
        QVERIFY(std::abs(middle.running - 0.1) < 0.01 && std::abs(middle.blocked - 0.9) < 0.01);
        QCOMPARE(stateIntervalText(m_session, blocks.back().state.value()), "blocked on <b>lock, held by logger");
        QVERIFY(blocks.back().time.length() > 4.4s && blocks.back().time.from >= 10s);
    }

    void reportsTellOfTheTimeWhoseSpansWereLost()
    {
        const std::string file = m_home.file("starved.bin").toStdString();
        {
            ScriptedBoard board(1'000'000);
            const perf_task hog = perf_task_create("hog", false);
            const perf_task other = perf_task_create("other", false);
            perf_task_describe(hog, 2, 512);
            perf_task_describe(other, 2, 512);
            perf_task_describe(perf_task_create("starved", false), 1, 512);
            for (int round = 0; round < 4000; ++round) {
                perf_task_switch(round % 2 == 0 ? hog : other);
                const std::uint64_t ticks = round % 2 == 0 ? 1500 : 500;
                round < 1000 || round >= 3000 ? board.idle(ticks) : board.advance(ticks);
            }
            board.flush();
            board.saveTo(file);
        }
        const TimelineFrame frame = makeTimelineFrame(openFile(file), {0s, 4s}, 1000);
        const auto blockAt2s = [&](const QString &task) {
            const std::vector<StateBlock> &blocks = statesOf(frame, task);
            return blocks.at(std::ranges::find_if(blocks, [](const auto &each) { return each.time.contains(2s); }) -
                             blocks.begin());
        };
        QVERIFY(blockAt2s("hog").estimated && std::abs(blockAt2s("hog").running - 0.75) < 0.02);
        QVERIFY(std::abs(blockAt2s("hog").ready - 0.25) < 0.02);
        QVERIFY(blockAt2s("starved").state.value().phase == TaskPhase::Ready);
    }

    void hoverSaysWhatATaskWaitsFor()
    {
        WindowDriver driver(m_file);
        TimelineView &view = showInversion(driver);
        const TimelineScene scene = view.scene();
        const Band &band = *std::ranges::find(scene.bands, true, &Band::hasStates);
        const QPointF point(scene.scale.x(inversionAt + 330us), scene.y(band.contentTop()) + stateRowHeight / 2);
        const QString text = timelineReadout(scene, point).text().simplified();
        QVERIFY2(text.startsWith("control: blocked on <b>lock, held by logger") && text.contains("300 µs") &&
                     text.endsWith("logger"),
                 qPrintable(text));

        // The arrow from `logger` crosses the row of `step`.
        const QPoint onArrow(static_cast<int>(scene.scale.x(inversionAt + 350us)),
                             static_cast<int>(scene.y(band.rowTop(0)) + spanRowHeight / 2));
        QCOMPARE(view.grab().toImage().pixelColor(onArrow), scene.theme.text);
    }

    void theViewIsSavedAsAPicture()
    {
        WindowDriver driver(m_file);
        TimelineView &view = showInversion(driver);
        driver.click("saveTimeline");
        auto *dialog = view.findChild<QDialog *>();
        QVERIFY(dialog != nullptr);
        driver.pick("format", "SVG drawing");
        for (QPushButton *button : dialog->findChildren<QPushButton *>()) {
            if (button->text().contains("Save")) {
                button->click();
            }
        }
        driver.answerFileDialog(m_home.file("view.svg"));
        EVENTUALLY(readText(m_home.file("view.svg")).contains("blocked on &lt;b&gt;lock, held by logger"));
    }

    void theReportHasAPictureOfTheInversion()
    {
        const QString html = QString::fromUtf8(htmlReport(m_session));
        const qsizetype title = html.indexOf("<title>Priority inversion: step</title>");
        QVERIFY(title > 0);
        const QString picture = html.mid(title, html.indexOf("</svg>", title) - title);
        QVERIFY(picture.contains("blocked on &lt;b&gt;lock, held by logger") && picture.contains("Typical call"));
    }
};

CYCLESIGHT_SUITE(TaskLanesTest);

} // namespace cyclesight::test

#include "task_lanes_test.moc"
