#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <random>

namespace cyclesight::test {
namespace {

constexpr std::uint64_t boardSecond = 168'000'000;

/// The wire without one of its frames.
std::vector<std::uint8_t> withoutFrame(std::vector<std::uint8_t> bytes, int index)
{
    auto start = bytes.begin();
    for (int frame = 0; frame < index; ++frame) {
        start = std::find(start, bytes.end(), 0) + 1;
    }
    bytes.erase(start, std::find(start, bytes.end(), 0) + 1);
    return bytes;
}

/// Each report of a counter, with its frame's time.
std::vector<std::pair<std::uint64_t, record::Report>> timedReports(const Received &received, const std::string &name)
{
    std::vector<std::pair<std::uint64_t, record::Report>> reports;
    const record::Key key = received.name(name).key;
    std::uint64_t sentAt = 0;
    for (const Record &record : received.records()) {
        if (const auto *frame = std::get_if<record::Frame>(&record)) {
            sentAt = frame->sentAt;
        } else if (const auto *report = std::get_if<record::Report>(&record); report != nullptr && report->key == key) {
            reports.emplace_back(sentAt, *report);
        }
    }
    return reports;
}

} // namespace

class ProbeReportsTest : public QObject {
    Q_OBJECT

private slots:
    void theBucketsHoldEveryCall_data()
    {
        QTest::addColumn<quint32>("hertz");
        QTest::addColumn<quint64>("first");
        for (const quint32 hertz : {1000U, 1'000'000U, 168'000'000U, 1'000'000'000U}) {
            for (const quint64 first : {0ULL, 20ULL, 17'000ULL, 3'000'000'000ULL, 1ULL << 34}) {
                QTest::addRow("%u Hz, first %llu", hertz, first) << hertz << first;
            }
        }
    }

    void theBucketsHoldEveryCall()
    {
        QFETCH(quint32, hertz);
        QFETCH(quint64, first);
        ScriptedBoard board(hertz);
        board.limitLink(0);
        std::mt19937_64 random(hertz + first);
        std::vector<std::uint64_t> durations{first};
        for (int call = 0; call < 3000; ++call) {
            // Powers of two and their neighbours lie on the edges.
            const std::uint64_t power = std::uint64_t{1} << random() % 34;
            durations.push_back(power - 1 + (call % 2 == 0 ? random() % 3 : random() % power));
        }
        for (const std::uint64_t duration : durations) {
            PERF_MEASURE("work", board.advance(duration));
        }
        board.unlimitLink();
        board.flush();
        const record::DurationBuckets buckets = Received(board.takeBytes()).report("work").buckets.value();
        for (std::size_t index = 0; index < record::DurationBuckets::size; ++index) {
            QCOMPARE(buckets.counts[index], std::ranges::count_if(durations, [&](std::uint64_t duration) {
                         return buckets.lowest(index) <= duration && duration <= buckets.highest(index);
                     }));
        }
        QVERIFY(first < 2 || first > UINT32_MAX / 2 ||
                (first >= buckets.lowest(1) && first <= buckets.highest(record::DurationBuckets::size - 2)));
    }

    void theInnerBucketsCoverUsualDurations()
    {
        ScriptedBoard board;
        board.span("work", 16'800);
        board.flush();
        const record::DurationBuckets buckets = Received(board.takeBytes()).report("work").buckets.value();
        QVERIFY(buckets.lowest(1) < boardSecond / 1'000'000);
        QVERIFY(buckets.lowest(record::DurationBuckets::size - 1) > boardSecond / 10);
    }

    void aBucketWrapsAndOutlastsAReset()
    {
        ScriptedBoard board;
        for (int call = 0; call < 65'536 + 5; ++call) {
            PERF_MEASURE("work", board.advance(1000));
        }
        PERF_Reset("work");
        board.flush();
        const record::Report report = Received(board.takeBytes()).report("work");
        QCOMPARE(report.calls, 65'541U);
        QCOMPARE(std::ranges::max(report.buckets.value().counts), 5);
    }

    void oneBusyCounterAmongHundredsStaysFreshOnASlowLink()
    {
        ScriptedBoard board;
        for (int index = 0; index < 250; ++index) {
            board.span("module/counter " + std::to_string(index), 100);
        }
        board.span("busy", 100);
        board.flush();
        board.limitLink(3840);
        for (int turn = 0; turn < 3000; ++turn) {
            board.span("busy", 1000);
            board.idle(boardSecond / 100);
        }
        const Received received(board.takeBytes());
        for (const char *name : {"busy", "module/counter 100"}) {
            std::uint64_t last = 5 * boardSecond;
            for (const auto &[sentAt, report] : timedReports(received, name)) {
                QVERIFY2(sentAt < last + 2 * boardSecond, name);
                last = std::max(last, sentAt);
            }
            QVERIFY(last > 28 * boardSecond);
        }
    }

    void aLostReportIsNeverReplacedByAnOlderOne()
    {
        ScriptedBoard board;
        for (int call = 0; call < 3; ++call) {
            board.span("rare", 100);
            board.idle(boardSecond * 7 / 4);
        }
        const std::vector<std::uint8_t> bytes = board.takeBytes();
        const auto whole = timedReports(Received(bytes), "rare");
        QVERIFY(whole.size() >= 20);
        for (int lost = 0; lost < std::ranges::count(bytes, 0); ++lost) {
            const auto reports = timedReports(Received(withoutFrame(bytes, lost)), "rare");
            QVERIFY(reports.size() + 4 >= whole.size());
            for (const auto &[sentAt, report] : reports) {
                QCOMPARE(report.calls,
                         std::ranges::find(whole, sentAt, &decltype(whole)::value_type::first)->second.calls);
            }
        }
    }
};

CYCLESIGHT_SUITE(ProbeReportsTest);

} // namespace cyclesight::test

#include "probe_reports_test.moc"
