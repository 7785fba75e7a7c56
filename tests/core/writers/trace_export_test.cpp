#include "capture/open_file.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "support/received.h"
#include "support/record_script.h"
#include "support/scratch_folder.h"
#include "support/scripted_board.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/folded_stacks.h"
#include "writers/trace/slice_nesting.h"
#include "writers/trace/trace_export.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace cyclesight;
using namespace cyclesight::test;

class TraceExportTest : public QObject {
    Q_OBJECT

    struct Slice {
        qint64 start = 0;
        qint64 end = 0;
        QString name;

        bool operator==(const Slice &) const = default;
        bool operator<(const Slice &other) const
        {
            return std::tuple(start, -end, name) < std::tuple(other.start, -other.end, other.name);
        }
    };
    struct Trace {
        QString warning;
        std::map<QString, std::vector<QJsonObject>> events; ///< By phase.

        QStringList names(const QString &phase)
        {
            QStringList all;
            for (const QJsonObject &event : events[phase]) {
                all.append(event["name"].toString());
            }
            return all;
        }
    };

    static qint64 nanoseconds(const QJsonValue &microseconds) { return std::llround(microseconds.toDouble() * 1000); }

    static Trace traceOf(const Session &session, const Scope &scope = {})
    {
        const ScratchFolder folder;
        Trace trace{saveChromeTrace(session, scope, folder.path("trace.json").toStdString())};
        const QJsonArray events = QJsonDocument::fromJson(folder.read("trace.json"))["traceEvents"].toArray();
        for (const QJsonValue event : events) {
            trace.events[event["ph"].toString()].push_back(event.toObject());
        }
        return trace;
    }

    static Slice sliceOf(const QJsonObject &event)
    {
        const qint64 start = nanoseconds(event["ts"]);
        return {start, start + nanoseconds(event["dur"]), event["name"].toString()};
    }

    static bool nest(std::vector<Slice> slices)
    {
        std::sort(slices.begin(), slices.end());
        std::vector<qint64> openEnds;
        for (const Slice &slice : slices) {
            while (!openEnds.empty() && openEnds.back() <= slice.start) {
                openEnds.pop_back();
            }
            if (!openEnds.empty() && openEnds.back() < slice.end) {
                return false;
            }
            openEnds.push_back(slice.end);
        }
        return true;
    }

    static bool keepsPerfettosRules(Trace &trace)
    {
        std::map<std::pair<int, int>, std::vector<Slice>> threads;
        for (const auto &[phase, events] : trace.events) {
            for (const QJsonObject &event : events) {
                if (event["pid"].toInt() < 1 || event["tid"].toInt() < 1 || event["ts"].toDouble() < 0) {
                    return false;
                }
                if (phase == "X") {
                    threads[{event["pid"].toInt(), event["tid"].toInt()}].push_back(sliceOf(event));
                }
            }
        }
        return !threads.empty() && std::ranges::all_of(threads, [](const auto &thread) { return nest(thread.second); });
    }

    static Session sessionOfBoard(ScriptedBoard &board)
    {
        board.flush();
        SessionBuilder builder({}, "board");
        builder.add(Received(board.takeBytes()).records());
        return builder.finish();
    }

private slots:
    void holdsEachSpanAndValueOfARangeOnce()
    {
        for (const TimeRange range : {TimeRange::always(), TimeRange{Seconds(1.25), Seconds(2.5)}}) {
            const auto cores = static_cast<std::uint8_t>(range == TimeRange::always() ? 2 : 1);
            const SimulatedKernel kernel({.seed = 1, .length = Seconds(4), .cores = cores});
            const Session session = kernel.session();
            Trace trace = traceOf(session, {range});
            QVERIFY(keepsPerfettosRules(trace));
            QCOMPARE(trace.warning, "");
            QVERIFY(trace.events["b"].empty());
            std::vector<Slice> expected;
            for (const SimulatedKernel::Call &call : kernel.calls()) {
                if (range.contains(call.end())) {
                    expected.push_back({std::llround(call.start().count() * 1e9),
                                        std::llround(call.end().count() * 1e9), QString::fromStdString(call.name)});
                }
            }
            std::vector<Slice> written;
            std::ranges::transform(trace.events["X"], std::back_inserter(written), sliceOf);
            std::sort(expected.begin(), expected.end());
            std::sort(written.begin(), written.end());
            QVERIFY(written == expected);
            QCOMPARE(
                trace.names("C").count("motor/speed_rpm") + trace.names("C").count("temperature"),
                std::ranges::count_if(kernel.points(), [&](const auto &point) { return range.contains(point.at); }));
            QCOMPARE(trace.events["C"].front()["args"].toObject().size(), 1);
        }
    }

