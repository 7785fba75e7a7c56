#include "store/file/span_codec.h"
#include "support/suite.h"

#include <random>

using namespace cyclesight;

class SpanCodecTest : public QObject {
    Q_OBJECT

    /// Spans in no order and with no relation between their figures, so that every prediction fails.
    static std::vector<Span> wildSpans(const Timebase &timebase)
    {
        std::mt19937_64 random(7);
        const auto ticks = [&] { return random() >> (20 + random() % 44); };
        std::vector<Span> spans;
        for (int index = 0; index < 5000; ++index) {
            const auto end = static_cast<std::int64_t>(ticks());
            const std::uint64_t elapsed = ticks();
            spans.push_back({timebase.moment(end - static_cast<std::int64_t>(elapsed)), timebase.moment(end),
                             timebase.duration(elapsed), timebase.duration(ticks()), timebase.duration(ticks()),
                             static_cast<CounterId>(random() % 300), noPath, static_cast<LaneId>(random() % 3),
                             static_cast<std::uint8_t>(random() % 4 * 85), random() % 2 == 0, random() % 2 == 0,
                             random() % 2 == 0});
        }
        return spans;
    }

private slots:
    void anySpansComeBackBitForBit()
    {
        for (const Timebase timebase :
             {Timebase{168e6, 1}, Timebase{168e6, 16.0 / 168}, Timebase{32768, 1e9 / 32768}}) {
            const std::vector<Span> spans = wildSpans(timebase);
            QVERIFY(decodeSpans(encodeSpans(spans, timebase)) == spans);
        }
    }

    void aFlippedBitIsNoticedOrHarmless()
    {
        const Timebase timebase{1e6, 1};
        const std::vector<Span> spans = wildSpans(timebase);
        const Bytes block = encodeSpans(spans, timebase);
        int noticed = 0;
        for (std::size_t place = 0; place < block.size(); place += 211) {
            Bytes damaged = block;
            damaged[place] ^= 0x10;
            try {
                QVERIFY(decodeSpans(damaged) == spans);
            } catch (const DamagedBlock &) {
                ++noticed;
            }
        }
        QVERIFY(noticed > 100);
    }
};

CYCLESIGHT_SUITE(SpanCodecTest);
#include "span_codec_test.moc"
