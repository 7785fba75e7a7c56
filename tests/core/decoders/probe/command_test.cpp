#include "decoders/probe/command.h"
#include "support/received.h"
#include "support/scripted_board.h"
#include "support/suite.h"

#include <random>

namespace cyclesight::test {

class CommandTest : public QObject {
    Q_OBJECT

    static constexpr record::Key first{0};

    /// A poll sends one frame at most.
    static void pollForARound(ScriptedBoard &board)
    {
        for (int poll = 0; poll < 8; ++poll) {
            board.poll();
        }
    }

private slots:
    void theBoardObeysAndAnswersWithReports()
    {
        ScriptedBoard board;
        board.span("pid", 100);
        board.span("fir", 100);
        pollForARound(board);
        QVERIFY(!Received(board.takeBytes()).last<record::DeviceInfo>().takesCommands);

        board.send(command::setBudget(0, first, 0x01000000));
        board.send(command::setEnabled(0, record::Key{1}, false));
        pollForARound(board);
        board.span("pid", 0x01000001);
        board.span("fir", 100);
        board.send(command::reset(0, std::nullopt));
        pollForARound(board);
        const Received answer(board.takeBytes());
        QVERIFY(answer.last<record::DeviceInfo>().takesCommands);
        QCOMPARE(answer.last<record::Health>().resets, 1U);
        const std::vector<record::Report> reports = answer.all<record::Report>();
        const record::Report &pid = reports.at(reports.size() - 2);
        QCOMPARE((QList<quint64>{pid.calls, pid.misses, pid.budget}), (QList<quint64>{2, 1, 0x01000000}));
        QVERIFY(!reports.back().enabled);
        QCOMPARE(reports.back().calls, 1U);
        std::uint32_t mean = 0;
        QCOMPARE(PERF_GetCycles("pid", &mean), -1);
    }

    void aDamagedCommandIsIgnoredAndTheNextIsNot()
    {
        for (std::size_t bit = 0; bit < command::reset(0, first).size() * 8; ++bit) {
            ScriptedBoard board;
            board.span("pid", 100);
            std::vector<std::uint8_t> damaged = command::setEnabled(0, first, false);
            damaged[bit / 8] ^= 1U << bit % 8;
            board.send(damaged);
            board.send(command::setBudget(0, first, 5));
            board.flush();
            const record::Report report = Received(board.takeBytes()).report("pid");
            QVERIFY(report.enabled);
            QCOMPARE(report.budget, 5U);
        }
    }

    void randomCommandsAmidNoiseLeaveTheLastStateOfEach()
    {
        constexpr std::uint32_t counters = 3;
        for (unsigned seed = 0; seed < 30; ++seed) {
            std::mt19937 random(seed);
            ScriptedBoard board;
            for (std::uint32_t key = 0; key < counters; ++key) {
                board.span(std::to_string(key), 100);
            }
            std::map<std::uint32_t, record::Report> expected;
            for (int turn = 0; turn < 40; ++turn) {
                std::vector<std::uint8_t> noise(random() % 20);
                std::ranges::generate(noise, [&random] { return static_cast<std::uint8_t>(random()); });
                board.send(noise);
                // One of the keys is no counter's.
                const std::uint32_t key = random() % (counters + 1);
                record::Report &state = expected[key];
                if (random() % 2 == 0) {
                    state.enabled = random() % 2 == 0;
                    board.send(command::setEnabled(0, record::Key{key}, state.enabled));
                } else {
                    state.budget = random() >> random() % 32;
                    board.send(command::setBudget(0, record::Key{key}, static_cast<std::uint32_t>(state.budget)));
                }
            }
            while (board.unreadBytes() != 0) {
                board.poll();
            }
            board.flush();
            const Received received(board.takeBytes());
            for (std::uint32_t key = 0; key < counters; ++key) {
                QCOMPARE(received.report(std::to_string(key)).enabled, expected[key].enabled);
                QCOMPARE(received.report(std::to_string(key)).budget, expected[key].budget);
            }
        }
    }

    void aCommandReachesItsCoreOnly()
    {
        ScriptedBoard board;
        board.span("pid", 100);
        board.switchToCore(3);
        board.span("pid", 100);
        board.send(command::setBudget(2, first, 7));
        board.send(command::setBudget(3, record::Key{999}, 8));
        board.send(command::setBudget(3, first, 9));
        board.idle(1'000'000);
        board.flush();
        const Received received(board.takeBytes());
        QCOMPARE(received.report("pid", 0).budget, 0U);
        QCOMPARE(received.report("pid", 3).budget, 9U);
    }
};

CYCLESIGHT_SUITE(CommandTest);

} // namespace cyclesight::test

#include "command_test.moc"
