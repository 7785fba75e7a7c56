#include "charts/timeline/time_ruler.h"
#include "gui/timeline/inspector/property_list.h"
#include "gui/timeline/outline_strip.h"
#include "gui/timeline/timeline_view.h"
#include "gui/widgets/note_list.h"
#include "support/loop_board.h"
#include "support/suite.h"
#include "window_driver.h"

#include <QInputDialog>
#include <QLineEdit>

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

namespace {

constexpr auto preemptedSentence = "loop took 958 µs, usually 65.0 µs: can_irq ran for 893 µs of it.";

/// Waits until it shows the viewed range.
TimelineView &settledTimeline(WindowDriver &driver)
{
    auto &view = driver.find<TimelineView>("timeline");
    if (!QTest::qWaitFor([&] { return view.frame().range == driver.state().viewedRange(); }, 30000)) {
        throw std::runtime_error("The timeline did not follow the view.");
    }
    return view;
}

/// In the first lane.
QPoint timelinePoint(const TimelineView &view, Seconds moment, std::size_t depth)
{
    const TimelineScene scene = view.scene();
    return QPointF(scene.scale.x(moment), scene.y(scene.bands.at(0).rowTop(depth)) + spanRowHeight / 2).toPoint();
}

void dragAcross(QWidget &widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(&widget, Qt::LeftButton, modifiers, from);
    QMouseEvent move(QEvent::MouseMove, to, widget.mapToGlobal(to), Qt::NoButton, Qt::LeftButton, modifiers);
    QApplication::sendEvent(&widget, &move);
    QTest::mouseRelease(&widget, Qt::LeftButton, modifiers, to);
}

QString propertiesOf(WindowDriver &driver, const QString &list)
{
    QStringList rows;
    for (const Property &property : driver.find<PropertyList>(list).properties()) {
        rows.append(property.label + '=' + property.figure);
    }
    return rows.join("; ");
}

void openWorstMoment(WindowDriver &driver, int row)
{
    driver.openTab("Timeline");
    auto &list = driver.find<NoteList>("worstMoments");
    EVENTUALLY(list.count() > row);
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(row)).center());
    EVENTUALLY_EQUAL(driver.label("explanation"), list.notes().at(row).detail.simplified());
}

} // namespace

class TimelinePageTest : public QObject {
    Q_OBJECT

    IsolatedHome m_home;
    QString m_file = m_home.file("loop.cys");
    Seconds m_spike{};

private slots:
    void initTestCase()
    {
        LoopBoard board(1000, m_file.toStdString());
        board.runSteadily(2000);
        m_spike = board.run({.interrupt = 893});
        board.runSteadily(2000);
        board.run({.flashWrite = 3935});
        board.runSteadily(2000);
        board.finish();
    }

