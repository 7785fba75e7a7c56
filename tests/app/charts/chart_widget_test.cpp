#include "charts/model/theme.h"
#include "charts/widgets/chart_widget.h"
#include "sample_charts.h"
#include "support/suite.h"

#include <QClipboard>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QMenu>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

class ChartWidgetTest : public QObject {
    Q_OBJECT

    const QString m_name = "Queue<int>::push & \"x\"";
    std::unique_ptr<ChartWidget> m_widget;

    /// By fractions of the plot, from its top left.
    QPoint at(double across, double down) const
    {
        const QRectF plot = m_widget->plotArea();
        return QPointF(plot.left() + across * plot.width(), plot.top() + down * plot.height()).toPoint();
    }

    QImage picture() const { return m_widget->grab().toImage().scaled(m_widget->size()); }

    /// QTest::mouseMove would move the real pointer, which cannot leave a small screen.
    void hover(QPoint position)
    {
        QMouseEvent event(QEvent::MouseMove, position, m_widget->mapToGlobal(position), Qt::NoButton, {}, {});
        QApplication::sendEvent(m_widget.get(), &event);
    }

    void drag(Qt::MouseButton button, Qt::KeyboardModifiers modifiers, double from, double to)
    {
        QTest::mousePress(m_widget.get(), button, modifiers, at(from, 0.4));
        QTest::mouseMove(m_widget.get(), at(to, 0.4));
        QTest::mouseRelease(m_widget.get(), button, modifiers, at(to, 0.4));
    }

