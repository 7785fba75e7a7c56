#include "firmware_probe/naive_profile.h"
#include "firmware_probe/unicorn_board.h"
#include "support/received.h"
#include "support/suite.h"

#include <numeric>
#include <random>
#include <set>

namespace cyclesight::test {
namespace {

constexpr std::uint32_t randomBudget = 6000;

constexpr std::uint32_t randomTickPeriod = 30'000;

/// Makes up a program for the real Cortex-M code, and breaks into it at random instructions, the probe's own included.
/// With two cores, the other one runs interrupts at such moments, and tasks move between the two.
class RandomProgram {
public:
    RandomProgram(UnicornBoard &board, const QString &firmware, unsigned seed, bool linkIsSlow)
        : m_board(board), m_random(seed), m_linkIsSlow(linkIsSlow), m_cores(firmware.endsWith("two_cores") ? 2 : 1)
    {
        m_board.dwt.cycles = UINT32_MAX - below(200'000);
        if (firmware.endsWith("systick")) {
            m_board.startSysTick(randomTickPeriod, true);
            m_board.takesTicks = true;
        }
        m_board.interrupt = [this] { preempt(); };
        onEachCore([this] {
            m_board.call("boot");
            m_origins.push_back(m_board.dwt.lastRead);
            m_board.call("set_budget", randomBudget);
        });
        planInterrupt();
        work(1500);
        m_board.interruptAt = UINT64_MAX;
        m_board.linkRoom = SIZE_MAX;
        onEachCore([this] {
            while (m_board.call("PERF_Flush") == 0) {
                // Core 0 writes the other core's frames.
                const unsigned core = std::exchange(m_board.core, 0);
                m_board.call("PERF_Poll");
                m_board.core = core;
            }
        });
    }

    const std::vector<Happening> &happenings() const { return m_happenings; }
    const std::vector<std::uint64_t> &origins() const { return m_origins; }

private:
    using What = Happening::What;

    unsigned below(unsigned bound) { return m_random() % bound; }
    void planInterrupt() { m_board.interruptAt = m_board.instructions + below(m_nesting == 0 ? 3000 : 9000); }

    void onEachCore(const std::function<void()> &action)
    {
        const unsigned before = m_board.core;
        for (m_board.core = 0; m_board.core < m_cores; ++m_board.core) {
            action();
        }
        m_board.core = before;
    }

    void spend(std::uint64_t ticks)
    {
        const std::uint64_t end = m_board.dwt.cycles + ticks;
        while (m_board.takesTicks && m_board.sysTick.zeroAt <= end) {
            m_board.dwt.cycles = std::max(m_board.dwt.cycles, m_board.sysTick.zeroAt);
            tick();
        }
        m_board.dwt.cycles = std::max(m_board.dwt.cycles, end);
    }

    /// SysTick is the most urgent interrupt.
    void tick()
    {
        const std::uint64_t planned = std::exchange(m_board.interruptAt, UINT64_MAX);
        m_board.takeTick("PERF_Tick");
        m_board.interruptAt = planned;
    }

    /// A call happens at its last reading of the clock.
    void act(What what, const std::string &function, unsigned number, const std::string &name)
    {
        m_board.call(function, number);
        m_happenings.push_back({m_board.dwt.lastRead, what, name, m_board.lastReadingCore});
    }

    void work(unsigned steps)
    {
        std::vector<unsigned> open;
        for (unsigned step = 0; step < steps || !open.empty(); ++step) {
            const unsigned choice = below(100);
            if (choice < 35 && step < steps && open.size() < 3) {
                open.push_back(below(4));
                act(What::Start, "start", open.back(), "code " + std::to_string(open.back()));
            } else if (choice < 70 && !open.empty()) {
                const unsigned number = below(5) == 0 ? open[below(open.size())] : open.back();
                open.erase(std::next(std::find(open.rbegin(), open.rend(), number)).base());
                act(What::Stop, "stop", number, "code " + std::to_string(number));
            } else if (choice < 85) {
                spend(below(4000));
            } else if (choice < 98) {
                m_board.linkRoom = m_linkIsSlow ? below(12) : SIZE_MAX;
                ++m_polls;
                m_board.call("PERF_Poll");
                --m_polls;
            } else if (choice == 98 && m_nesting == 0) {
                rest();
            } else if (below(4) == 0) {
                m_board.call("PERF_Reset");
            }
        }
    }

    /// Long enough for reports to fall due, and now and then for the clock to wrap.
    void rest()
    {
        if (m_board.takesTicks) {
            spend(below(10'000'000));
            return;
        }
        const unsigned ticks = below(4) == 0 ? 1 + below(5) : 0;
        m_board.dwt.spend(below(60'000'000));
        for (unsigned tick = 0; tick <= ticks; ++tick) {
            m_board.dwt.spend(tick == 0 ? 0 : 2'000'000'000);
            // No task may move while the cores take their ticks.
            m_nesting += m_cores - 1;
            onEachCore([this] { m_board.call("PERF_Tick"); });
            m_nesting -= m_cores - 1;
        }
    }

    void preempt()
    {
        if (m_board.sysTick.pending) {
            tick();
            return;
        }
        const bool maySwitch = m_nesting == 0 && m_task < 2;
        const unsigned core = m_board.core;
        if (m_cores == 2 && m_nesting < 3 && below(4) == 0) {
            m_board.core = 1 - core;
            handle([this] { work(below(4)); });
            m_board.core = core;
        } else if (m_cores == 2 && m_nesting == 0 && m_task != 0 && m_polls == 0 && below(2) == 0) {
            moveTask();
        } else if (maySwitch && below(4) == 0) {
            switchTo(m_task + 1);
            work(below(m_cores == 2 ? 20 : 8));
            if (m_board.core != core) {
                moveTask();
            }
            switchTo(m_task - 1);
        } else if (m_nesting < 3) {
            handle([this] { work(below(4)); });
        }
        planInterrupt();
    }

    /// The other core was in its main loop, and this one goes back to its own.
    void moveTask()
    {
        const unsigned task = m_task;
        ++m_nesting;
        switchTo(0);
        m_board.core = 1 - m_board.core;
        switchTo(task);
        --m_nesting;
    }

    void handle(const std::function<void()> &body)
    {
        ++m_nesting;
        planInterrupt();
        const unsigned number = below(4);
        act(What::Enter, "enter", number, "interrupt " + std::to_string(number));
        body();
        act(What::Exit, "leave", 0, {});
        --m_nesting;
    }

    void switchTo(unsigned task)
    {
        const std::string name = task == 0 ? "" : "task " + std::to_string(task);
        if (below(2) == 0) {
            handle([&] {
                m_board.call("perf_task_switch", task);
                m_happenings.push_back({m_board.dwt.cycles, What::Switch, name, m_board.core});
            });
        } else {
            // As in a PendSV handler that is not instrumented.
            ++m_nesting;
            planInterrupt();
            act(What::Switch, "perf_task_switch", task, name);
            --m_nesting;
        }
        m_task = task;
    }

    UnicornBoard &m_board;
    std::mt19937 m_random;
    bool m_linkIsSlow;
    unsigned m_cores;
    std::vector<std::uint64_t> m_origins;
    unsigned m_polls = 0;
    unsigned m_nesting = 0;
    unsigned m_task = 0;
    std::vector<Happening> m_happenings;
};

QList<quint64> naiveReport(const NaiveProfile &profile, const std::string &name)
{
    record::Report report{.min = UINT64_MAX};
    for (const NaiveSpan &span : profile.spans) {
        if (span.name == name) {
            ++report.calls;
            report.sum += span.elapsed;
            report.total += span.recursive ? 0 : span.elapsed;
            report.net += span.recursive ? 0 : span.net;
            report.self += span.self;
            report.min = std::min(report.min, span.elapsed);
            report.max = std::max(report.max, span.elapsed);
            report.misses += name == "code 0" && span.elapsed > randomBudget ? 1 : 0;
        }
    }
    return {report.calls, report.sum, report.total, report.net, report.self, report.min, report.max, report.misses};
}

/// The last reports of all cores together.
QList<quint64> reported(const Received &received, const std::string &name, std::size_t cores)
{
    record::Report all{.min = UINT64_MAX};
    for (int core = 0; core < static_cast<int>(cores); ++core) {
        const record::Report report = received.report(name, core);
        all.calls += report.calls;
        all.sum += report.sum;
        all.total += report.total;
        all.net += report.net;
        all.self += report.self;
        all.min = report.calls != 0 ? std::min(all.min, report.min) : all.min;
        all.max = std::max(all.max, report.max);
        all.misses += report.misses;
    }
    return {all.calls, all.sum, all.total, all.net, all.self, all.min, all.max, all.misses};
}

std::vector<NaiveSpan> spansWithoutTurns(const Received &received, int core, std::uint64_t origin)
{
    std::map<record::Key, std::string> names;
    for (const record::Name &name : received.all<record::Name>(core)) {
        names[name.key] = name.text;
    }
    std::vector<NaiveSpan> spans;
    for (const record::Span &span : received.all<record::Span>(core)) {
        if (!names[span.key].starts_with("task")) {
            spans.push_back({names[span.key], names[span.context], origin + span.end, span.elapsed, span.net, span.self,
                             span.depth, span.recursive});
        }
    }
    return spans;
}

} // namespace

class ProbeRandomTest : public QObject {
    Q_OBJECT

private slots:
    void figuresEqualTheNaiveOnes_data()
    {
        QTest::addColumn<QString>("firmware");
        QTest::addColumn<unsigned>("seed");
        const unsigned seeds = std::max(12, qEnvironmentVariableIntValue("CYCLESIGHT_SEEDS"));
        for (unsigned seed = 1; seed <= seeds; ++seed) {
            QTest::addRow("%u", seed) << (seed % 3 == 0 ? "puppet_options" : "puppet") << seed;
        }
        for (const char *firmware : {"puppet_systick", "puppet_two_cores", "puppet_slow_path"}) {
            for (unsigned seed = 1; seed <= seeds / 3; ++seed) {
                QTest::addRow("%s %u", firmware, seed) << firmware << seed;
            }
        }
        QTest::newRow("a reset that interrupts the first") << "puppet" << 37U;
    }

