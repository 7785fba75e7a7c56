#include "charts/widgets/zoom_pan.h"
#include "support/suite.h"

#include <QMouseEvent>
#include <QPointingDevice>
#include <QSignalSpy>
#include <QWidget>

using namespace cyclesight;

/// The axis shows 10 s to 20 s on the pixels 100 to 1100, so 100 pixels are one second.
class ZoomPanTest : public QObject {
    Q_OBJECT

    QWidget m_widget;
    std::optional<ZoomPan::Axis> m_axis;
    std::unique_ptr<ZoomPan> m_zoomPan;
    std::optional<TimeRange> m_selected;

    static QString textOf(TimeRange range) { return QString("%1 %2").arg(range.from.count()).arg(range.to.count()); }

    QString view() const { return textOf(m_axis->requested); }

    bool wheel(QPoint angle, Qt::KeyboardModifiers modifiers = {}, QPoint pixels = {},
               Qt::ScrollPhase phase = Qt::NoScrollPhase)
    {
        return m_zoomPan->handleWheel(QWheelEvent({300, 50}, {}, pixels, angle, {}, modifiers, phase, false));
    }

    bool key(Qt::Key code, std::optional<QPointF> pointer = std::nullopt, Qt::KeyboardModifiers modifiers = {})
    {
        return m_zoomPan->handleKey(QKeyEvent(QEvent::KeyPress, code, modifiers), pointer);
    }

    void press(double x, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {})
    {
        m_zoomPan->handlePress(QMouseEvent(QEvent::MouseButtonPress, {x, 50}, QPointF(), button, button, modifiers));
    }

    void move(double x, double y = 50)
    {
        m_zoomPan->handleMove(QMouseEvent(QEvent::MouseMove, {x, y}, QPointF(), Qt::NoButton, {}, {}));
    }

    bool release(double x, Qt::MouseButton button = Qt::LeftButton)
    {
        return m_zoomPan->handleRelease(QMouseEvent(QEvent::MouseButtonRelease, {x, 50}, QPointF(), button, {}, {}));
    }

private slots:
    void init()
    {
        const TimeRange range{Seconds(10), Seconds(20)};
        m_axis = ZoomPan::Axis{{range, QRectF(100, 0, 1000, 200)}, range};
        m_selected.reset();
        m_zoomPan = std::make_unique<ZoomPan>(m_widget, [this] { return m_axis; });
        connect(m_zoomPan.get(), &ZoomPan::viewRequested, this, [this](TimeRange asked) { m_axis->requested = asked; });
        connect(m_zoomPan.get(), &ZoomPan::rangeSelected, this, [this](TimeRange marked) { m_selected = marked; });
    }

    void theWheelZoomsAtThePointerAndAddsUpBeforeAnythingIsDrawn()
    {
        QVERIFY(wheel({0, 120}));
        QCOMPARE(view(), "10.4 18.4");
        wheel({0, 60});
        wheel({0, 60});
        QCOMPARE(view(), "10.72 17.12");
        wheel({0, -240});
        QCOMPARE(view(), "10 20");
    }

    void aSidewaysWheelAndShiftPan()
    {
        wheel({-120, 30});
        QCOMPARE(view(), "11 21");
        wheel({0, 240}, Qt::ShiftModifier);
        QCOMPARE(view(), "9 19");
    }

    void aTouchpadPansByItsPixels()
    {
        wheel({-120, 0}, {}, {-25, 0}, Qt::ScrollUpdate);
        QCOMPARE(view(), "10.25 20.25");
    }

