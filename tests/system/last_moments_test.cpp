#include "received_bytes.h"
#include "store/read/kernel_history.h"
#include "store/write/session_builder.h"
#include "support/emulated_board.h"
#include "support/suite.h"
#include "symbols/firmware_image.h"
#include "symbols/logs/log_dictionary.h"

#include <QTemporaryDir>

namespace cyclesight::test {

/// PERF_Crash and PERF_RETAIN, with the faults and resets of firmware/crashes.c in QEMU.
class LastMomentsTest : public QObject {
    Q_OBJECT

    static Session sessionOf(const Records &records, const std::filesystem::path &file)
    {
        {
            SessionBuilder builder(file, "crashes");
            builder.add(records, std::nullopt);
            builder.finish();
        }
        return openSession(file);
    }

    static std::string functionAt(const FirmwareImage &image, std::uint64_t address)
    {
        const ElfSymbol *const function = image.functionAt(address);
        return function != nullptr ? std::string(function->name) : "none";
    }

    static QStringList openSpansOf(const Crash &crash)
    {
        QStringList names;
        for (const CrashSpan &span : crash.spans) {
            if (span.open) {
                names << QString::fromStdString(span.context + ':' + span.name);
            }
        }
        return names;
    }

    /// What every crash has before it.
    static void checkTheWork(const Crash &crash, double innerMicroseconds)
    {
        const auto microseconds = [](Seconds time) { return time.count() * 1e6; };
        const CrashSpan &inner = crash.spans.back();
        QVERIFY(inner.open && inner.name == "inner");
        QVERIFY(microseconds(inner.elapsed) >= innerMicroseconds &&
                microseconds(inner.elapsed) < innerMicroseconds + 150);
        QCOMPARE(std::ranges::count(crash.spans, "step", &CrashSpan::name), 16);
        const CrashSpan &step = crash.spans.end()[-3];
        QVERIFY(step.name == "step" && microseconds(step.elapsed) >= 99 && microseconds(step.elapsed) < 140);
        QVERIFY(microseconds(step.startedBefore) > innerMicroseconds + 400);
        QStringList lines;
        for (const CrashLine &line : crash.lines) {
            lines << QString::fromStdString(line.text);
        }
        // The text still waits for a poll when the fault comes, and is not kept over a reset.
        const QString expected =
            QString("round 36,round 37,round 38,round 39") + (crash.afterReset ? "" : ",giving up");
        QVERIFY2(lines.join(u',').endsWith(expected), qPrintable(lines.join(u',')));
    }

    static void checkTheBusFault(const Crash &crash, const FirmwareImage &image)
    {
        constexpr std::uint32_t preciseBusFault = 0x8200;
        QVERIFY(crash.site.cpu == CrashSite::Cpu::CortexM);
        QCOMPARE((QList{crash.site.exception, crash.site.faultStatus, crash.site.dataAddress.value_or(0)}),
                 (QList<std::uint32_t>{3, preciseBusFault, 0x3FFF'FFF0}));
        QCOMPARE(functionAt(image, crash.site.pc.value_or(0)), "read_from_nowhere");
        checkTheWork(crash, 200);
    }

private slots:
    void everyCrashDeliversItsLastMoments_data()
    {
        QTest::addColumn<QString>("level");
        QTest::newRow("O2") << "O2";
        QTest::newRow("O0") << "O0";
    }

    void everyCrashDeliversItsLastMoments()
    {
        QFETCH(QString, level);
        const QString path = firmwareImage("mps2-an386", "crashes-" + level);
        const FirmwareImage image(path.toStdString());
        Records records = received(captureFromBoard("mps2-an386", path, "=== end")).records();
        QVERIFY(!LogDictionary(image.logFormats()).restore(records));
        const QTemporaryDir folder;
        const Session session = sessionOf(records, folder.filePath("all.cys").toStdString());
        QCOMPARE(session.boots().size(), 7);
        // The fault handlers hold up SysTick while they send, which spoils no measurement.
        QCOMPARE(session.status().board->clockFaults.lateTicks, 0);

        // Those heard at the time and again after the reset count once, and the one in damaged memory is not taken.
        const std::vector<Crash> crashes = crashesOf(session);
        QCOMPARE(crashes.size(), 4);
        QCOMPARE((QList{crashes[0].afterReset, crashes[1].afterReset, crashes[2].afterReset, crashes[3].afterReset}),
                 (QList{false, true, true, false}));
        checkTheBusFault(crashes[0], image);
        QCOMPARE(openSpansOf(crashes[0]), (QStringList{":outer", ":inner"}));
        QVERIFY(crashesOf(session.asOf(crashes[0].at / 2)).empty());

        checkTheBusFault(crashes[1], image);
        QCOMPARE(crashes[1].site.context, "worker");
        QCOMPARE(openSpansOf(crashes[1]), (QStringList{"waiter:wait", "worker:outer", "worker:inner"}));
        QVERIFY(crashes[1].at == session.boots()[3].start);

        QCOMPARE(crashes[2].site.exception, 11);
        QCOMPARE(functionAt(image, crashes[2].site.pc.value_or(0)), "hang");
        checkTheWork(crashes[2], 5200);

        QVERIFY(crashes[3].site.exception == 0 && !crashes[3].site.pc);
        QCOMPARE(functionAt(image, crashes[3].site.caller - 2), "fail_assertion");
        checkTheWork(crashes[3], 200);

        // Without PERF_RETAIN the board repeats only the open spans, and the session has the rest.
        std::erase_if(records, [](const Record &record) {
            const auto *const span = std::get_if<record::CrashSpan>(&record);
            const auto *const log = std::get_if<record::Log>(&record);
            return (span != nullptr && !span->open) || (log != nullptr && log->crashPiece);
        });
        checkTheWork(crashesOf(sessionOf(records, folder.filePath("live.cys").toStdString())).at(0), 200);
    }
};

CYCLESIGHT_SUITE(LastMomentsTest);

} // namespace cyclesight::test

#include "last_moments_test.moc"