    void randomOverlapsFromTheProbeBecomeAsyncPairs()
    {
        ScriptedBoard board;
        std::mt19937 random(2);
        std::array<bool, 5> open{};
        int calls = 0;
        for (int step = 0; step < 6000; ++step) {
            const std::size_t which = random() % open.size();
            const std::string name = "job" + std::to_string(which);
            open.at(which) = !open.at(which);
            calls += open.at(which) ? 0 : 1;
            QCOMPARE(open.at(which) ? PERF_Start(name.c_str()) : PERF_Stop(name.c_str()), 0);
            board.advance(random() % 3 == 0 ? 0 : random() % 500);
            board.flush();
        }
        Trace trace = traceOf(sessionOfBoard(board));
        QVERIFY(keepsPerfettosRules(trace));
        QVERIFY(trace.events["b"].size() > 100);
        QCOMPARE(std::ssize(trace.events["X"]) + std::ssize(trace.events["b"]), calls);
        QCOMPARE(trace.names("e"), trace.names("b"));
        QSet<int> ids;
        for (std::size_t index = 0; index < trace.events["b"].size(); ++index) {
            const QJsonObject begin = trace.events["b"][index];
            const QJsonObject end = trace.events["e"][index];
            QVERIFY(begin["id"] == end["id"] && begin["cat"] == end["cat"] &&
                    begin["ts"].toDouble() <= end["ts"].toDouble());
            ids.insert(begin["id"].toInt());
        }
        QCOMPARE(ids.size(), std::ssize(trace.events["b"]));
    }

