#include "model/input_error.h"
#include "store/write/recording.h"
#include "support/every_answer.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

namespace {

/// A session of ten rounds, with one item of each kind in a round.
struct Sketch {
    ClockRate rate{1e6, true, true};
    Boot boot{Seconds(0), Seconds(10), Seconds(10), {}, 1, {.clockHz = 1'000'000}};
    Span span{Seconds(0.5), Seconds(1), {5e5}, {4e5}, {3e5}, CounterId{0}, PathId{0}};
    Interval interval{Seconds(0), Seconds(1), CounterId{0}, totalsOf(span)};
    Reading reading{Seconds(1), CounterId{1}, 2.5};
    TotalsBeforeAttach beforeAttach{CounterId{0}, {Seconds(0), Seconds(0.1)}, totalsOf(span)};
    OpenSpan open;
    Seconds step{1};
    CounterKind readingKind = CounterKind::Value;
    int firstRoundWithBoot = 0;

    void write(const std::filesystem::path &file) const
    {
        Recording recording(file, "sketch");
        recording.catalog().rate = rate;
        recording.catalog().startedAt += std::chrono::hours(400'000);
        recording.add(beforeAttach);
        recording.board().openSpans = {open};
        recording.pathFor({noPath, recording.counterFor({"work", CounterKind::Code}), recording.laneFor({})});
        recording.counterFor({"speed", readingKind});
        recording.setTimebase({rate.hz, span.elapsed.count / (span.end - span.start).count() / rate.hz});
        for (int round = 0; round < 10; ++round) {
            recording.catalog().boots.assign(round >= firstRoundWithBoot ? 1 : 0, boot);
            recording.setNow(step * (round + 1));
            recording.streams().spans.append(shifted(span, round));
            recording.streams().intervals.append(shifted(interval, round));
            recording.add(Reading{recording.now(), reading.counter, round % 3 == 0 ? -reading.number : reading.number});
            recording.markStatus();
            recording.counterFor({"later", CounterKind::Code});
        }
        recording.commit();
    }

    template <typename Item>
    Item shifted(Item item, int round) const
    {
        item.start += step * round;
        item.end += step * round;
        return item;
    }
};

} // namespace

/// Sessions with right checksums and odd contents.
class ValidationTest : public QObject {
    Q_OBJECT

    static bool isAnswered(const std::function<void(Sketch &)> &change)
    {
        const QTemporaryDir folder;
        const std::filesystem::path file = folder.filePath("odd.cys").toStdString();
        Sketch sketch;
        change(sketch);
        sketch.write(file);
        try {
            return answersAll(everyAnswerOf(openSession(file)));
        } catch (const InputError &) {
            return false;
        }
    }

private slots:
    void whatNoRecorderWritesIsRefused()
    {
        QVERIFY(isAnswered([](Sketch &) {}));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.span.counter = CounterId{3}; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.span.path = PathId{1}; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.span.lane = LaneId{1}; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.interval.counter = noCounter; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.interval.totals.max.count = NAN; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.interval.totals.sum.count = -1; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.reading.number = HUGE_VAL; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.boot.probe.clockHz = 0; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.boot.end = Seconds(1e300); }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.open.lane = LaneId{1}; }));
    }

    void aStepOfTheReplayMayUseOnlyTheCountersThatItHas()
    {
        QVERIFY(!isAnswered([](Sketch &odd) { odd.beforeAttach.counter = CounterId{2}; }));
        QVERIFY(!isAnswered([](Sketch &odd) { odd.open.counter = CounterId{2}; }));
    }

    /// A step of the replay has the heap but no boot. The findings must get past it, to the queries that refuse.
    void aHeapBeforeAnyBootEndsInAnError()
    {
        QVERIFY(!isAnswered([](Sketch &odd) {
            odd.readingKind = CounterKind::Heap;
            odd.firstRoundWithBoot = 9;
            odd.span.lane = LaneId{1};
        }));
        QVERIFY(isAnswered([](Sketch &odd) {
            odd.readingKind = CounterKind::Heap;
            odd.firstRoundWithBoot = 9;
        }));
    }

    void extremeFiguresAreAnswered()
    {
        QVERIFY(isAnswered([](Sketch &odd) { odd.reading.number = 1.7e308; }));
        QVERIFY(
            isAnswered([](Sketch &odd) { odd.interval.totals.calls = odd.interval.totals.misses = UINT64_MAX / 8; }));
        QVERIFY(isAnswered([](Sketch &odd) { odd.boot.cores = 0; }));
        QVERIFY(isAnswered([](Sketch &odd) {
            odd.rate.hz = 1;
            odd.span.elapsed = {1e29};
            odd.span.start = Seconds(0);
            odd.span.net = odd.span.self = {};
            odd.span.missed = true;
            odd.interval.totals = totalsOf(odd.span);
        }));
        QVERIFY(isAnswered([](Sketch &odd) {
            odd.step = Seconds(1e11);
            odd.span.missed = true;
            odd.interval.totals = totalsOf(odd.span);
            odd.boot.end = odd.boot.reportedTo = odd.boot.unseen = Seconds(1e12);
        }));
    }

    void onlyALostStretchLacksACounter()
    {
        QVERIFY(!isAnswered([](Sketch &sketch) { sketch.span.counter = noCounter; }));
    }
};

CYCLESIGHT_SUITE(ValidationTest);
#include "validation_test.moc"
