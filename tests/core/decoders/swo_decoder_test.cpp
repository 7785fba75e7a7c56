#include "core/decoders/decoded_records.h"
#include "support/suite.h"
#include "support/swo_stream.h"

#include <random>

namespace cyclesight::test {

class SwoDecoderTest : public QObject {
    Q_OBJECT

    using Counts = std::map<std::uint32_t, std::uint64_t>;
    const InputInfo m_file{.name = "trace.swo", .swo = SwoSettings{72'000'000}};
    const InputInfo m_live{.name = "port", .live = true, .swo = SwoSettings{}};
    const std::chrono::system_clock::time_point m_start{std::chrono::hours(500'000)};

    /// At random addresses, with a line of text now and then.
    static QByteArray samples(int count, Counts &expected)
    {
        std::mt19937 random(5);
        QByteArray bytes;
        for (int index = 0; index < count; ++index) {
            const std::uint32_t address = 0x08000000 + random() % 3000 * 2;
            ++expected[address];
            bytes += itm::pc(address) + (index % 500 == 499 ? itm::text("tick\n") : "");
        }
        return bytes;
    }

    /// Samples that were not sent, or not so often.
    static std::uint64_t invented(const Counts &found, Counts sent)
    {
        std::uint64_t count = 0;
        for (const auto &[address, times] : found) {
            count += times - std::min(times, sent[address]);
        }
        return count;
    }

    static void addFramings()
    {
        QTest::addColumn<int>("stream");
        QTest::newRow("plain") << 0;
        QTest::newRow("TPIU") << 1;
        QTest::newRow("TPIU, another stream") << 0x23;
    }

    static QByteArray onThePin(const QByteArray &packets)
    {
        QFETCH(int, stream);
        return stream == 0 ? packets : itm::framed(packets, stream);
    }

private slots:
    void readsEverySample_data() { addFramings(); }
    void readsEverySample()
    {
        Counts expected;
        const QByteArray bytes = onThePin(samples(2000, expected));
        for (const qsizetype step : {1, 7, 65536}) {
            const DecodedRecords decoded(m_file, bytes, step);
            QCOMPARE(decoded.samplesByPc(), expected);
            QCOMPARE(decoded.text(), QString("tick\n").repeated(4));
            QCOMPARE(decoded.notes(), "");
            QCOMPARE(decoded.all<record::Sampling>().at(0).method, SamplingMethod::Swo);
            QVERIFY(!decoded.all<record::DeviceInfo>().at(0).timed);
        }
    }

    void attachesAtAnyByte_data() { addFramings(); }
    void attachesAtAnyByte()
    {
        Counts sent;
        const QByteArray bytes = onThePin(samples(1000, sent));
        for (int start = 1; start < 48; ++start) {
            const DecodedRecords decoded(m_file, bytes.mid(start));
            QVERIFY2(decoded.all<record::Sample>().size() >= 970, qPrintable(QString::number(start)));
            QVERIFY(invented(decoded.samplesByPc(), sent) <= 1);
        }
    }

    void findsItsStepAfterALostByte_data() { addFramings(); }
    void findsItsStepAfterALostByte()
    {
        Counts sent;
        const QByteArray bytes = onThePin(samples(2000, sent));
        for (int place = 3000; place < 3600; place += 13) {
            const DecodedRecords decoded(m_file, QByteArray(bytes).remove(place, 1));
            QVERIFY2(decoded.all<record::Sample>().size() >= 1800, qPrintable(QString::number(place)));
            QVERIFY(invented(decoded.samplesByPc(), sent) <= 3);
        }
    }

    void skipsWhatItDoesNotUse()
    {
        const QByteArray sync = QByteArray(5, 0) + '\x80';
        const QByteArray others = sync + itm::packet(0x47, 0x08000290) + itm::packet(0x4E, 0x1010) +
                                  itm::packet(0x05, 0x20) + QByteArray::fromHex("94 81 82 03 b4 81 01 08");
        const QByteArray packets = others + itm::pc(0x100) + others + itm::asleep();
        const QByteArray frames = itm::framed(packets);
        const QByteArray padded = QByteArray::fromHex("ffffff7f") + frames.left(16) + QByteArray::fromHex("ffffff7f") +
                                  frames.mid(16, 6) + QByteArray::fromHex("ff7f") + frames.mid(22);
        for (const QByteArray &bytes : {packets, padded}) {
            const DecodedRecords decoded(m_file, bytes);
            const std::vector<record::Sample> found = decoded.all<record::Sample>();
            QCOMPARE(found.size(), 2U);
            QCOMPARE(found[0].stack.pc, 0x100U);
            QVERIFY(!found[0].asleep && found[1].asleep);
            QCOMPARE(decoded.notes(), "");
        }
    }

    void timesNestedInterrupts_data() { addFramings(); }
    void timesNestedInterrupts()
    {
        using namespace itm;
        const DecodedRecords decoded(
            m_file, onThePin(exception(Exit, 20) + stamp(5) + exception(Resume, 0) + stamp(5) + exception(Enter, 44) +
                             stamp(90) + pc(0x200) + stamp(50) + exception(Enter, 15) + stamp(150) +
                             exception(Exit, 15) + stamp(20000) + exception(Resume, 44) + stamp(2) +
                             exception(Exit, 44) + stamp(98) + exception(Enter, 14) + stamp(6) + exception(Exit, 14) +
                             stamp(30, true) + exception(Resume, 0) + stamp(4) + pc(0x300) + stamp(60)));
        QCOMPARE(decoded.spans(),
                 QStringList({"SysTick 300-20300 net 20000 self 20000", "IRQ 28 100-20400 net 300 self 300",
                              "PendSV 20406-20436 net 30 self 30 doubtful"}));
        const std::vector<record::Sample> found = decoded.all<record::Sample>();
        QCOMPARE(found.size(), 2U);
        QCOMPARE(std::tuple(found[0].at, decoded.nameOf(found[0].context)), std::tuple(150U, "IRQ 28"));
        QCOMPARE(std::tuple(found[1].at, decoded.nameOf(found[1].context)), std::tuple(20500U, "main"));
        QCOMPARE(decoded.all<record::DeviceInfo>().at(0).clockHz, 72'000'000U);
        QVERIFY(decoded.notes().contains("had to wait"));
        QVERIFY(!decoded.lostEvents());
    }

    void makesNoSpanAcrossLostPackets()
    {
        using namespace itm;
        const QByteArray enter = exception(Enter, 15) + stamp(100);
        const QByteArray rest = exception(Exit, 15) + stamp(900) + interrupt(15, 1000, 50);
        const DecodedRecords overflowed(m_file, enter + overflow() + rest);
        QCOMPARE(overflowed.spans(), QStringList{"SysTick 2000-2050 net 50 self 50 after a gap"});
        QVERIFY(overflowed.lostEvents() && overflowed.notes().contains("dropped"));

        const DecodedRecords withoutExit(m_file, enter + interrupt(15, 1000, 50));
        QCOMPARE(withoutExit.spans(), QStringList{"SysTick 1100-1150 net 50 self 50 after a gap"});
        QVERIFY(withoutExit.lostEvents());
    }

    void saysWhatItNeedsToTimeInterrupts()
    {
        using namespace itm;
        const DecodedRecords noClock({.swo = SwoSettings{}}, interrupt(15, 10, 50));
        QVERIFY(!noClock.all<record::DeviceInfo>().at(0).rateKnown);
        QVERIFY(noClock.notes().contains("--swo-clock"));

        const DecodedRecords noStamps(m_file, exception(Enter, 15) + pc(2) + exception(Exit, 15) + pc(4));
        QCOMPARE(noStamps.spans(), QStringList());
        QCOMPARE(noStamps.all<record::Sample>().at(0).exception, 15);
        QCOMPARE(noStamps.all<record::Sample>().at(1).exception, 0);
        QVERIFY(noStamps.notes().contains("TSENA"));
    }

    void followsTimeStampsThatComeAndGo()
    {
        const QByteArray plain = itm::pc(0x100).repeated(1000);
        const DecodedRecords decoded(m_file, plain + (itm::pc(0x200) + itm::stamp(512)).repeated(1000) + plain);
        QCOMPARE(decoded.samplesByPc(), (Counts{{0x100, 2000}, {0x200, 1000}}));
        QCOMPARE(decoded.all<record::DeviceInfo>().size(), 3U);
    }

    void keepsThePortsApart()
    {
        using namespace itm;
        const DecodedRecords decoded(m_file, pc(2) + text("he") + text("Sort", 1) + packet(0x03, 0x0A6F6C6C) +
                                                 packet(0x0B, 35) + text("é", 31));
        QCOMPARE(decoded.text(), "hello\n[port 1] Sort\n[port 1] 0x00000023\n[port 31] é\n");
    }

    void readsReportsThatArePrintedThroughIt()
    {
        const DecodedRecords decoded(m_file, itm::text("Name,CallCount,TotalCycles,AvgCycles,MinCycles,MaxCycles\n"
                                                       "pid,10,1000,100,90,110\n"));
        QCOMPARE(decoded.all<record::Report>().at(0).calls, 10U);
    }

    void showsALiveStreamWithoutWaitingForMore()
    {
        using namespace std::chrono_literals;
        DecodedRecords decoded(m_live);
        decoded.decoder.feed(itm::pc(0x100).repeated(20).toStdString(), m_start);
        decoded.decoder.tick(m_start + 150ms);
        QCOMPARE(decoded.all<record::Sample>().size(), 20U);
        decoded.decoder.feed((itm::pc(0x200) + itm::text("> ")).toStdString(), m_start + 2s);
        decoded.decoder.tick(m_start + 2150ms);
        QCOMPARE(decoded.all<record::Sample>().at(20).at, 2'000'000U);
        decoded.decoder.tick(m_start + 4s);
        QCOMPARE(decoded.text(), "> \n");
    }

    void refusesOtherBytes()
    {
        std::mt19937 random(1);
        QByteArray noise(100'000, 0);
        std::ranges::generate(noise, [&] { return static_cast<char>(random()); });
        for (const QByteArray &bytes :
             {noise, QByteArray(9000, 0), QByteArray("Boot done, all is well\n").repeated(99)}) {
            const DecodedRecords decoded(m_file, bytes);
            QVERIFY2(decoded.refusal.startsWith("trace.swo holds no SWO packets"), bytes.left(8).toHex());
        }
        const DecodedRecords late(m_file, QByteArray(1 << 20, 0) + itm::pc(2).repeated(500));
        QVERIFY(late.refusal.contains("first MiB"));
    }
};

CYCLESIGHT_SUITE(SwoDecoderTest);

} // namespace cyclesight::test

#include "swo_decoder_test.moc"
