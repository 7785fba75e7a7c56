#include "analysis/stats/table.h"
#include "capture/recorder.h"
#include "decoders/probe/framing.h"
#include "decoders/probe/probe_decoder.h"
#include "decoders/registry/input_decoder.h"
#include "model/input_error.h"
#include "support/suite.h"

#include <perf_wire.h>

namespace cyclesight::test {
namespace {

using WireBytes = std::vector<std::uint8_t>;

/// A format whose input starts with "TOY". All the rest of it is console text.
class ToyDecoder final : public Decoder {
public:
    explicit ToyDecoder(RecordSink sink) : m_sink(std::move(sink)) {}

    void feed(std::string_view bytes, ArrivalTime /*arrival*/) override
    {
        Records records{record::Text{std::string(bytes.substr(std::exchange(m_magicBytes, 0)))}};
        m_sink(records);
    }
    void finish() override {}
    bool foundData() const override { return true; }

private:
    RecordSink m_sink;
    std::size_t m_magicBytes = 3;
};

InputFormat toyFormat()
{
    return {.recognise =
                [](const InputHead &head, const InputInfo &) {
                    if (head.bytes.starts_with("TOY")) {
                        return FormatMatch::Yes;
                    }
                    return std::string_view("TOY").starts_with(head.bytes) ? FormatMatch::NeedsMoreBytes
                                                                           : FormatMatch::No;
                },
            .makeDecoder = [](const InputInfo &, RecordSink sink) -> std::unique_ptr<Decoder> {
                return std::make_unique<ToyDecoder>(std::move(sink));
            }};
}

struct DecodedRecords {
    std::string text;
    std::size_t reports = 0;
    std::size_t spans = 0;
    std::size_t largestBatch = 0;

    RecordSink sink()
    {
        return [this](const Records &records) {
            largestBatch = std::max(largestBatch, records.size());
            for (const Record &each : records) {
                text += std::holds_alternative<record::Text>(each) ? std::get<record::Text>(each).bytes : "";
                reports += std::holds_alternative<record::Report>(each) ? 1 : 0;
                spans += std::holds_alternative<record::Span>(each) ? 1 : 0;
            }
        };
    }
};

constexpr std::uint8_t handWrittenVersion = 1;

/// The first frame of a boot, sent at tick 127, with records that are each given as their type and their fields.
std::string firstFrameOf(const std::vector<WireBytes> &records)
{
    WireBytes body{handWrittenVersion, PERF_HEADER_FIRST, 0, 127};
    for (const WireBytes &each : records) {
        body.insert(body.end(), {each.front(), static_cast<std::uint8_t>(each.size() - 1)});
        body.insert(body.end(), each.begin() + 1, each.end());
    }
    const WireBytes frame = wire::wrap(body);
    return {frame.begin(), frame.end()};
}

} // namespace

class InputDecoderTest : public QObject {
    Q_OBJECT

    const std::string m_report = "Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles\npid,2,10,5,4,6\n";
    /// A clock of 16,383 Hz, and a probe that sends spans.
    const WireBytes m_status{PERF_RECORD_STATUS, 0xFF, 0x7F, 0, 0, 0, 0, 0, 16, PERF_FLAG_SPANS, 0, 0, 0};

private slots:
    void aNewFormatIsRecognisedByteByByteAndItsTextIsSearchedForReports()
    {
        const std::array formats{toyFormat(), probeFormat()};
        for (const std::string start : {"TOY", "TOP\n"}) {
            DecodedRecords decoded;
            InputDecoder decoder({.live = true}, decoded.sink(), formats);
            for (const char byte : start + m_report) {
                decoder.feed({&byte, 1}, std::chrono::system_clock::now());
            }
            decoder.finish();
            QCOMPARE(decoder.format(), &formats.at(start == "TOY" ? 0 : 1));
            QCOMPARE(decoded.text, start == "TOY" ? m_report : start + m_report);
            QCOMPARE(decoded.reports, 1U);
        }
    }

    void liveTextThatLooksLikeATraceIsShownAtOnce()
    {
        const std::string line = "{\"ph\": 7.1}\n";
        DecodedRecords decoded;
        InputDecoder decoder({.live = true}, decoded.sink());
        decoder.feed(line, std::chrono::system_clock::now());
        QCOMPARE(decoded.text, line);
    }

