#include "decoders/probe/framing.h"
#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <random>

namespace cyclesight::test {
namespace {

using Bytes = std::vector<std::uint8_t>;

Bytes bytesOf(std::string_view text)
{
    return {text.begin(), text.end()};
}

Bytes joined(std::initializer_list<Bytes> parts)
{
    Bytes all;
    for (const Bytes &part : parts) {
        all.insert(all.end(), part.begin(), part.end());
    }
    return all;
}

Bytes someFrames(int loops)
{
    ScriptedBoard board;
    for (int loop = 0; loop < loops; ++loop) {
        board.span("filter", 1000 + 37 * loop);
        board.span("control", 247);
        board.idle(168'000);
    }
    board.flush();
    return board.takeBytes();
}

/// Where frame `index` starts, in a stream without text.
std::size_t startOfFrame(const Bytes &bytes, int index)
{
    auto at = bytes.begin();
    for (int frame = 0; frame < index; ++frame) {
        at = std::find(at, bytes.end(), 0) + 1;
    }
    return at - bytes.begin();
}

Bytes randomBytes(std::size_t count, unsigned seed)
{
    std::mt19937 random(seed);
    Bytes bytes(count);
    std::ranges::generate(bytes, [&random] { return static_cast<std::uint8_t>(random()); });
    return bytes;
}

std::size_t noiseIn(const Received &received)
{
    std::size_t bytes = 0;
    for (const record::Noise &noise : received.all<record::Noise>()) {
        bytes += noise.bytes;
    }
    return bytes;
}

} // namespace

class FrameDecoderTest : public QObject {
    Q_OBJECT

