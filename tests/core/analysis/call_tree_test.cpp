#include "analysis/calls/call_tree.h"
#include "model/cancellation.h"
#include "support/record_script.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "text/call_text.h"

#include <QRegularExpression>

#include <set>
#include <span>

using namespace cyclesight;
using namespace cyclesight::test;

class CallTreeTest : public QObject {
    Q_OBJECT

    using Chain = std::vector<std::string>;
    struct Sums {
        std::uint64_t calls = 0;
        double self = 0;
        double total = 0;

        bool operator==(const Sums &) const = default;
    };
    using Chains = std::map<Chain, Sums>;

    static CallTree treeOf(const Session &session, const Scope &scope = {})
    {
        return makeCallTree(session, scope, makeTable(session, scope));
    }

    static Chains chainsOf(const CallTree &tree)
    {
        Chains chains;
        for (const CallNode &node : tree.nodes) {
            Chain chain;
            for (const CallNode *step = &node; step->kind != CallNode::Kind::Root; step = &tree.nodes[step->parent]) {
                chain.insert(chain.begin(), callName(*step).toStdString());
            }
            if (!chain.empty()) {
                chains[chain] = {node.calls.orZero(), node.self.orZero().count, node.total.orZero().count};
            }
        }
        return chains;
    }

    static Chains trueChains(const SimulatedKernel &kernel, TimeRange range, bool withCores = false)
    {
        Chains chains;
        for (const SimulatedKernel::Call &call : kernel.calls()) {
            if (!ownsTime(call.kind) || !range.contains(call.end())) {
                continue;
            }
            Chain chain = call.stack;
            if (withCores) {
                chain.insert(chain.begin(), "core " + std::to_string(call.core));
            }
            ++chains[chain].calls;
            chains[chain].self += static_cast<double>(call.span.self);
            for (; !chain.empty(); chain.pop_back()) {
                chains[chain].total += static_cast<double>(call.span.self);
            }
        }
        std::map<std::string, double> unmarkedTimes;
        for (const SimulatedKernel::Call &call : kernel.calls()) {
            if (call.kind == CounterKind::Task && call.name != "IDLE" && range.contains(call.end())) {
                unmarkedTimes[call.name] += static_cast<double>(call.span.net);
            } else if (ownsTime(call.kind) && range.contains(call.end())) {
                unmarkedTimes[call.stack.front()] -= static_cast<double>(call.span.self);
            }
        }
        for (const auto &[task, unmarked] : unmarkedTimes) {
            if (unmarked > 0) {
                // The other tasks run on every core.
                Chain chain = withCores && task == "storage" ? Chain{"core 0", task} : Chain{task};
                chain.emplace_back("unmarked");
                for (chains[chain].self = unmarked; !chain.empty(); chain.pop_back()) {
                    chains[chain].total += unmarked;
                }
            }
        }
        return chains;
    }

private slots:
    void equalsBruteForceInAnyRange()
    {
        for (const unsigned seed : {1U, 2U, 3U}) {
            const auto cores = static_cast<std::uint8_t>(seed == 3 ? 2 : 1);
            const SimulatedKernel kernel({.seed = seed, .length = Seconds(20), .cores = cores, .tasks = seed != 2});
            const Session session = kernel.session();
            QVERIFY(chainsOf(treeOf(session)) == trueChains(kernel, TimeRange::always(), cores > 1));
            QCOMPARE(callTreeNote(treeOf(session)), "");
            std::mt19937 random(seed);
            for (int round = 0; round < 25; ++round) {
                const TimeRange range = SimulatedKernel::randomRange(random, session);
                const CallTree tree = treeOf(session, {range});
                QVERIFY(chainsOf(tree) == trueChains(kernel, range, cores > 1));
                QVERIFY(std::ranges::none_of(tree.nodes, [](const CallNode &node) { return node.total.estimated; }));
            }
        }
    }

    void bottomUpEqualsBruteForceAndCountsRecursionOnce()
    {
        const SimulatedKernel kernel({.seed = 4});
        Chains truth;
        for (const SimulatedKernel::Call &call : kernel.calls()) {
            if (!ownsTime(call.kind)) {
                continue;
            }
            // A moment counts once for each chain of callers that leads to any call open at the time.
            std::set<Chain> open;
            for (auto callee = call.stack.rbegin(); callee + 1 != call.stack.rend(); ++callee) {
                for (auto end = callee; end != call.stack.rend(); ++end) {
                    const Chain chain(callee, end + 1);
                    open.insert(chain);
                    truth[chain].calls += callee == call.stack.rbegin() ? 1 : 0;
                    truth[chain].self += callee == call.stack.rbegin() ? static_cast<double>(call.span.self) : 0;
                }
            }
            for (const Chain &chain : open) {
                truth[chain].total += static_cast<double>(call.span.self);
            }
        }
        for (const auto &[chain, sums] : trueChains(kernel, TimeRange::always())) {
            if (chain.back() == "unmarked") {
                truth[{"unmarked", chain.front()}] = sums;
                truth[{"unmarked"}].total = truth[{"unmarked"}].self += sums.self;
            }
        }
        const Session session = kernel.session();
        const Chains chains = chainsOf(bottomUpTreeOf(treeOf(session)));
        QVERIFY(chains == truth);
        QCOMPARE(chains.at({"parse"}).total,
                 makeTable(session).find(*session.findCounter("parse"))->net.orZero().count);
    }

