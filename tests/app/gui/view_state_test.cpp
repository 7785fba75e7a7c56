#include "gui/state/query.h"
#include "gui/state/view_state.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"

#include <QSemaphore>
#include <QSignalSpy>
#include <QThread>

namespace cyclesight::test {

using namespace std::chrono_literals;

class ViewStateTest : public QObject {
    Q_OBJECT

private slots:
    void theViewFollowsUntilItIsMovedAway()
    {
        SyntheticSession board({{.name = "work", .cycles = 1000}});
        board.run(40s);
        ViewState state;
        state.replaceSession(board.snapshot(), {.live = true, .advancing = true});
        QCOMPARE(state.viewedRange(), (TimeRange{10s, 40s}));

        state.setViewedRange({-5s, 5s});
        board.run(10s);
        state.setSession(board.snapshot());
        QCOMPARE(state.viewedRange(), (TimeRange{0s, 10s}));

        state.setViewedRange({45s, 55s});
        board.run(10s);
        state.setSession(board.snapshot());
        QCOMPARE(state.viewedRange(), (TimeRange{50s, 60s}));

        state.resetView();
        QCOMPARE(state.viewedRange(), (TimeRange{30s, 60s}));
    }

    void aSelectionKeepsWithinTheSessionAndEndsWithIt()
    {
        SyntheticSession board({{.name = "work", .cycles = 1000}});
        board.run(4s);
        ViewState state;
        state.replaceSession(board.snapshot());
        state.selectRange(TimeRange{3s, 9s});
        QCOMPARE(state.scope().range, (TimeRange{3s, 4s}));
        state.selectRange(TimeRange{5s, 9s});
        QVERIFY(!state.scope().range);

        state.selectRange(TimeRange{1s, 2s});
        state.selectCounter(CounterId{0});
        state.replaceSession({});
        QVERIFY(!state.scope().range);
        QCOMPARE(state.selectedCounter(), noCounter);
    }

    void ofTheWaitingQueriesOnlyTheLastRuns()
    {
        ViewState state;
        Query query(state);
        const auto gate = std::make_shared<QSemaphore>();
        QList<int> shown;
        for (const int number : {1, 2, 3}) {
            query.run(
                [gate, number, guiThread = QThread::currentThread()] {
                    gate->acquire();
                    return QThread::currentThread() == guiThread ? -1 : number;
                },
                [&](int result) { shown.append(result); });
        }
        gate->release(3);
        EVENTUALLY(!query.isBusy());
        QCOMPARE(shown, (QList{1, 3}));
    }

    void aNewChoiceCancelsASlowQuery()
    {
        ViewState state;
        Query query(state);
        QList<int> shown;
        const auto show = [&](int result) { shown.append(result); };
        query.run(
            []() -> int {
                for (;;) {
                    throwIfCancelled();
                    QThread::msleep(1);
                }
            },
            show);
        state.setUnit(TimeUnit::Cycles);
        query.run([] { return 2; }, show);
        EVENTUALLY_EQUAL(shown, QList{2});
    }

    void aResultOfAnotherSessionIsDropped()
    {
        ViewState state;
        Query query(state);
        bool shown = false;
        query.run([] { return true; }, [&](bool) { shown = true; });
        state.replaceSession({});
        EVENTUALLY(!query.isBusy());
        QVERIFY(!shown);
    }

    void anInputErrorIsReported()
    {
        ViewState state;
        Query query(state);
        const QSignalSpy failures(&state.events(), &WindowEvents::failed);
        query.run([]() -> int { throw InputError("block 7 is damaged"); }, [](int) {});
        EVENTUALLY_EQUAL(failures.size(), 1);
        QCOMPARE(failures[0][0].toString(), "block 7 is damaged");
    }
};

CYCLESIGHT_SUITE(ViewStateTest);

} // namespace cyclesight::test

#include "view_state_test.moc"