    void turnWheel(QPoint position, QPoint angle)
    {
        QWheelEvent event(position, m_widget->mapToGlobal(position), {}, angle, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(m_widget.get(), &event);
    }

    static bool lastRangeIs(const QSignalSpy &spy, double from, double to)
    {
        constexpr double aboutAPixel = 0.02;
        const auto range = spy.isEmpty() ? TimeRange{} : spy.last().first().value<TimeRange>();
        return std::abs(range.from.count() - from) < aboutAPixel && std::abs(range.to.count() - to) < aboutAPixel;
    }

private slots:
    void init()
    {
        m_widget = std::make_unique<ChartWidget>();
        m_widget->setDescription(sampleHistory({m_name, "b"}));
        m_widget->resize(760, 400);
        m_widget->show();
        QVERIFY(QTest::qWaitForWindowExposed(m_widget.get(), 60000));
    }

    void cleanup() { m_widget.reset(); }

    void hoverPrintsValues()
    {
        QCOMPARE(m_widget->readoutAt(at(0.5, 0.1)),
                 "0:05.00\n" + m_name + "  10.0 µs  8.00 µs – 100 µs\nb  20.0 µs  18.0 µs – 22.0 µs");
        hover({1, 1});
        const QImage bare = picture();
        hover(at(0.5, 0.1));
        QVERIFY(picture() != bare);
    }

    void aClickNearASpikeNamesItsMoment()
    {
        const QSignalSpy moments(m_widget.get(), &ChartWidget::momentPicked);
        QTest::mouseClick(m_widget.get(), Qt::LeftButton, {}, at(0.5, 0.2) + QPoint(3, 0));
        QCOMPARE(moments.size(), 1);
        QCOMPARE(moments[0][0].value<Seconds>(), Seconds(5));
        QCOMPARE(moments[0][1].value<CounterId>(), CounterId{0});
    }

    void aClickPicksACounterInEveryChart()
    {
        const std::vector<std::tuple<ChartDescription, QPointF, CounterId>> cases{
            {samplePie({m_name, "b"}), {0.78, 0.78}, CounterId{1}},
            {samplePie({m_name, "b"}), {0.78, 0.22}, CounterId{0}},
            {sampleBars({m_name, "b"}), {0.2, 0.25}, CounterId{0}},
            {sampleRange({m_name, "b"}), {0.2, 0.75}, CounterId{1}},
            {sampleHistogram({m_name}), {0.2, 0.8}, CounterId{0}}};
        for (const auto &[chart, place, counter] : cases) {
            const QSignalSpy picks(m_widget.get(), &ChartWidget::counterPicked);
            m_widget->setDescription(chart);
            QTest::mouseClick(m_widget.get(), Qt::LeftButton, {}, at(place.x(), place.y()));
            QCOMPARE(picks.size(), 1);
            QCOMPARE(picks[0][0].value<CounterId>(), counter);
            QCOMPARE(m_widget->readoutAt(at(place.x(), place.y())).contains(m_name), counter == CounterId{0});
        }
    }

    void aDragSelectsAndChangesNothingItself()
    {
        const QSignalSpy selections(m_widget.get(), &ChartWidget::rangeSelected);
        const ChartDescription before = m_widget->description();
        drag(Qt::LeftButton, {}, 0.7, 0.2);
        QVERIFY(lastRangeIs(selections, 2, 7));
        QVERIFY(m_widget->description() == before);
    }

    void aSelectionIsShadedAndCanBeCleared()
    {
        const QSignalSpy cleared(m_widget.get(), &ChartWidget::selectionCleared);
        hover({1, 1});
        const QImage bare = picture();
        ChartDescription chart = m_widget->description();
        std::get<TimeChart>(chart.content).selection = {Seconds(2), Seconds(4)};
        m_widget->setDescription(chart);
        const QImage shaded = picture();
        QVERIFY(shaded.pixel(at(0.33, 0.4)) != bare.pixel(at(0.33, 0.4)));
        QCOMPARE(shaded.pixel(at(0.43, 0.4)), bare.pixel(at(0.43, 0.4)));
        QTest::keyClick(m_widget.get(), Qt::Key_Escape);
        QTest::mouseClick(m_widget.get(), Qt::LeftButton, {}, at(0.8, 0.3));
        QCOMPARE(cleared.size(), 2);
    }

    void threeKindsOfDragPan()
    {
        const std::vector<std::pair<Qt::MouseButton, Qt::KeyboardModifiers>> ways{
            {Qt::LeftButton, Qt::ShiftModifier}, {Qt::RightButton, {}}, {Qt::MiddleButton, {}}};
        for (const auto &[button, modifiers] : ways) {
            m_widget->setDescription(m_widget->description());
            const QSignalSpy views(m_widget.get(), &ChartWidget::viewRequested);
            drag(button, modifiers, 0.6, 0.3);
            QVERIFY(lastRangeIs(views, 3, 13));
            QVERIFY(m_widget->findChild<QMenu *>() == nullptr);
        }
    }

    void wheelStepsAddUpAroundThePointer()
    {
        const QSignalSpy views(m_widget.get(), &ChartWidget::viewRequested);
        turnWheel(at(0.25, 0.5), {0, 120});
        QVERIFY(lastRangeIs(views, 0.5, 8.5));
        turnWheel(at(0.25, 0.5), {0, 120});
        QVERIFY(lastRangeIs(views, 0.9, 7.3));
    }

    void keysDoAllThatThePointerDoes()
    {
        const QSignalSpy views(m_widget.get(), &ChartWidget::viewRequested);
        const QSignalSpy selections(m_widget.get(), &ChartWidget::rangeSelected);
        const QSignalSpy whole(m_widget.get(), &ChartWidget::wholeViewRequested);
        const QSignalSpy picks(m_widget.get(), &ChartWidget::counterPicked);
        QTest::keyClick(m_widget.get(), Qt::Key_Right);
        QVERIFY(lastRangeIs(views, 1, 11));
        QTest::keyClick(m_widget.get(), Qt::Key_Plus);
        QVERIFY(lastRangeIs(views, 2.8, 9.2));
        QTest::keyClick(m_widget.get(), Qt::Key_Return);
        QVERIFY(lastRangeIs(selections, 2.8, 9.2));
        QTest::keyClick(m_widget.get(), Qt::Key_Home);
        QCOMPARE(whole.size(), 1);
        QTest::keyClick(m_widget.get(), Qt::Key_Down);
        QCOMPARE(picks.size(), 1);
    }

    /// The scene is reused from frame to frame, and must keep nothing of what it showed.
    void anUpdatedChartLooksLikeANewOne()
    {
        const auto before = sampleCharts({"a", "b", "c", "d"});
        const auto after = sampleCharts({m_name, "b"});
        for (std::size_t kind = 0; kind < before.size(); ++kind) {
            ChartWidget used;
            used.resize(900, 500);
            used.setDescription(before[kind]);
            used.grab();
            ChartWidget fresh;
            for (ChartWidget *widget : {&used, &fresh}) {
                widget->setPalette(darkTheme().palette());
                widget->resize(500, 260);
                widget->setDescription(after[kind]);
            }
            QCOMPARE(used.grab().toImage(), fresh.grab().toImage());
        }
    }

    void theMenuCopiesAndSaves()
    {
        QTest::mouseClick(m_widget.get(), Qt::RightButton, {}, at(0.5, 0.5));
        auto *menu = m_widget->findChild<QMenu *>();
        QVERIFY(menu != nullptr);
        const QList<QAction *> actions = menu->actions();
        actions[actions.size() - 2]->trigger();
        QCOMPARE(QApplication::clipboard()->image().size(), m_widget->size() * 2);

        actions.last()->trigger();
        menu->close();
        m_widget->findChild<QSpinBox *>("width")->setValue(900);
        m_widget->findChild<QSpinBox *>("height")->setValue(450);
        emit m_widget->findChild<QDialogButtonBox *>()->accepted();
        const QTemporaryDir folder;
        auto *chooser = m_widget->findChild<QFileDialog *>();
        chooser->selectFile(folder.filePath("history"));
        static_cast<QDialog *>(chooser)->accept();
        QTRY_COMPARE_WITH_TIMEOUT(QImage(folder.filePath("history.png")).size(), QSize(900, 450), 60000);
    }
};

CYCLESIGHT_SUITE(ChartWidgetTest);
#include "chart_widget_test.moc"