    void aPinchKeepsTheMomentBetweenTheFingers()
    {
        const QPointF place(300, 50);
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, place, place,
                                  place, 1.0, {});
        QCoreApplication::sendEvent(&m_widget, &pinch);
        QCOMPARE(view(), "11 16");
    }

    void keysZoomAtThePointerOrTheFocusOrTheMiddle()
    {
        key(Qt::Key_W, QPointF(100, 50));
        QCOMPARE(view(), "10 16.4");
        key(Qt::Key_S, QPointF(100, 50));
        key(Qt::Key_Plus, QPointF(100, 50));
        QCOMPARE(view(), "11.8 18.2");
        key(Qt::Key_Minus);
        m_axis->focus = Seconds(12);
        m_zoomPan->zoom(0.5);
        QCOMPARE(view(), "11 16");
        m_axis->focus = Seconds(30);
        m_zoomPan->zoom(0.2);
        QCOMPARE(view(), "13 14");
    }

    void keysPanSelectAndShowAll()
    {
        const QSignalSpy whole(m_zoomPan.get(), &ZoomPan::wholeViewRequested);
        for (const Qt::Key code :
             {Qt::Key_D, Qt::Key_Right, Qt::Key_Right, Qt::Key_A, Qt::Key_Return, Qt::Key_Left, Qt::Key_Home}) {
            QVERIFY(key(code));
        }
        QCOMPARE(textOf(m_selected.value()), "12 22");
        QCOMPARE(view(), "11 21");
        QCOMPARE(whole.size(), 1);
        QVERIFY(!key(Qt::Key_S, std::nullopt, Qt::ControlModifier) && !key(Qt::Key_Escape));
    }

    void aLiveViewKeepsItsEnd()
    {
        m_zoomPan->setSessionQuery([] { return ZoomPan::SessionState{.followsLiveEnd = true}; });
        m_axis->focus = Seconds(12);
        key(Qt::Key_Plus);
        QCOMPARE(view(), "13.6 20");
    }

    void theViewStaysWithinItsLimits()
    {
        m_zoomPan->setSessionQuery([] { return ZoomPan::SessionState{.cycle = Seconds(0.1)}; });
        wheel({0, 120 * 100});
        QCOMPARE(view(), "11.8 12.8");
        m_zoomPan->zoomTo({Seconds(14.9), Seconds(15.1)});
        QCOMPARE(view(), "14.5 15.5");
        wheel({0, -120 * 10000});
        QCOMPARE(m_axis->requested.length().count(), 1e8);
    }

    void aDragSelectsAndKeepsItsStartWhileTheViewScrolls()
    {
        press(300);
        m_axis->drawn.view = {Seconds(11), Seconds(21)};
        move(600);
        QCOMPARE(textOf(m_zoomPan->draggedRange().value()), "12 16");
        QVERIFY(!release(5000));
        QCOMPARE(textOf(m_selected.value()), "12 21");
    }

    void aDragWithControlZooms()
    {
        press(600, Qt::LeftButton, Qt::ControlModifier);
        move(300);
        release(300);
        QCOMPARE(view(), "12 15");
        QVERIFY(!m_selected);
    }

    void aDragWithTheRightButtonPansBothWays()
    {
        int down = 0;
        connect(m_zoomPan.get(), &ZoomPan::pannedVertically, this, [&down](int pixels) { down += pixels; });
        press(600, Qt::RightButton);
        move(500, 60);
        move(400, 80);
        QVERIFY(!release(400, Qt::RightButton));
        QCOMPARE(view(), "12 22");
        QCOMPARE(down, 30);
        QVERIFY(!m_selected);
    }

    void aSmallMoveIsAClickAndEscapeEndsADrag()
    {
        press(300);
        move(301);
        QVERIFY(release(301));
        press(300);
        move(600);
        QVERIFY(key(Qt::Key_Escape));
        QVERIFY(!release(600) && !m_selected);
    }

    void withoutATimeAxisOnlyClicksCount()
    {
        m_axis.reset();
        QVERIFY(!wheel({0, 120}) && !key(Qt::Key_Plus));
        press(300);
        move(600);
        QVERIFY(release(600));
    }
};

CYCLESIGHT_SUITE(ZoomPanTest);
#include "zoom_pan_test.moc"
