#include "store/file/block_codec.h"
#include "support/suite.h"

using namespace cyclesight;

namespace {

/// One record as three releases might know it.
template <int revisions>
struct GrowingRecord {
    std::uint32_t id = 0;
    Seconds at{};
    std::string name = "unnamed";
    std::vector<std::uint32_t> counts;

    template <typename Archive>
    static void layoutOf(Archive &archive, FieldOf<Archive, GrowingRecord> record)
    {
        archive(record.id);
        if constexpr (revisions >= 1) {
            archive.added(1, record.name);
        }
        archive(record.at);
        if constexpr (revisions >= 2) {
            archive.added(2, record.counts);
        }
    }
    friend void layout(BlockWriter &writer, const GrowingRecord &record) { layoutOf(writer, record); }
    friend void layout(BlockReader &reader, GrowingRecord &record) { layoutOf(reader, record); }
};

template <int writer, int reader>
bool readsWhatBothKnow()
{
    const std::vector<GrowingRecord<writer>> written{{1, Seconds(0.5), "one", {1}}, {2, Seconds(9), "two", {3, 4}}};
    const auto read = decodeBlock<std::vector<GrowingRecord<reader>>>(encodeBlock(written), sessionFormatVersion);
    constexpr int common = std::min(writer, reader);
    return std::ranges::equal(written, read, [](const auto &before, const auto &after) {
        return after.id == before.id && after.at == before.at &&
               after.name == (common >= 1 ? before.name : "unnamed") &&
               after.counts == (common >= 2 ? before.counts : std::vector<std::uint32_t>());
    });
}

} // namespace

class BlockCodecTest : public QObject {
    Q_OBJECT

private slots:
    void aRecordCanGainFields()
    {
        QVERIFY((readsWhatBothKnow<2, 2>()));
        QVERIFY((readsWhatBothKnow<0, 2>() && readsWhatBothKnow<1, 2>()));
        QVERIFY((readsWhatBothKnow<2, 0>() && readsWhatBothKnow<2, 1>()));
    }

    void equalAndUnequalTimesComeBack()
    {
        for (unsigned unequal = 0; unequal < 32; ++unequal) {
            const auto time = [unequal](unsigned bit) { return Cycles{(unequal >> bit & 1) != 0 ? 0.5 + bit : 900}; };
            const Totals totals{3, 1, {900}, time(0), time(1), time(2), time(3), time(4), Seconds(2)};
            QVERIFY(decodeBlock<Totals>(encodeBlock(totals), sessionFormatVersion) == totals);
        }
    }

    void aHistogramIsTheSameWithFewBinsAndWithMany()
    {
        Histogram histogram;
        std::map<double, std::uint64_t> truth;
        for (int step = 0; step < 100; ++step) {
            const double cycles = (step * 37 + 100) % 83 + 1;
            histogram.add({cycles}, 200);
            truth[cycles] += 200;

            Histogram copy;
            copy.addEncoded(histogram.encoded());
            std::map<double, std::uint64_t> bins;
            copy.forEachBin([&](Cycles from, Cycles, std::uint64_t count) { bins[from.count] = count; });
            QVERIFY(bins == truth);
            QCOMPARE(copy.mean().count, histogram.mean().count);
        }
    }
};

CYCLESIGHT_SUITE(BlockCodecTest);
#include "block_codec_test.moc"
