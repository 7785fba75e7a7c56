#include "core/decoders/decoded_records.h"
#include "support/gmon_file.h"
#include "support/suite.h"

namespace cyclesight::test {

class GmonDecoderTest : public QObject {
    Q_OBJECT

    using Counts = std::map<std::uint32_t, std::uint64_t>;
    const InputInfo m_file{.name = "gmon.out"};
    const std::vector<GmonHistogram> m_twoRegions{{0x08000100, 0x08000108, {5, 0, 0, 300}},
                                                  {0x20000000, 0x20000002, {9}}};

private slots:
    void readsEveryHistogramInEitherByteOrder()
    {
        for (const auto order : {QDataStream::LittleEndian, QDataStream::BigEndian}) {
            const DecodedRecords decoded(m_file, gmonFile(m_twoRegions, order), 3);
            QCOMPARE(decoded.samplesByPc(), (Counts{{0x08000100, 5}, {0x08000106, 300}, {0x20000000, 9}}));
            QCOMPARE(decoded.notes(), "");
            QCOMPARE(decoded.all<record::Sampling>().at(0).method, SamplingMethod::Histogram);
        }
    }

    void placesBinsWhoseWidthIsNoWholeNumber()
    {
        // OpenOCD 0.12 ends the range one byte after the highest sample.
        const DecodedRecords decoded(m_file, gmonFile({{0x100, 0x109, {1, 2, 3, 4}}}));
        QCOMPARE(decoded.samplesByPc(), (Counts{{0x100, 1}, {0x104, 2}, {0x106, 3}, {0x108, 4}}));
    }

    void warnsOfWideAndFullBins()
    {
        const DecodedRecords decoded(m_file, gmonFile({{0, 6000, {65535, 1}}}));
        QVERIFY(decoded.notes().contains("bins of up to 3000 bytes"));
        QVERIFY(decoded.notes().contains("full at 65,535"));
    }

    void neverTakesACutFileForAWholeOne()
    {
        const QByteArray whole = gmonFile({m_twoRegions[0]});
        // The file may end after any record.
        for (qsizetype size = 8; size < whole.size() - 13; ++size) {
            const DecodedRecords decoded(m_file, whole.left(size));
            QVERIFY2(decoded.refusal.startsWith("gmon.out is a gmon.out file") || decoded.notes().contains("cut off"),
                     qPrintable(QString::number(size)));
        }
    }

    void refusesWhatItCannotUse()
    {
        QVERIFY(DecodedRecords(m_file, gmonFile({{0, 4, {0, 0}}})).refusal.contains("without any samples"));
        const QByteArray wide = gmonFile({{0x1000, 0x2000, {1, 1}}}).insert(25, 4, 0).insert(33, 4, 0);
        QVERIFY(DecodedRecords(m_file, wide).refusal.contains("32-bit addresses"));
        QVERIFY(DecodedRecords({.size = 65 << 20}, gmonFile(m_twoRegions)).refusal.contains("64 MiB"));
    }
};

CYCLESIGHT_SUITE(GmonDecoderTest);

} // namespace cyclesight::test

#include "gmon_decoder_test.moc"