    void figuresEqualTheNaiveOnes()
    {
        QFETCH(QString, firmware);
        QFETCH(unsigned, seed);
        const bool linkIsSlow = seed % 2 == 0;
        UnicornBoard board(firmware.toStdString());
        const RandomProgram program(board, firmware, seed, linkIsSlow);
        const NaiveProfile truth = naiveProfile(program.happenings());
        const std::vector<std::uint64_t> &origins = program.origins();
        const Received received(board.link);
        QVERIFY(received.faults().empty());
        QVERIFY(received.all<record::Damage>().empty());

        for (const char *stem : {"code ", "interrupt "}) {
            for (const char number : {'0', '1', '2', '3'}) {
                const std::string name = std::string(stem) + number;
                QCOMPARE(reported(received, name, origins.size()), naiveReport(truth, name));
                for (int core = 0; core < std::ssize(origins); ++core) {
                    checkEachReport(received.of<record::Report>(name, core));
                }
            }
        }
        QCOMPARE(received.report("task 1", 0).net + received.report("task 1", 1).net, truth.taskTicks.at("task 1"));

        std::set<NaiveSpan> unsent(truth.spans.begin(), truth.spans.end());
        for (int core = 0; core < std::ssize(origins); ++core) {
            for (const NaiveSpan &span : spansWithoutTurns(received, core, origins[core])) {
                QVERIFY2(unsent.erase(span) == 1, (span.name + " ending at " + std::to_string(span.end)).c_str());
            }
        }
        QVERIFY(unsent.size() < truth.spans.size());
        QVERIFY(!linkIsSlow || !unsent.empty());
    }

private:
    /// Each is a consistent copy, and its recent extremes cover just the calls since the one before.
    static void checkEachReport(const std::vector<record::Report> &reports)
    {
        record::Report before;
        for (const record::Report &report : reports) {
            QVERIFY(report.calls >= before.calls && !report.doubtful && !report.incomplete);
            const auto counts = report.buckets.value_or(record::DurationBuckets{}).counts;
            QCOMPARE(std::accumulate(counts.begin(), counts.end(), std::uint64_t{0}), report.calls);
            const std::uint64_t calls = report.calls - before.calls;
            const std::uint64_t sum = report.sum - before.sum;
            if (calls == 0) {
                QCOMPARE(sum, 0U);
            } else {
                QVERIFY(sum >= report.recentMax + (calls - 1) * report.recentMin);
                QVERIFY(sum <= report.recentMin + (calls - 1) * report.recentMax);
            }
            before = report;
        }
    }
};

CYCLESIGHT_SUITE(ProbeRandomTest);

} // namespace cyclesight::test

#include "probe_random_test.moc"
