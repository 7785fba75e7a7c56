#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <QJsonArray>
#include <QJsonDocument>

#include <random>

namespace cyclesight::test {
namespace {

constexpr std::uint64_t millisecond = 168'000;
constexpr std::uint64_t loopBudget = 100'000;

/// Calls, total, net, self, min, max and misses.
using Figures = QList<qint64>;

/// A 1 kHz loop on 115,200 baud, with ten times the spans that fit. It keeps its own figures as it goes.
class OverloadedLoop {
public:
    OverloadedLoop()
    {
        board.limitLink(11'520);
        PERF_SetBudget("loop", loopBudget);
    }

    void turn(std::uint64_t interruptTicks = 300)
    {
        const std::uint64_t start = board.now();
        PERF_START("loop");
        board.advance(50);
        PERF_ISR_ENTER("dma");
        board.advance(interruptTicks);
        PERF_ISR_EXIT();
        note("dma", interruptTicks, interruptTicks, interruptTicks);
        for (int step = 0; step < 20; ++step) {
            const std::uint64_t ticks = 1000 + m_random() % 1000;
            PERF_MEASURE("step", board.advance(ticks));
            note("step", ticks, ticks, ticks);
        }
        PERF_STOP("loop");
        const std::uint64_t elapsed = board.now() - start;
        note("loop", elapsed, elapsed - interruptTicks, 50);
        board.idle(millisecond - elapsed);
    }

    void run(int turns)
    {
        for (int count = 0; count < turns; ++count) {
            turn(count % 500 == 499 ? 90'000 : 300);
        }
    }

    ScriptedBoard board;
    QMap<QString, Figures> truth;

private:
    void note(const QString &name, qint64 elapsed, qint64 net, qint64 self)
    {
        const Figures before = truth.value(name, {0, 0, 0, 0, elapsed, 0, 0});
        const bool missed = name == "loop" && std::cmp_greater(elapsed, loopBudget);
        truth[name] = {before[0] + 1,
                       before[1] + elapsed,
                       before[2] + net,
                       before[3] + self,
                       std::min(before[4], elapsed),
                       std::max(before[5], elapsed),
                       before[6] + (missed ? 1 : 0)};
    }

    std::mt19937 m_random{1};
};

Figures figuresOf(const QJsonObject &stats, const QString &name)
{
    Figures figures;
    for (const char *field :
         {"calls", "total_cycles", "net_cycles", "self_cycles", "min_cycles", "max_cycles", "budget_misses"}) {
        figures << counterNamed(stats, name)[field].toInteger();
    }
    return figures;
}

QByteArray flushedBytes(ScriptedBoard &board)
{
    board.flush();
    const std::vector<std::uint8_t> bytes = board.takeBytes();
    return {reinterpret_cast<const char *>(bytes.data()), std::ssize(bytes)};
}

} // namespace

/// The real probe on a scripted clock, through the real program.
class ExactFiguresTest : public QObject {
    Q_OBJECT

    QJsonObject stats(const QString &path, const QStringList &options = {}) const
    {
        return runProgram(QStringList{"stats", path, "--format", "json"} + options).json();
    }

    static void compareAll(const QJsonObject &stats, const QMap<QString, Figures> &truth)
    {
        for (const QString &name : truth.keys()) {
            QCOMPARE(figuresOf(stats, name), truth[name]);
            for (const char *field :
                 {"calls", "total_cycles", "net_cycles", "self_cycles", "min_cycles", "max_cycles"}) {
                QVERIFY2(!counterNamed(stats, name)["estimated"].toArray().contains(field), field);
            }
        }
    }

    static void checkSpansAddUp(const QJsonObject &stats)
    {
        qint64 missing = 0;
        for (const QJsonValue counter : stats["counters"].toArray()) {
            missing += counter["calls"].toInteger() - counter["spans_received"].toInteger();
        }
        QCOMPARE(stats["spans_lost"].toInteger(), missing);
    }