    void oneSpikeInTwelveHoursIsVisibleAndTwoClicksAway()
    {
        const QString night = m_home.file("night.cys");
        LoopBoard board(100'000, night.toStdString());
        board.runSteadily(20'000);
        const Seconds spike = board.run({.interrupt = 893});
        board.runSteadily(412'000);
        board.finish();

        WindowDriver driver(night);
        driver.openTab("Timeline");
        auto &strip = driver.find<OutlineStrip>("outline");
        EVENTUALLY(!strip.outline().spikes.empty());
        TimelineView &view = settledTimeline(driver);
        QVERIFY(view.frame().range.length() >= 12h);
        const QPoint stem(static_cast<int>(strip.scale().x(spike)), strip.height() / 2);
        const QColor trouble = driver.state().theme().trouble;
        QCOMPARE(strip.grab().toImage().pixelColor(stem), trouble);
        const QImage lanes = view.grab().toImage();
        const std::array offsets{-3, 0, 3};
        QVERIFY(std::ranges::any_of(offsets, [&](int offset) {
            return lanes.pixelColor(timelinePoint(view, spike, 0) + QPoint(offset, -8)) == trouble;
        }));

        QTest::mouseClick(&strip, Qt::LeftButton, {}, stem);
        EVENTUALLY_EQUAL(driver.label("explanation"), preemptedSentence);
        QVERIFY(driver.state().viewedRange().contains(spike));
        QVERIFY(driver.state().viewedRange().length() < 2ms);
    }

    void aWorstMomentOpensBesideATypicalCall()
    {
        WindowDriver driver(m_file);
        openWorstMoment(driver, 0);
        QCOMPARE(driver.label("explanation"), preemptedSentence);
        QCOMPARE(propertiesOf(driver, "spanTimes"),
                 "Elapsed=958 µs; Net=65.0 µs; Self=5.00 µs; Slower than=~99.9 %; Budget, missed=500 µs");
        QCOMPARE(propertiesOf(driver, "spanFamily"), "filter=40.0 µs; read=20.0 µs");
        QCOMPARE(propertiesOf(driver, "spanPreemptors"), "can_irq=893 µs");
        EVENTUALLY(propertiesOf(driver, "counterPeriodicity").contains("Period=1.00 ms; Jitter=38.7 µs"));
        TimelineView &view = settledTimeline(driver);
        EVENTUALLY(view.frame().tracks.at(1).typical);
        QCOMPARE(view.frame().tracks[1].rows.at(0).at(0).whole.longest, Cycles{65});

        const QImage picture = view.grab().toImage();
        const auto contrastAt = [&](Seconds moment) {
            const QColor colour = picture.pixelColor(timelinePoint(view, moment, 1) + QPoint(0, 8));
            return std::abs(colour.lightness() - driver.state().theme().panel.lightness());
        };
        QVERIFY(contrastAt(m_spike + 500us) * 2 < contrastAt(m_spike + 30us));

        auto &preemptors = driver.find<PropertyList>("spanPreemptors");
        QTest::mouseClick(preemptors.viewport(), Qt::LeftButton, {}, {30, 8});
        EVENTUALLY_EQUAL(driver.label("explanation"), "can_irq took 893 µs.");
    }

    void aLateStartShowsWhenItWasDue()
    {
        WindowDriver driver(m_file);
        openWorstMoment(driver, 1);
        QVERIFY(driver.label("explanation").startsWith("loop started 3.00 ms late"));
        QVERIFY(abs(settledTimeline(driver).marks().due.value().length() - 3ms) < 1ns);
    }

    void clicksSelectAndKeysStep()
    {
        WindowDriver driver(m_file);
        openWorstMoment(driver, 0);
        TimelineView &view = settledTimeline(driver);
        const QPoint inFilter = timelinePoint(view, m_spike + 500us, 1);
        QVERIFY(timelineReadout(view.scene(), inFilter).text().startsWith("filter\nElapsed  933 µs"));
        QTest::mouseClick(&view, Qt::LeftButton, {}, inFilter);
        EVENTUALLY(driver.label("explanation").startsWith("filter took 933 µs"));
        QCOMPARE(propertiesOf(driver, "spanFamily"), "in loop=958 µs");

        const Span selected = view.marks().span.value();
        QTest::keyClick(&view, Qt::Key_Period);
        EVENTUALLY_EQUAL(driver.label("explanation"), "filter took 40.0 µs, usually 40.0 µs.");
        QVERIFY(abs(view.marks().span->start - selected.start - 1ms) < 1ns);
        QVERIFY(driver.state().viewedRange().contains(view.marks().span->start));
        driver.click("previousSpan");
        EVENTUALLY_EQUAL(view.marks().span, selected);
        QTest::keyClick(&view, Qt::Key_Escape);
        QVERIFY(!view.marks().span && !driver.shows("spanTimes"));
    }

    void cursorsSnapToSpansAndLeaveTheRangeAlone()
    {
        WindowDriver driver(m_file);
        openWorstMoment(driver, 0);
        TimelineView &view = settledTimeline(driver);
        const auto inRuler = [&](Seconds moment) { return QPoint(timelinePoint(view, moment, 0).x(), 28); };
        dragAcross(view, inRuler(m_spike + 43us) + QPoint(2, 0), inRuler(m_spike + 936us) - QPoint(2, 0));
        QCOMPARE(distanceText(view.marks().cursors.value().length(), driver.state().session().rate()),
                 "893 µs · 893 cy");
        QVERIFY(!driver.state().scope().range);
    }

    void aDragSetsTheRangeOfAllPages()
    {
        WindowDriver driver(m_file);
        driver.openTab("Timeline");
        auto &list = driver.find<NoteList>("worstMoments");
        EVENTUALLY_EQUAL(list.count(), 2);
        TimelineView &view = settledTimeline(driver);
        dragAcross(view, timelinePoint(view, 3s, 0), timelinePoint(view, 5s, 0));
        QVERIFY(abs(driver.state().scope().range.value().length() - 2s) < 20ms);
        EVENTUALLY_EQUAL(list.count(), 1);
        QCOMPARE(list.notes().front().title, "Started late");
    }

    void zoomsToSingleCyclesByWheelDragAndKeys()
    {
        WindowDriver driver(m_file);
        driver.openTab("Timeline");
        EVENTUALLY(driver.state().session().extent().to > 6s);
        TimelineView &view = settledTimeline(driver);
        const auto viewed = [&] { return driver.state().viewedRange(); };
        const QPoint pointer = timelinePoint(view, 2s, 0);
        const Seconds pointed = view.scene().scale.moment(pointer.x());
        for (int notch = 0; notch < 60; ++notch) {
            QWheelEvent wheel(pointer, pointer, {}, {0, 120}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
            QApplication::sendEvent(&view, &wheel);
        }
        QVERIFY(viewed().contains(pointed) && abs(viewed().length() - 10us) < 1ns);
        const TimeRuler ruler = rulerOf(view.scene().scale, driver.state().session().rate(), TimeUnit::Cycles);
        QVERIFY(ruler.ticks.size() >= 4 && ruler.ticks.front().label.endsWith(" cy"));

        QTest::keyClick(&view, Qt::Key_Home);
        QCOMPARE(viewed(), driver.state().session().extent());
        dragAcross(view, timelinePoint(view, 1s, 0), timelinePoint(view, 3s, 0), Qt::ControlModifier);
        QVERIFY(abs(viewed().from - 1s) < 20ms && abs(viewed().to - 3s) < 20ms);
        dragAcross(view, timelinePoint(view, 2.5s, 0), timelinePoint(view, 1.5s, 0), Qt::ShiftModifier);
        QVERIFY(abs(viewed().from - 2s) < 30ms);
        QTest::keyClick(&view, Qt::Key_Plus);
        QVERIFY(abs(viewed().length() - 1s) < 20ms);
    }

    void aBookmarkIsThereWhenTheSessionIsOpenedAgain()
    {
        {
            WindowDriver driver(m_file);
            openWorstMoment(driver, 0);
            QTest::keyClick(&settledTimeline(driver), Qt::Key_B);
            auto *dialog = driver.window().findChild<QInputDialog *>();
            QVERIFY(dialog != nullptr);
            QTest::keyClicks(dialog->findChild<QLineEdit *>(), "<b>stall");
            QTest::keyClick(dialog, Qt::Key_Return);
        }
        WindowDriver driver(m_file);
        driver.openTab("Timeline");
        EVENTUALLY_EQUAL(settledTimeline(driver).marks().bookmarks, (std::vector<Bookmark>{{m_spike, "<b>stall"}}));
        driver.useMenu("bookmarks", {"<b>stall"});
        QVERIFY(driver.state().viewedRange().contains(m_spike) && driver.state().viewedRange().length() < 1s);
        driver.useMenu("bookmarks", {"Remove", "<b>stall"});
        driver.waitForFiles();
        QVERIFY(readBookmarks(openSession(m_file.toStdString())).empty());
    }

    void aLiveTimelineFollowsUntilAMomentIsOpened()
    {
        WindowDriver driver(m_file);
        driver.openTab("Timeline");
        LoopBoard board;
        board.runSteadily(1000);
        driver.state().replaceSession(board.builder().snapshot(), {.live = true, .advancing = true});
        driver.openTab("Timeline");
        board.run({.interrupt = 893});
        board.runSteadily(1000);
        driver.state().setSession(board.builder().snapshot());
        QVERIFY(settledTimeline(driver).frame().range.to > 1.5s);

        openWorstMoment(driver, 0);
        const TimeRange held = driver.state().viewedRange();
        board.runSteadily(1000);
        driver.state().setSession(board.builder().snapshot());
        EVENTUALLY(settledTimeline(driver).frame().session.extent().to > 2.5s);
        QCOMPARE(driver.state().viewedRange(), held);
        driver.click("resetTimeline");
        QVERIFY(settledTimeline(driver).frame().range.to > 2.5s);
    }

    void theMenuKeyFoldsALane()
    {
        WindowDriver driver(m_file);
        driver.openTab("Timeline");
        const TimelineView &view = settledTimeline(driver);
        QCOMPARE(view.scene().bands.at(0).rows, 2U);
        driver.useMenuKey("timeline", {"Fold", "Main"});
        QCOMPARE(view.scene().bands.at(0).rows, 1U);
    }
};

CYCLESIGHT_SUITE(TimelinePageTest);
#include "timeline_page_test.moc"
