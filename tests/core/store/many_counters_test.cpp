#include "analysis/stats/history.h"
#include "analysis/stats/table.h"
#include "model/input_error.h"
#include "store/file/session_file.h"
#include "store/read/stream.h"
#include "support/record_script.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

/// Summaries that have many parts, and queries that ask for few of the counters.
class ManyCountersTest : public QObject {
    Q_OBJECT

    static constexpr std::uint32_t counters = 2500;

    struct Truth {
        std::uint64_t calls = 0;
        double sum = 0;
        std::vector<double> durations;
    };

    static std::string nameOf(std::uint32_t index) { return "function" + std::to_string(index); }

    void runOnePeriod(RecordScript &script)
    {
        for (int call = 0; call < 10'000; ++call) {
            const std::uint32_t index = m_random() % counters;
            const record::Ticks ticks = 20 + index % 50 + m_random() % 150;
            script.call(nameOf(index), ticks);
            m_truth[index].calls += 1;
            m_truth[index].sum += static_cast<double>(ticks);
            m_truth[index].durations.push_back(static_cast<double>(ticks));
        }
        script.report();
    }

    bool hasTrueTotals(const Table &table) const
    {
        return table.rows.size() == counters && std::ranges::all_of(table.rows, [&](const CounterRow &row) {
                   const Truth &truth = m_truth[indexOf(row.id)];
                   return row.calls == Figure<std::uint64_t>{truth.calls} &&
                          row.total == Figure<Cycles>{Cycles{truth.sum}};
               });
    }

    QTemporaryDir m_folder;
    std::filesystem::path m_file = m_folder.filePath("many.cys").toStdString();
    std::mt19937 m_random{7};
    std::vector<Truth> m_truth{counters};

private slots:
    /// The totals of a growing session come from a sum in the cache, through two levels of summaries.
    void initTestCase()
    {
        RecordScript script;
        for (std::uint32_t index = 0; index < counters; ++index) {
            script.key(nameOf(index));
        }
        SessionBuilder builder(m_file, "many");
        for (int period = 0; period < 62; ++period) {
            runOnePeriod(script);
            builder.add(script.take());
            QVERIFY(hasTrueTotals(makeTable(builder.snapshot(), {}, Detail{.busiest = 0})));
        }
        const Session session = builder.finish();
        QCOMPARE(session.streams().spans.index->levels.size(), 3);
        QCOMPARE(session.streams().intervals.index->levels.size(), 3);
    }

    void everyRowIsRightWhenReopened()
    {
        const Table table = makeTable(openSession(m_file));
        QVERIFY(hasTrueTotals(table));
        for (const CounterRow &row : table.rows) {
            std::vector<double> sorted = m_truth[indexOf(row.id)].durations;
            std::ranges::sort(sorted);
            QVERIFY(row.detailed && row.sparkline.size() > 1);
            QCOMPARE(row.p50.orZero().count, sorted[(sorted.size() + 1) / 2 - 1]);
        }
    }

    void aDetailedRowIsTheSameAsInTheWholeTable()
    {
        const Session session = openSession(m_file);
        for (const Scope &scope : {Scope{}, Scope{TimeRange{session.extent().to / 7, session.extent().to * 0.9}}}) {
            const Table whole = makeTable(session, scope);
            const Detail detail{{CounterId{0}, CounterId{1234}, CounterId{counters - 1}}, 5};
            const Table part = makeTable(session, scope, detail);
            std::vector<CounterRow> bySelf = whole.rows;
            std::ranges::sort(bySelf, std::greater(), [](const CounterRow &row) { return row.self.orZero(); });
            std::vector<CounterId> wanted = detail.counters;
            std::ranges::transform(std::span(bySelf).first(5), std::back_inserter(wanted), &CounterRow::id);
            for (const CounterRow &row : part.rows) {
                QCOMPARE(row.detailed, std::ranges::count(wanted, row.id) != 0);
                QVERIFY(row.detailed ? row == *whole.find(row.id)
                                     : !row.p99.value && row.mean == whole.find(row.id)->mean);
            }
            QCOMPARE(part.calls, whole.calls);
        }
    }

    /// A part that is read fails its check, so a query that gets its answer has not read any of the spoiled ones.
    void aQueryReadsOnlyThePartsOfItsCounters()
    {
        const std::filesystem::path spoiled = m_folder.filePath("spoiled.cys").toStdString();
        std::filesystem::copy_file(m_file, spoiled);
        const BlockId top{StreamKind::Spans, 2, 0};
        const SummaryRequest first{Summary::CounterTotals, CounterSet(CounterId{0})};
        const SummaryRequest last{Summary::CounterTotals, CounterSet(CounterId{counters - 1})};
        Database(spoiled, false).runScript("UPDATE parts SET data = x'00' WHERE id & 0xFFFFF != 0");

        const Session session = openSession(spoiled);
        const std::shared_ptr<const Summary> summary = spansOf(session).summary(top, first);
        QCOMPARE(summary->counters.size(), 1);
        QVERIFY(summary->counters[0].totals == spansOf(openSession(m_file)).summary(top, {})->counters[0].totals);
        QVERIFY_THROWS_EXCEPTION(InputError, spansOf(session).summary(top, last));
        QVERIFY_THROWS_EXCEPTION(InputError, spansOf(session).summary(top, {Summary::Cells, first.counters}));
    }

    void snapshotsShareTheNamesUntilOneIsAdded()
    {
        RecordScript script;
        SessionBuilder builder({}, "live");
        const auto callAndLook = [&](const std::string &name) {
            script.call(name, 10);
            script.report();
            builder.add(script.take());
            return builder.snapshot();
        };
        callAndLook("a");
        const Session first = callAndLook("a");
        const Session second = callAndLook("a");
        const Session third = callAndLook("b");
        QCOMPARE(second.catalog().counters.begin(), first.catalog().counters.begin());
        QCOMPARE(second.catalog().counters.size(), 1);
        QCOMPARE(third.counter(CounterId{1}).name, "b");
    }

    void countersOfOneNameAreToldApartByTheirAddresses()
    {
        const std::filesystem::path file = m_folder.filePath("addresses.cys").toStdString();
        const std::array<std::optional<CodeAddress>, 5> addresses{
            CodeAddress{1, 0x800}, CodeAddress{1, 0x900}, CodeAddress{2, 0x800}, std::nullopt, CodeAddress{1, 0x800}};
        Records records{record::Frame{.first = true}, record::DeviceInfo{.clockHz = 1000},
                        record::Frame{.sentAt = 100}};
        for (std::uint32_t index = 0; index < addresses.size(); ++index) {
            records.emplace_back(record::Name{record::Key{index}, CounterKind::Code, "init", addresses[index]});
            records.emplace_back(record::Report{.key = record::Key{index}, .calls = 1U << index});
        }
        SessionBuilder builder(file, "addresses");
        builder.add(records);
        builder.finish();

        const Session session = openSession(file);
        std::vector<std::uint64_t> calls;
        for (const CounterRow &row : makeTable(session).rows) {
            QVERIFY(session.counter(row.id).address == addresses[calls.size()]);
            calls.push_back(row.calls.orZero());
        }
        QCOMPARE(calls, (std::vector<std::uint64_t>{17, 2, 4, 8}));
    }
};

CYCLESIGHT_SUITE(ManyCountersTest);
#include "many_counters_test.moc"