    const Bytes m_frames = someFrames(100);
    const std::size_t m_frameCount = std::ranges::count(m_frames, 0);

private slots:
    void theSizeOfTheFeedsDoesNotMatter()
    {
        const std::string text = "ok\n25 °C ÷ 2 \x1b[32m日本語\x1b[0m\r\n> ";
        const Bytes stream = joined({bytesOf(text), m_frames, bytesOf(text), m_frames, bytesOf(text)});
        for (const std::size_t size : {1, 2, 3, 7, 64, 1000, 100'000}) {
            const Received received(stream, size);
            QCOMPARE(received.all<record::Span>().size(), 400U);
            QCOMPARE(received.text(), std::string(text).append(text).append(text));
            QCOMPARE(noiseIn(received) + received.all<record::Damage>().size(), 0U);
        }
    }

    void anyDamagedByteCostsOneFrame()
    {
        const std::size_t start = startOfFrame(m_frames, 2);
        for (std::size_t at = start; at < startOfFrame(m_frames, 3); ++at) {
            for (const int change : {-1, 0, 0x0A, 0x41, 0xF7}) {
                Bytes stream = m_frames;
                if (change < 0) {
                    stream.erase(stream.begin() + static_cast<std::ptrdiff_t>(at));
                } else if (std::exchange(stream[at], change) == change) {
                    continue;
                }
                for (const std::size_t size : {1, 100'000}) {
                    const Received received(stream, size);
                    const std::string where = std::to_string(at - start) + " to " + std::to_string(change);
                    QVERIFY2(received.all<record::Frame>().size() == m_frameCount - 1, where.c_str());
                    QVERIFY2(received.all<record::Damage>().size() == 1, where.c_str());
                    QVERIFY2(received.text().empty() && noiseIn(received) == 0, where.c_str());
                    QCOMPARE(received.all<record::Frame>().at(2).missed, 1U);
                }
            }
        }
    }

    void twoDamagedFramesInARowCountTwice()
    {
        Bytes stream = m_frames;
        stream[startOfFrame(m_frames, 1) + 9] ^= 0x10;
        stream[startOfFrame(m_frames, 2) + 9] ^= 0x10;
        QCOMPARE(Received(stream).all<record::Damage>().size(), 2U);
    }

    void aDirectPrintfCostsTheFrameAndIsKept()
    {
        Bytes stream = m_frames;
        const Bytes line = bytesOf("battery is low: 3.1 V\n");
        stream.insert(stream.begin() + static_cast<std::ptrdiff_t>(startOfFrame(m_frames, 2) + 20), line.begin(),
                      line.end());
        const Received received(stream, 5);
        QCOMPARE(received.all<record::Damage>().size(), 1U);
        QCOMPARE(received.all<record::Frame>().size(), m_frameCount - 1);
        QVERIFY(received.text().ends_with("battery is low: 3.1 V\n"));
    }

    void cutEndsAreNoDamage()
    {
        for (std::size_t cut = 1; cut < startOfFrame(m_frames, 3); ++cut) {
            const Received received(wire::Bytes{m_frames}.subspan(cut, m_frames.size() - cut - 9));
            QVERIFY2(received.all<record::Damage>().empty(), qPrintable(QString::number(cut)));
            QVERIFY(received.all<record::Frame>().size() >= m_frameCount - 4);
        }
    }

    void plainTextIsPassedOnAtOnce()
    {
        for (const char *text : {">", "boot\n", "12 \xB5s since start\n", "a \xF7 b gives 3\n"}) {
            Records records;
            FrameDecoder().feed(bytesOf(text), records);
            QCOMPARE(records.size(), 1U);
            QCOMPARE(std::get<record::Text>(records[0]).bytes, text);
        }
    }

    void aWrongBaudRateIsNoise()
    {
        Bytes withoutZeros = randomBytes(100'000, 2);
        std::ranges::replace(withoutZeros, 0, 0x80);
        for (const Bytes &stream : {randomBytes(100'000, 1), withoutZeros, Bytes(100'000, 0), Bytes(100'000, 0xFF)}) {
            const Received received(stream, 50);
            QVERIFY2(noiseIn(received) > 99'000, qPrintable(QString::number(noiseIn(received))));
            QVERIFY(received.text().size() < 100);
            QVERIFY(received.all<record::Damage>().empty());
        }
    }

    void framesAndTextFollowNoise()
    {
        const Received received(joined({randomBytes(3000, 3), bytesOf("\nthe application starts\n"), m_frames}), 16);
        QCOMPARE(received.all<record::Frame>().size(), m_frameCount);
        QVERIFY(received.text().ends_with("the application starts\n"));
    }

    void anotherVersionIsNamed()
    {
        const Received received(wire::wrap(Bytes{7, 1, 2, 3}), 1);
        QCOMPARE(received.records().size(), 1U);
        QCOMPARE(received.last<record::UnknownVersion>().version, 7U);
    }

    void unknownRecordsAndFieldsAreSkipped()
    {
        const Received received(wire::wrap(Bytes{1, 4, 0, 9, 99, 2, 0xFF, 0xFF, 20, 4, 1, 2, 3, 4}));
        QCOMPARE(received.records().size(), 2U);
        QCOMPARE(received.last<record::Frame>().sentAt, 9U);
        QCOMPARE(received.last<record::Heap>().failures, 3U);
    }

    void aTimeThatNoClockReachesIsDamage()
    {
        const auto sentAt = [](std::uint8_t highBits) {
            return Received(wire::wrap(joined({{1, 0, 0}, Bytes(8, 0x80), {highBits}})));
        };
        QCOMPARE(sentAt(0x10).last<record::Frame>().sentAt, record::Ticks{1} << 60);
        QCOMPARE(sentAt(0x11).all<record::Damage>().size(), 1U);
    }

    void aSoundFrameOfNonsenseYieldsNothingImpossible()
    {
        for (unsigned seed = 0; seed < 5000; ++seed) {
            const auto length = static_cast<std::uint8_t>(seed % 60);
            const auto type = static_cast<std::uint8_t>(seed % 23);
            const Received received(wire::wrap(joined({{1, 0, 0, 0x7F, type, length}, randomBytes(length, seed)})));
            QCOMPARE(received.all<record::Frame>().size() + received.all<record::Damage>().size(), 1U);
            for (const record::Span &span : received.all<record::Span>()) {
                QVERIFY(span.self <= span.elapsed && span.net <= span.elapsed && span.elapsed <= span.end);
            }
        }
    }
};

CYCLESIGHT_SUITE(FrameDecoderTest);

} // namespace cyclesight::test

#include "frame_decoder_test.moc"