    void aTraceArrivesInBatchesHoweverItIsCut()
    {
        std::string trace = "PuTTY log\n[12:00:01.5] [\n";
        for (int event = 0; event < 10'000; ++event) {
            trace += R"([12:00:01.6] {"ph":"X","name":"a","dur":1,"ts":)" + std::to_string(2 * event) + "},\n";
        }
        for (const std::size_t pieceSize : {std::size_t{7}, trace.size()}) {
            DecodedRecords decoded;
            InputDecoder decoder({}, decoded.sink());
            for (std::size_t at = 0; at < trace.size(); at += pieceSize) {
                decoder.feed(std::string_view(trace).substr(at, pieceSize), std::nullopt);
            }
            decoder.finish();
            QCOMPARE(decoded.spans, 10'000U);
            QVERIFY(decoded.largestBatch < 5000);
        }
    }

    void ofTwoEqualSpansTheLaterIsTheParentUnlessOurExportSaysOtherwise()
    {
        for (const std::string parentsFirst : {"true", "false"}) {
            QByteArray trace =
                "[{'ph':'M','name':'cyclesight','args':{'parents_first':" + QByteArray::fromStdString(parentsFirst) +
                "}},{'ph':'X','name':'a','ts':1,'dur':5},{'ph':'X','name':'b','ts':1,'dur':5}]";
            std::map<record::Key, int> depths;
            InputDecoder decoder({}, [&depths](const Records &records) {
                for (const Record &each : records) {
                    if (const auto *span = std::get_if<record::Span>(&each)) {
                        depths[span->key] = span->depth;
                    }
                }
            });
            decoder.feed(trace.replace('\'', '"').toStdString(), std::nullopt);
            decoder.finish();
            QCOMPARE(depths.at(record::Key{0}), parentsFirst == "true" ? 0 : 1);
            QCOMPARE(depths.at(record::Key{1}), parentsFirst == "true" ? 1 : 0);
        }
    }

    void aBrokenTraceIsRefusedBeforeItsEndAndAnUnfinishedOneCanBeDropped()
    {
        const std::string start = R"([{"ph":"X","ts":1,"dur":1},)" + std::string(InputHead::enoughBytes, ' ');
        DecodedRecords decoded;
        InputDecoder({}, decoded.sink()).feed(start, std::nullopt);
        QCOMPARE(decoded.spans, 0U);

        InputDecoder decoder({}, decoded.sink());
        decoder.feed(start, std::nullopt);
        const auto feedNonsense = [&decoder] {
            for (int piece = 0; piece < 100; ++piece) {
                decoder.feed("nonsense", std::nullopt);
            }
        };
        QVERIFY_THROWS_EXCEPTION(InputError, feedNonsense());
    }

    void whatALaterProbeAddsHoldsUpNoKnownSpan_data()
    {
        // The key 1 is the new thing. A span is its key times 4, two bytes of distance and two of elapsed time.
        QTest::addColumn<std::vector<WireBytes>>("records");
        constexpr std::uint8_t newPlaceInVersion1 = 1;
        const WireBytes span{PERF_RECORD_SPANS, 0, 0, 0, 5, 0};
        const WireBytes report{PERF_RECORD_REPORT, 1, 1, 5, 0, 0, 0, 5, 5, 5, 5, 0, 0, 0};
        for (const std::uint8_t kind : {8, 9, 99}) {
            QTest::addRow("a counter of kind %d", kind) << std::vector<WireBytes>{
                {PERF_RECORD_NAME, 1, kind, 'x'}, report, {PERF_RECORD_SPANS, 4, 0, 0, 5, 0}, span};
        }
        QTest::newRow("a context of a new kind") << std::vector<WireBytes>{
            {PERF_RECORD_NAME, 1, 99, 'x'}, {PERF_RECORD_SPANS, newPlaceInVersion1, 0x80, 0x40, 0, 0, 5, 0}};
        QTest::newRow("a record type") << std::vector<WireBytes>{{99, 0xFF, 0xFF}, span};
        QTest::newRow("a kind of fault") << std::vector<WireBytes>{{PERF_RECORD_FAULT, 99}, span};
        QTest::newRow("a form of value, without a number")
            << std::vector<WireBytes>{{PERF_RECORD_VALUE, 1, 3, 99}, span};
    }

    void whatALaterProbeAddsHoldsUpNoKnownSpan()
    {
        QFETCH(std::vector<WireBytes>, records);
        records.insert(records.begin(), {m_status,
                                         {PERF_RECORD_NAME, 0, PERF_KIND_CODE, 'p', 'i', 'd'},
                                         {PERF_RECORD_REPORT, 0, 1, 5, 0, 0, 0, 5, 5, 5, 5, 0, 0, 0}});
        Recorder recorder({.live = true}, "port");
        recorder.feed(firstFrameOf(records));
        // An empty frame per second of the board's time, for three seconds.
        for (const std::uint8_t sequence : {1, 2, 3}) {
            const WireBytes frame = wire::wrap(
                WireBytes{handWrittenVersion, static_cast<std::uint8_t>(sequence << PERF_HEADER_SEQUENCE_SHIFT), 0,
                          0x80, 0x80, sequence});
            recorder.feed(std::string(frame.begin(), frame.end()));
        }
        const Session session = recorder.builder().snapshot();
        QCOMPARE(session.status().link.framesDamaged, 0U);
        QCOMPARE(session.status().link.namesAwaited, 0U);
        QCOMPARE(session.status().spans, 1U);
        QCOMPARE(session.counterCount(), 1U);
        QCOMPARE(makeTable(session).rows.at(0).calls.orZero(), 1U);
    }
};

CYCLESIGHT_SUITE(InputDecoderTest);

} // namespace cyclesight::test

#include "input_decoder_test.moc"
