#include "capture/open_file.h"
#include "fault_count.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "support/every_answer.h"
#include "support/loop_board.h"
#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "support/varied_session.h"

#include <random>

namespace cyclesight::test {
namespace {

/// Blocks of full size, whose earlier versions still lie in the file's free pages.
void writeOrdinarySession(const std::filesystem::path &file)
{
    std::mt19937 random(5);
    LoopBoard loop(1000, file);
    for (int round = 1; round <= 4000; ++round) {
        loop.run({.filterExtra = random() % 300, .ownExtra = random() % 100});
        if (round % 500 == 0) {
            loop.builder().commit();
        }
    }
    loop.finish();
}

QByteArray cutShort(const QByteArray &bytes, std::mt19937 &random)
{
    constexpr qsizetype pageBytes = 4096;
    const auto length = static_cast<qsizetype>(random() % bytes.size());
    // SQLite notices a missing page, but reads zeros for the rest of a last one.
    return bytes.left(
        std::array{length, length - length % pageBytes, bytes.size() - 1 - length % pageBytes}[random() % 3]);
}

QByteArray withFlips(QByteArray bytes, std::mt19937 &random)
{
    constexpr qsizetype pageBytes = 4096;
    for (auto flips = 1 + random() % 3; flips > 0; --flips) {
        // The schema is on the first page, and each page starts with the pointers to its rows.
        const auto place = static_cast<qsizetype>(random() % bytes.size());
        const auto change = static_cast<char>(random() % 2 == 0 ? 1 << random() % 8 : 1 + random() % 255);
        const qsizetype pageStart = place - place % pageBytes;
        char &byte = bytes[std::array{place, place, place % pageBytes, pageStart + place % 128}[random() % 4]];
        byte = static_cast<char>(byte ^ change);
    }
    return bytes;
}

} // namespace

class DamagedFileTest : public QObject {
    Q_OBJECT

    enum Verdict : std::uint8_t { Refused, PartlyRefused, Whole, Wrong };

    static Verdict verdictOn(const QString &file, const Answers &truth)
    {
        Answers answers;
        try {
            answers = everyAnswerOf(openFile(toPath(file)));
        } catch (const InputError &error) {
            return QString(error.what()).contains(file) ? Refused : Wrong;
        }
        for (const auto &[query, answer] : answers) {
            if (answer && answer != truth.at(query)) {
                qWarning("The answer for the %s has changed.", query.c_str());
                return Wrong;
            }
        }
        return answers == truth ? Whole : PartlyRefused;
    }

private slots:
    void givesAnErrorOrTheIntactFigures_data()
    {
        QTest::addColumn<bool>("varied");
        QTest::addColumn<bool>("cut");
        QTest::addColumn<int>("trials");
        QTest::newRow("every kind of block, cut") << true << true << 20 * faultCount();
        QTest::newRow("every kind of block, flipped") << true << false << 150 * faultCount();
        QTest::newRow("full blocks, cut") << false << true << 10 * faultCount();
        QTest::newRow("full blocks, flipped") << false << false << 20 * faultCount();
    }

    void givesAnErrorOrTheIntactFigures()
    {
        QFETCH(bool, varied);
        QFETCH(bool, cut);
        QFETCH(int, trials);
        const ScratchFolder folder;
        (varied ? writeVariedSession : writeOrdinarySession)(toPath(folder.path("intact.cys")));
        const QByteArray intact = folder.read("intact.cys");
        const Answers truth = everyAnswerOf(openFile(toPath(folder.path("intact.cys"))));
        QVERIFY(answersAll(truth));
        const Outcome intactStats = runProgram({"stats", folder.path("intact.cys"), "--format", "json"});
        QCOMPARE(intactStats.status, 0);

        std::mt19937 random(6);
        std::array<int, Wrong> verdicts{};
        for (int trial = 0; trial < trials; ++trial) {
            const QString file =
                folder.write("damaged.cys", cut ? cutShort(intact, random) : withFlips(intact, random));
            const Verdict verdict = verdictOn(file, truth);
            QVERIFY2(verdict != Wrong, qPrintable(QString("trial %1").arg(trial)));
            if (verdicts.at(verdict)++ % 50 == 0) {
                const Outcome stats = runProgram({"stats", file, "--format", "json"});
                QCOMPARE(stats.output, stats.status == 0 ? intactStats.output : "");
                QVERIFY2(stats.status == 0 || (stats.status == 3 && stats.errors.contains(file)),
                         qPrintable(stats.errors));
            }
        }
        QVERIFY(verdicts[Refused] + verdicts[PartlyRefused] > trials / 10);
        qInfo("%d copies of %lld bytes: %d refused, %d in part, %d whole.", trials, intact.size(), verdicts[Refused],
              verdicts[PartlyRefused], verdicts[Whole]);
    }
};

CYCLESIGHT_SUITE(DamagedFileTest);

} // namespace cyclesight::test

#include "damaged_file_test.moc"