    void keepsTheTablesSumsWhenSpansAreMissing()
    {
        const SimulatedKernel kernel({.seed = 5, .length = Seconds(20), .shareOfSpansSent = 0.3});
        const Session session = kernel.session();
        const Table table = makeTable(session);
        const CallTree tree = treeOf(session);
        QVERIFY(callTreeNote(tree).contains(QRegularExpression("^Only (2[7-9]|3[0-3]) % of the spans")));
        const Chains counters = chainsOf(bottomUpTreeOf(tree));
        for (const CounterRow &row : table.rows) {
            if (ownsTime(row.kind)) {
                QCOMPARE(counters.at({row.name}).calls, row.calls.orZero());
                QCOMPARE(counters.at({row.name}).self, row.self.orZero().count);
            }
        }
        const Chain shared{"control", "loop", "read_sensors", "crc"};
        QVERIFY(std::abs(chainsOf(tree).at(shared).self / trueChains(kernel, TimeRange::always()).at(shared).self - 1) <
                0.05);
        QVERIFY(std::ranges::all_of(std::span(tree.nodes).subspan(1),
                                    [](const CallNode &node) { return node.total.estimated; }));
        QCOMPARE(tree.share({tree.nodes[0].total.orZero() - Cycles{counters.at({"unmarked"}).self}}).orZero(),
                 table.measuredShare.orZero());
    }

    void listsCountersFlatWithoutSpans()
    {
        const Session session = SimulatedKernel({.shareOfSpansSent = 0}).session();
        const CallTree tree = treeOf(session);
        QVERIFY(callTreeNote(tree).startsWith("No spans arrived"));
        const Chains chains = chainsOf(tree);
        QCOMPARE(chains.at({"callers unknown", "dot"}).self,
                 makeTable(session).find(*session.findCounter("dot"))->self.orZero().count);
        QVERIFY(chains.contains({"interrupts", "uart_irq"}));
    }

    void placesALostCallWhereItRanBefore()
    {
        RecordScript script;
        script.call("outer", 10, [&] { script.call("inner", 30); });
        script.wait(1'000'000);
        script.report();
        script.sendsSpans = false;
        script.wait(1'000'000);
        script.report();
        script.call("outer", 10, [&] { script.call("inner", 70); });
        script.report();
        const Chains chains = chainsOf(treeOf(sessionOf(script), {TimeRange{Seconds(1.5), Seconds(9)}}));
        QCOMPARE(chains.at({"main loop", "outer", "inner"}).self, 70.0);
    }

    void keysFindANodeInAnotherSession()
    {
        const CallTree first = treeOf(SimulatedKernel({.seed = 6}).session());
        const CallTree second = treeOf(SimulatedKernel({.seed = 7}).session());
        const CallNode &dot = *std::ranges::find(first.nodes, "dot", callName);
        QCOMPARE(callName(second.nodes.at(second.find(dot.key).value())), "dot");
        QCOMPARE(second.find(0), 0U);
    }

    void searchCountsNestedMatchesOnce()
    {
        const Session session = SimulatedKernel({.seed = 8}).session();
        const CallTree tree = treeOf(session);
        const CallSearch search = searchCalls(tree, "PARS");
        QCOMPARE(search.count, 4U);
        QCOMPARE(search.weight, makeTable(session).find(*session.findCounter("parse"))->net);
        QVERIFY(search.leadsToMatch[0]);
        QCOMPARE(searchCalls(tree, "").count, 0U);
    }

    void aSearchStopsAsSoonAsItIsCancelled()
    {
        const CallTree tree = treeOf(SimulatedKernel({.seed = 8}).session());
        std::stop_source stop;
        const CancellationScope scope(stop.get_token());
        int visited = 0;
        const auto cancelAtThird = [&](const CallNode &) { return ++visited == 3 && stop.request_stop(); };
        QVERIFY_THROWS_EXCEPTION(Cancelled, findCalls(tree, cancelAtThird));
        QCOMPARE(visited, 3);
        QVERIFY_THROWS_EXCEPTION(Cancelled, searchCalls(tree, "parse"));
        QVERIFY_THROWS_EXCEPTION(Cancelled, bottomUpTreeOf(tree));
    }

    void aSearchFindsHeadingsAndIgnoresCaseInAnyScript()
    {
        RecordScript script;
        script.call("Мотор", 10, [&] { script.call("inner", 10); });
        script.report();
        const CallTree tree = treeOf(sessionOf(script));
        QCOMPARE(searchCalls(tree, "мотор").withinMatch, (std::vector{false, false, true, true}));
        QCOMPARE(searchCalls(tree, "main loop").matches, (std::vector{false, true, false, false}));
    }

    void anEmptySessionHasOnlyARoot()
    {
        QVERIFY(treeOf(Session()).isEmpty());
        QVERIFY(bottomUpTreeOf(treeOf(Session())).isEmpty());
    }

    void hasTheTablesShareAfterALateAttach()
    {
        RecordScript script;
        for (int round = 0; round < 6; ++round) {
            script.setDeviceInfo();
            script.wait(600'000);
            script.call("work", 400'000);
            script.report();
            if (round == 1) {
                script.lose();
            }
        }
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        const CallTree tree = makeCallTree(session, {}, table);
        QCOMPARE(table.measuredShare.orZero(), 0.4);
        QCOMPARE(tree.share(tree.nodes.front().total).orZero(), 0.4);
    }
};

CYCLESIGHT_SUITE(CallTreeTest);
#include "call_tree_test.moc"
