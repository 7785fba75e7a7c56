#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

namespace cyclesight::test {
namespace {

constexpr std::uint32_t slowLink = 11'520;
constexpr std::uint64_t millisecond = 168'000;

/// One turn of a 1 kHz loop, with ten times the spans that the slow link carries.
void busyTurn(ScriptedBoard &board, std::uint64_t interruptTicks = 300)
{
    const std::uint64_t start = board.now();
    PERF_START("loop");
    PERF_ISR_ENTER("dma");
    board.advance(interruptTicks);
    PERF_ISR_EXIT();
    for (int step = 0; step < 20; ++step) {
        board.span("step " + std::to_string(step % 4), 2000 + step);
    }
    PERF_STOP("loop");
    board.idle(millisecond - (board.now() - start));
}

bool hasArrived(const Received &received, const std::string &name, std::uint64_t longerThan)
{
    return std::ranges::any_of(received.of<record::Span>(name),
                               [longerThan](const record::Span &span) { return span.elapsed > longerThan; });
}

bool hasCaptured(const Received &received, const std::string &name, std::uint64_t longerThan)
{
    return std::ranges::any_of(received.of<record::Span>(name), [longerThan](const record::Span &span) {
        return span.captured && span.elapsed > longerThan;
    });
}

std::uint64_t longestSilence(const Received &received, const std::string &name)
{
    std::uint64_t longest = 0;
    std::uint64_t sentAt = 0;
    std::uint64_t reportedAt = 0;
    const record::Key key = received.name(name).key;
    for (const Record &record : received.records()) {
        if (const auto *frame = std::get_if<record::Frame>(&record)) {
            sentAt = frame->sentAt;
        } else if (const auto *report = std::get_if<record::Report>(&record); report != nullptr && report->key == key) {
            longest = std::max(longest, sentAt - std::exchange(reportedAt, sentAt));
        }
    }
    return longest;
}

} // namespace

class ProbeLinkTest : public QObject {
    Q_OBJECT

private slots:
    void aFastLinkLosesNoSpanWhateverIsCaptured()
    {
        ScriptedBoard board;
        PERF_SetBudget("loop", 50'000);
        for (int turn = 0; turn < 2000; ++turn) {
            busyTurn(board, turn % 97 == 0 ? 10'000 + turn : 300);
        }
        board.flush();
        const Received received(board.takeBytes());
        QCOMPARE(received.all<record::Span>().size(), 2000U * 22);
        QCOMPARE(std::ranges::count_if(received.all<record::Span>(), &record::Span::afterGap), 0);
    }

    void manyCountersDoNotCrowdOutSpansOnAFrozenClock()
    {
        ScriptedBoard board;
        for (int turn = 0; turn < 5000; ++turn) {
            board.span("a rather long name of a counter " + std::to_string(turn % 250), 100'000);
            if (turn % 8 == 7) {
                board.poll();
            }
        }
        for (int poll = 0; poll < 5000; ++poll) {
            board.poll();
        }
        const Received received(board.takeBytes());
        QCOMPARE(received.all<record::Span>().size(), 5000U);
        QVERIFY(std::ranges::none_of(received.all<record::Health>(), &record::Health::clockStuck));
    }

    void aSlowLinkGetsWholeWindowsAndSteadyReports()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        for (int turn = 0; turn < 3000; ++turn) {
            busyTurn(board);
        }
        const Received received(board.takeBytes());
        const std::vector<record::Span> spans = received.all<record::Span>();
        const auto gaps = std::ranges::count_if(spans, &record::Span::afterGap);
        QVERIFY(spans.size() < 3000 * 22 / 9);
        QVERIFY(gaps > 0 && std::ssize(spans) / gaps >= 30);
        QVERIFY(longestSilence(received, "loop") < 330 * millisecond);
    }

    void anOutlierIsCapturedWithTheSpansAroundIt()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        PERF_START("mission");
        for (int turn = 0; turn < 2000; ++turn) {
            busyTurn(board, turn == 1234 ? 9000 : 300);
        }
        PERF_STOP("mission");
        board.flush();
        const Received received(board.takeBytes());
        QVERIFY(hasCaptured(received, "dma", 8999));
        QVERIFY(hasCaptured(received, "loop", 49'000));
        QVERIFY(hasCaptured(received, "mission", 0));
    }

    void aMissOutranksAnOutlierJustBeforeIt()
    {
        for (int distance = 1; distance < 60; distance += 3) {
            ScriptedBoard board;
            board.limitLink(slowLink);
            PERF_SetBudget("loop", 60'000);
            for (int turn = 0; turn < 1000; ++turn) {
                board.span("erratic", turn == 600 ? 5000 : 100);
                busyTurn(board, turn == 600 + distance ? 30'000 : 300);
            }
            const Received received(board.takeBytes());
            QVERIFY2(hasArrived(received, "loop", 60'000), qPrintable(QString::number(distance)));
            QVERIFY2(hasArrived(received, "dma", 29'999), qPrintable(QString::number(distance)));
        }
    }

    void constantMissesStarveNothing()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        PERF_SetBudget("loop", 1);
        for (int turn = 0; turn < 3000; ++turn) {
            busyTurn(board);
        }
        const Received received(board.takeBytes());
        const std::vector<record::Span> spans = received.all<record::Span>();
        const auto captured = std::ranges::count_if(spans, &record::Span::captured);
        QVERIFY(captured > 0 && captured < std::ssize(spans) / 2);
        QVERIFY(longestSilence(received, "loop") < 330 * millisecond);
    }

    void everyFlushTellsALateHostAll()
    {
        ScriptedBoard board;
        board.span("pid", 100);
        board.flush();
        board.takeBytes();
        board.flush();
        const Received received(board.takeBytes());
        QCOMPARE(received.last<record::DeviceInfo>().clockHz, 168'000'000U);
        QCOMPARE(received.report("pid").total, 100U);
    }

    void aFlushThatWasGivenUpDoesNotShortenTheNext()
    {
        for (int tries = 1; tries < 30; ++tries) {
            ScriptedBoard board;
            board.limitLink(slowLink);
            for (int turn = 0; turn < tries; ++turn) {
                board.span("pid", 100);
                PERF_Flush();
                board.idle(200 * millisecond);
            }
            board.span("pid", 100);
            board.flush();
            QCOMPARE(Received(board.takeBytes()).report("pid").calls, tries + 1U);
        }
    }

    void aFlushEndsThoughInterruptsNeverDo()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        board.span("before", 100);
        int turns = 0;
        for (; !PERF_Flush() && turns < 100'000; ++turns) {
            busyTurn(board);
        }
        QVERIFY(turns < 100'000);
        QCOMPARE(Received(board.takeBytes()).report("before").calls, 1U);
    }

    void textGoesBetweenFramesAndItsLossIsCounted()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        std::string printed;
        for (int turn = 0; turn < 1000; ++turn) {
            const std::string line = turn % 20 == 0 ? "turn " + std::to_string(turn) + ": 21 °C\n" : "";
            printed += line;
            QCOMPARE(PERF_Text(line.data(), line.size()), line.size());
            busyTurn(board);
        }
        board.flush();
        const std::string flood(PERF_TEXT_SIZE + 10, 'x');
        printed += flood.substr(0, PERF_Text(flood.data(), flood.size()));
        board.flush();
        const Received received(board.takeBytes(), 11);
        QCOMPARE(received.text(), printed);
        QCOMPARE(received.last<record::Health>().textDropped, 10U);
        QVERIFY(received.all<record::Damage>().empty());
    }

    void fourCoresShareOneLink()
    {
        ScriptedBoard board;
        board.limitLink(slowLink);
        for (unsigned turn = 0; turn < 4000; ++turn) {
            board.switchToCore(turn % 4);
            board.span("work", 100 + turn % 4);
            board.idle(millisecond / 8);
        }
        board.flush();
        const Received received(board.takeBytes());
        QVERIFY(received.all<record::Damage>().empty());
        for (int core = 0; core < 4; ++core) {
            QCOMPARE(received.report("work", core).total, 1000U * (100 + core));
            QVERIFY(received.of<record::Span>("work", core).size() > 50);
        }
    }
};

CYCLESIGHT_SUITE(ProbeLinkTest);

} // namespace cyclesight::test

#include "probe_link_test.moc"