    void aParentOfVeryManyChildrenStillNests()
    {
        RecordScript script;
        const auto many = [&](int count) {
            for (int index = 0; index < count; ++index) {
                script.call("child", 3);
            }
        };
        script.key("child");
        script.key("parent");
        script.report();
        many(10'000);
        script.call("parent", 1, [&] { many(140'000); });
        script.report();
        Trace trace = traceOf(sessionOf(script));
        QCOMPARE(trace.events["X"].size(), 150'001U);
        QVERIFY(keepsPerfettosRules(trace));
    }

    void aParentComesBeforeAChildWithTheSameStart_data()
    {
        QTest::addColumn<int>("laterChildren");
        QTest::addRow("with the same end too") << 0;
        QTest::addRow("with an earlier end") << 1;
        QTest::addRow("when the parent ends several batches later") << 250'000;
    }
    void aParentComesBeforeAChildWithTheSameStart()
    {
        QFETCH(int, laterChildren);
        RecordScript script;
        for (const char *name : {"inner", "middle", "outer", "later"}) {
            script.key(name);
        }
        script.report();
        script.call("outer", 0, [&] {
            script.call("middle", 0, [&] { script.call("inner", 7); });
            for (int index = 0; index < laterChildren; ++index) {
                script.call("later", 3);
            }
        });
        script.report();
        QStringList names = traceOf(sessionOf(script)).names("X");
        QCOMPARE(names.removeAll("later"), laterChildren);
        QCOMPARE(names, QStringList({"outer", "middle", "inner"}));
    }

    void aParentAndAChildWithEqualTimesAreReadBackInTheirPlaces()
    {
        RecordScript script;
        script.call("outer", 0, [&] { script.call("inner", 7); });
        script.report();
        const ScratchFolder folder;
        const std::string file = folder.path("trace.json").toStdString();
        saveChromeTrace(sessionOf(script), {}, file);
        const Session session = openFile(file, {});
        QCOMPARE(foldedStacks(makeCallTree(session, {}, makeTable(session))), "outer;inner 7000\n");
    }

    void admitsOnlyWhatNestsHoweverMuchItForgets()
    {
        std::mt19937 random(3);
        SliceNesting nesting;
        std::vector<Slice> admitted;
        for (qint64 now = 100'000; now < 2'000'000; now += 10) {
            const qint64 length = random() % 20'000 == 0 ? 99'995 - 5 * static_cast<qint64>(random() % 2) : 8;
            const qint64 end = random() % 100 == 0 ? now - 25 : now;
            if (nesting.admit(end - length, end, static_cast<std::uint8_t>(random() % 3))) {
                admitted.push_back({end - length, end});
            }
        }
        QVERIFY(admitted.size() > 180'000);
        QVERIFY(nest(admitted));
    }

    void namesAndLinesStayText()
    {
        const std::string name = "a \"quoted\" \\ name\n\t<电机>";
        RecordScript script;
        script.call(name, 10);
        script.call("cut \xE7\x94", 10);
        script.report();
        script.add(record::Log{.at = 5, .text = "said \"hi\" \x01"});
        Trace trace = traceOf(sessionOf(script));
        QCOMPARE(trace.names("X").value(0), QString::fromStdString(name));
        QVERIFY(trace.names("X").value(1).startsWith(QString("cut ") + QChar(QChar::ReplacementCharacter)));
        QCOMPARE(trace.names("i"), QStringList("said \"hi\" \x01"));
        QCOMPARE(trace.events["i"].at(0)["ts"], 5);
    }

    void aSpanFromBeforeALateAttachKeepsItsLength()
    {
        RecordScript script;
        script.key("long");
        script.wait(5'000'000);
        script.call("long", 1'000'000, [&] {
            script.lose();
            script.setDeviceInfo();
            script.report();
            script.wait(500'000);
        });
        script.report();
        Trace trace = traceOf(sessionOf(script));
        QVERIFY(keepsPerfettosRules(trace));
        QCOMPARE(trace.events["X"].at(0)["dur"], 1'500'000);
    }

    void saysWhenSpansAreMissing()
    {
        Trace trace = traceOf(SimulatedKernel({.length = Seconds(1), .shareOfSpansSent = 0.5}).session());
        QVERIFY(keepsPerfettosRules(trace));
        QVERIFY(trace.warning.startsWith("The trace holds "));
        QVERIFY(trace.names("i").contains("spans lost"));
    }

    void aSpanThatTheWireGivesToAValueCountsAsCode()
    {
        SessionBuilder builder({}, "wire");
        builder.add({record::Frame{.first = true, .sentAt = 9}, record::DeviceInfo{.clockHz = 1000},
                     record::Name{record::Key{0}, CounterKind::Value, "speed"}, record::Report{.calls = 1},
                     record::Span{.context = record::Key{0}, .end = 5, .elapsed = 2}});
        QCOMPARE(traceOf(builder.finish()).events["X"].at(0)["cat"], "code");
    }

    void aCancelledExportLeavesTheOldFile()
    {
        RecordScript script;
        script.call("pid", 10);
        script.report();
        const Session session = sessionOf(script);
        const Table table = makeTable(session);
        const ScratchFolder folder;
        const QString file = folder.write("trace.json", "old");
        std::stop_source stop;
        const CancellationScope scope(stop.get_token());
        stop.request_stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveChromeTrace(session, {}, file.toStdString()));
        QVERIFY_THROWS_EXCEPTION(Cancelled, countersAsCsv(table.rows, table.rate));
        QCOMPARE(folder.names(), QStringList("trace.json"));
        QCOMPARE(folder.read("trace.json"), "old");
    }

    void aFolderThatIsMissingIsAnInputError()
    {
        const ScratchFolder folder;
        QVERIFY_THROWS_EXCEPTION(InputError, saveChromeTrace({}, {}, folder.path("no/trace.json").toStdString()));
    }
};

CYCLESIGHT_SUITE(TraceExportTest);
#include "trace_export_test.moc"