    ScratchFolder m_folder;

private slots:
    void acrossAWrapAndAMinuteOfOnlyTicks()
    {
        ScriptedBoard board(168'000'000, UINT32_MAX - 500);
        const qint64 minute = 60'000 * millisecond;
        board.span("short", 1000);
        board.poll();
        board.span("short", 3000);
        PERF_START("long");
        board.advance(minute);
        board.span("short", 2000);
        PERF_STOP("long");
        const QString raw = m_folder.write("wrap.bin", flushedBytes(board));
        QCOMPARE(runProgram({"export", raw, "-o", m_folder.path("wrap.cys")}).status, 0);
        const qint64 whole = minute + 2000;
        for (const QString &path : {raw, m_folder.path("wrap.cys")}) {
            const QJsonObject figures = stats(path);
            compareAll(figures, {{"short", {3, 6000, 6000, 6000, 1000, 3000, 0}},
                                 {"long", {1, whole, whole, minute, whole, whole, 0}}});
            QCOMPARE(figures["boots"].toInt(), 1);
            QCOMPARE(figures["spans_lost"].toInt(-1), 0);
        }
    }

    void onASlowLinkAndAcrossResets()
    {
        OverloadedLoop loop;
        for (const char *name : {"step", static_cast<const char *>(nullptr), "loop"}) {
            loop.run(1111);
            PERF_Reset(name);
        }
        const QJsonObject figures = stats(m_folder.write("slow.bin", flushedBytes(loop.board)));
        compareAll(figures, loop.truth);
        checkSpansAddUp(figures);
        QVERIFY(figures["spans_lost"].toInteger() > 3333 * 22 * 9 / 10);
    }

    void afterLostAndDamagedBytes()
    {
        OverloadedLoop loop;
        loop.run(5000);
        QByteArray bytes = flushedBytes(loop.board);
        std::mt19937 random(2);
        for (int harm = 0; harm < 60; ++harm) {
            const auto at = static_cast<qsizetype>(300 + random() % (bytes.size() - 300));
            bytes.replace(at, harm % 3 == 0 ? 1 : random() % 200,
                          harm % 3 == 1   ? ""
                          : harm % 3 == 0 ? "\x55"
                                          : "a direct printf\n");
        }
        const QJsonObject figures = stats(m_folder.write("harmed.bin", bytes + flushedBytes(loop.board)));
        compareAll(figures, loop.truth);
        checkSpansAddUp(figures);
        QVERIFY(figures["frames_damaged"].toInt() >= 30);
    }

    void sinceTheBootAfterAttachingAtAnyByte()
    {
        OverloadedLoop loop;
        loop.run(2000);
        QByteArray bytes = flushedBytes(loop.board);
        const qsizetype lastFlush = bytes.size();
        bytes += flushedBytes(loop.board);
        for (const qsizetype cut : {qsizetype{1}, qsizetype{77}, lastFlush / 3, lastFlush / 2 + 1, lastFlush - 1}) {
            compareAll(stats(m_folder.write("late.bin", bytes.mid(cut)), {"--since-boot"}), loop.truth);
        }
    }

    void oneMissInSixtyThousandArrivesWithItsCause()
    {
        OverloadedLoop loop;
        for (int turn = 0; turn < 60'000; ++turn) {
            loop.turn(turn == 41'234 ? 84'000 : 300);
        }
        const QString raw = m_folder.write("spike.bin", flushedBytes(loop.board));
        QCOMPARE(counterNamed(stats(raw), "loop")["budget_misses"].toInt(), 1);
        QCOMPARE(runProgram({"export", raw, "-o", m_folder.path("spike.json")}).status, 0);
        QMap<QString, double> longest;
        for (const QJsonValue event : QJsonDocument::fromJson(m_folder.read("spike.json"))["traceEvents"].toArray()) {
            longest[event["name"].toString()] = std::max(longest[event["name"].toString()], event["dur"].toDouble());
        }
        QVERIFY(std::abs(longest["dma"] - 500) < 0.01);
        QVERIFY(std::abs(longest["loop"] - static_cast<double>(loop.truth["loop"][5]) / 168) < 0.01);
    }

    void aStuckClockIsReported()
    {
        ScriptedBoard board;
        board.span("pid", 0);
        const QJsonObject figures = stats(m_folder.write("stuck.bin", flushedBytes(board)));

        QVERIFY(QJsonDocument(figures["warnings"].toArray()).toJson().contains("clock"));
        QVERIFY(counterNamed(figures, "pid")["mean_us"].isNull());
    }
};

CYCLESIGHT_SUITE(ExactFiguresTest);

} // namespace cyclesight::test

#include "exact_figures_test.moc"
