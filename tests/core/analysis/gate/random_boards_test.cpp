#include "analysis/gate/gate.h"
#include "listened_board.h"
#include "store/read/stream.h"
#include "support/suite.h"

#include <numeric>
#include <random>
#include <set>

using namespace cyclesight;
using namespace cyclesight::test;

struct TrueCall {
    std::uint64_t end = 0;
    std::uint64_t elapsed = 0;
    std::uint64_t self = 0;
};

enum class RunEnding : std::uint8_t { Flushed, Cut, CutInARound, Silent, Hung, Rebooted };

/// Random firmware on a random link, which ends in a random way. It keeps every call of its last boot.
class RandomBoard {
public:
    explicit RandomBoard(unsigned seed) : m_random(seed)
    {
        ending = static_cast<RunEnding>(below(6));
        m_bytesPerSecond = std::array{960U, 2400U, 11'520U, 92'160U, 1'000'000U}.at(below(5));
        m_lossPerLoop = std::array{0.0, 0.0, 0.002, 0.02}.at(below(4));
        m_spikePerCall = std::array{0.0, 0.0002, 0.02}.at(below(3));
        m_period = std::array{1000U, 5000U, 20'000U}.at(below(3));
        for (std::size_t count = 1 + below(below(4) == 0 ? 40 : 6); m_counters.size() < count;) {
            m_counters.push_back(
                {"c" + std::to_string(m_counters.size()), 20 + below(200), below(3) == 0 ? below(30) + 1 : 1});
        }
        if (ending == RunEnding::Rebooted) {
            boot();
            runFor(below(600'000));
            m_link.reboot();
            calls.clear();
        }
        boot();
        m_deafUntil = below(4) == 0 ? below(500'000) : 0;
        runFor(300'000 + below(3'000'000));
        end();
        session = m_link.builder.finish();
    }

    std::size_t below(std::size_t limit) { return std::uniform_int_distribution<std::size_t>(0, limit - 1)(m_random); }
    bool chance(double probability) { return std::bernoulli_distribution(probability)(m_random); }

    RunEnding ending;
    std::map<std::string, std::vector<TrueCall>> calls;
    std::map<std::string, std::uint64_t> budgets;
    Session session;

private:
    struct Work {
        std::string name;
        std::uint64_t ticks = 0;
        std::uint64_t everyLoops = 1;
    };

    void boot()
    {
        m_link.board.limitLink(m_bytesPerSecond);
        for (const Work &work : m_counters) {
            if (work.ticks % 2 == 0) {
                PERF_SetBudget(work.name.c_str(), static_cast<std::uint32_t>(budgets[work.name] = 4 * work.ticks));
            }
        }
    }

    /// Returns the elapsed time.
    std::uint64_t call(const Work &work, const Work *child)
    {
        const std::uint64_t own = work.ticks + below(work.ticks / 4) + (chance(m_spikePerCall) ? below(5000) : 0);
        PERF_Start(work.name.c_str());
        const std::uint64_t inChild = child != nullptr ? call(*child, nullptr) : 0;
        m_link.board.advance(own);
        PERF_Stop(work.name.c_str());
        calls[work.name].push_back({m_link.board.now(), own + inChild, own});
        return own + inChild;
    }

    void runFor(std::uint64_t ticks)
    {
        for (std::uint64_t loop = 0; m_link.board.now() < ticks; ++loop) {
            // A burst overruns the ring between two polls.
            for (std::size_t repeat = chance(0.002) ? 100 : 1; repeat > 0; --repeat) {
                for (std::size_t index = 0; index < m_counters.size(); ++index) {
                    if (loop % m_counters[index].everyLoops == 0) {
                        const bool nests = index % 3 == 0 && index + 1 < m_counters.size();
                        call(m_counters[index], nests ? &m_counters[index + 1] : nullptr);
                    }
                }
            }
            m_link.board.idle(m_period);
            m_link.deliver(m_link.board.now() < m_deafUntil ? 0 : chance(m_lossPerLoop) ? below(20) : SIZE_MAX);
        }
    }

    void end()
    {
        if (ending == RunEnding::Hung) {
            PERF_Start(m_counters.front().name.c_str());
            for (int step = 0; step < 60; ++step) {
                m_link.idle(100'000);
            }
        } else if (ending == RunEnding::Silent) {
            m_link.staySilent(30);
        } else if (ending == RunEnding::Flushed || ending == RunEnding::CutInARound) {
            m_link.board.flush();
            m_link.deliver(ending == RunEnding::Flushed ? SIZE_MAX : below(800));
        }
    }

    std::mt19937 m_random;
    ListenedBoard m_link;
    std::vector<Work> m_counters;
    std::uint32_t m_bytesPerSecond = 0;
    double m_lossPerLoop = 0;
    double m_spikePerCall = 0;
    std::uint64_t m_period = 0;
    std::uint64_t m_deafUntil = 0;
};

/// The promise itself: what is called exact is the truth, bounds hold, and no broken budget passes. CYCLESIGHT_SEED
/// tries other boards.
class RandomBoardsTest : public QObject {
    Q_OBJECT

    /// The true figures of one counter in a time range of the session.
    struct Truth {
        std::vector<double> sorted;
        double sum = 0;
        double self = 0;

        double over(double limit) const
        {
            return static_cast<double>(sorted.end() - std::ranges::upper_bound(sorted, limit));
        }
        double percentile(std::size_t percent) const { return sorted.at((sorted.size() * percent + 99) / 100 - 1); }
        double mean() const { return sum / static_cast<double>(sorted.size()); }
    };

    static double tickOf(const RandomBoard &board, Seconds moment)
    {
        const Boot boot = board.session.boots().back();
        return (moment - boot.start + boot.unseen).count() * 1e6;
    }

    static Truth truthOf(RandomBoard &board, const std::string &name, TimeRange time)
    {
        Truth truth;
        for (const TrueCall &call : board.calls[name]) {
            const auto end = static_cast<double>(call.end);
            if (end > tickOf(board, time.from) + 0.01 && end <= tickOf(board, time.to) + 0.01) {
                truth.sorted.push_back(static_cast<double>(call.elapsed));
                truth.sum += static_cast<double>(call.elapsed);
                truth.self += static_cast<double>(call.self);
            }
        }
        std::ranges::sort(truth.sorted);
        return truth;
    }

    template <typename Value>
    bool isRightIfExact(const Figure<Value> &figure, double truth)
    {
        if (!figure.value || figure.estimated) {
            ++m_seen["estimated figures"];
            return true;
        }
        ++m_seen["exact figures"];
        double value = 0;
        if constexpr (std::is_same_v<Value, Cycles>) {
            value = figure.value->count;
        } else {
            value = static_cast<double>(*figure.value);
        }
        return std::abs(value - truth) <= 1e-9 * (1 + truth);
    }

    void checkFigures(RandomBoard &board, const CounterRow &row, const Scope &scope)
    {
        const Truth truth = truthOf(board, row.name, row.covered);
        QVERIFY(isRightIfExact(row.calls, static_cast<double>(truth.sorted.size())));
        QVERIFY(isRightIfExact(row.total, truth.sum) && isRightIfExact(row.self, truth.self));
        if (row.calls.value && !row.calls.estimated && scope.range && scope.range->to < board.session.extent().to) {
            QVERIFY(row.covered.to == scope.range->to);
        }
        if (truth.sorted.empty()) {
            return;
        }
        QVERIFY(isRightIfExact(row.share, truth.self / 1e6 / row.covered.length().count()));
        QVERIFY(isRightIfExact(row.mean, truth.mean()));
        QVERIFY(isRightIfExact(row.min, truth.sorted.front()) && isRightIfExact(row.max, truth.sorted.back()));
        QVERIFY(isRightIfExact(row.p50, truth.percentile(50)) && isRightIfExact(row.p99, truth.percentile(99)));
        if (row.budget) {
            QVERIFY(isRightIfExact(row.misses, truth.over(row.budget->count)));
        }
        for (const auto &[percent, bounds] : {std::pair(50U, row.p50Bounds), std::pair(99U, row.p99Bounds)}) {
            QVERIFY(bounds.low.estimated || bounds.low.orZero().count <= truth.percentile(percent));
            QVERIFY(bounds.high.estimated || !bounds.high.value ||
                    bounds.high.value->count >= truth.percentile(percent));
        }
    }

    void checkBudgetsNearTheTruth(RandomBoard &board, const Table &table, const CounterRow &row)
    {
        const Truth truth = truthOf(board, row.name, row.covered);
        if (truth.sorted.empty()) {
            return;
        }
        const std::array figures{truth.sorted.back(), truth.mean(), truth.percentile(99),
                                 truth.self / 1e4 / row.covered.length().count()};
        for (const double factor : {0.6, 0.999, 3.0}) {
            CounterBudget budget{.name = row.name};
            for (const BudgetFigure figure : std::span(counterBudgetFigures).first(figures.size())) {
                budget[figure] =
                    Limit{figures.at(indexOf(figure)) * factor,
                          figure == BudgetFigure::Share ? Limit::Unit::Percent : Limit::Unit::Microseconds};
            }
            for (const BudgetResult &result : checkBudgets({{budget}}, table)) {
                const bool kept = result.state == BudgetResult::State::Kept;
                QVERIFY2(factor > 1 || !kept, QByteArray::number(indexOf(result.figure)));
                m_seen[kept ? "wide budgets kept" : "wide budgets not kept"] += factor > 1 ? 1 : 0;
            }
        }
    }

    void checkGate(RandomBoard &board, const std::shared_ptr<const MeasuredRun> &run)
    {
        const bool passed = makeGate(run, {}).result() == Check::Result::Passed;
        ++m_seen[passed ? "gates passed" : "gates not passed"];
        if (!passed) {
            return;
        }
        const bool toTheEnd = !run->scope.range || run->scope.range->to >= board.session.extent().to;
        QVERIFY(!toTheEnd || board.ending != RunEnding::Silent);
        for (const CounterRow &row : run->table.rows) {
            if (board.budgets.contains(row.name) && row.calls.orZero() != 0) {
                const auto budget = static_cast<double>(board.budgets[row.name]);
                QCOMPARE(truthOf(board, row.name, row.covered).over(budget), 0.0);
                QVERIFY(row.openFor.orZero().count <= budget);
            }
        }
    }

    static void checkLossesAreMarked(RandomBoard &board)
    {
        const Session &session = board.session;
        const Boot boot = session.boots().back();
        std::set<long long> arrived;
        std::vector<TimeRange> gaps;
        Seconds last{};
        spansOf(session).forEach(TimeRange::always(), [&](const Span &span) {
            if (span.counter == noCounter) {
                gaps.push_back({span.start, span.end});
            } else if (span.end >= boot.start) {
                arrived.insert(std::llround(tickOf(board, span.end)));
                last = span.captured ? last : std::max(last, span.end);
            }
        });
        for (const auto &[name, calls] : board.calls) {
            for (const TrueCall &call : calls) {
                const auto end = static_cast<double>(call.end);
                const auto holdsIt = [&](TimeRange gap) {
                    return tickOf(board, gap.from) - 0.01 <= end && end <= tickOf(board, gap.to) + 0.01;
                };
                QVERIFY2(end > tickOf(board, last) || arrived.contains(static_cast<long long>(call.end)) ||
                             std::ranges::any_of(gaps, holdsIt),
                         QByteArray::number(end, 'f', 0));
            }
        }
    }

    std::map<std::string, int> m_seen;

private slots:
    void nothingMisleads_data()
    {
        QTest::addColumn<unsigned>("seed");
        const unsigned first = 1000 * qEnvironmentVariable("CYCLESIGHT_SEED", "0").toUInt();
        for (unsigned seed = first; seed < first + 240; ++seed) {
            QTest::addRow("%u", seed) << seed;
        }
    }

    void nothingMisleads()
    {
        QFETCH(unsigned, seed);
        RandomBoard board(seed);
        const std::vector<Boot> boots = board.session.boots();
        if (boots.empty() || (board.ending == RunEnding::Rebooted && boots.size() != 2)) {
            ++m_seen["boards never heard"];
            return;
        }
        const Boot &boot = boots.back();
        const auto someMoment = [&] {
            const auto ticks = static_cast<std::size_t>((boot.end - boot.start).count() * 1e6);
            return boot.start + Seconds((static_cast<double>(board.below(ticks + 1)) + 0.5) / 1e6);
        };
        const Scope whole = boots.size() == 1 ? Scope{} : Scope{TimeRange{boot.start, TimeRange::always().to}};
        const Seconds first = someMoment();
        const Seconds second = someMoment();
        for (const Scope &scope : {whole, Scope{TimeRange{first, TimeRange::always().to}},
                                   Scope{TimeRange{std::min(first, second), std::max(first, second)}}}) {
            const auto run = measureRun("run", board.session, scope);
            for (const CounterRow &row : run->table.rows) {
                checkFigures(board, row, scope);
                checkBudgetsNearTheTruth(board, run->table, row);
                QVERIFY2(!QTest::currentTestFailed(), qPrintable(QString("%1, ending %2, covered %3 to %4 of %5")
                                                                     .arg(row.name.c_str())
                                                                     .arg(indexOf(board.ending))
                                                                     .arg(row.covered.from.count())
                                                                     .arg(row.covered.to.count())
                                                                     .arg(boot.end.count())));
            }
            checkGate(board, run);
        }
        if (boot.unseen == Seconds{}) {
            checkLossesAreMarked(board);
        }
    }

    /// Marking everything as an estimate would keep the promise too.
    void cleanupTestCase()
    {
        for (const auto &[what, count] : m_seen) {
            qInfo("%s: %d", what.c_str(), count);
        }
        QVERIFY(m_seen["exact figures"] > m_seen["estimated figures"] / 5);
        QVERIFY(m_seen["wide budgets kept"] > 4 * m_seen["wide budgets not kept"]);
        QVERIFY(m_seen["gates passed"] > 50 && m_seen["gates not passed"] > 50 && m_seen["boards never heard"] < 24);
    }
};

CYCLESIGHT_SUITE(RandomBoardsTest);
#include "random_boards_test.moc"
