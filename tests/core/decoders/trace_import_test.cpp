#include "analysis/stats/history.h"
#include "analysis/system/console.h"
#include "opened_text.h"
#include "support/scratch_folder.h"
#include "support/scripted_board.h"
#include "support/suite.h"
#include "writers/trace/trace_export.h"

#include <QStringEncoder>

#include <random>

using namespace cyclesight;
using namespace cyclesight::test;

class TraceImportTest : public QObject {
    Q_OBJECT

    struct TrueSpan {
        std::string name;
        int thread = 0;
        int start = 0;
        int end = 0;
    };

    /// Apostrophes stand for quotes.
    static QByteArray jsonOf(QByteArray text) { return text.replace('\'', '"'); }
    static OpenedText traceOf(const QByteArray &text) { return OpenedText(jsonOf(text)); }

    static QByteArray complete(const QByteArray &name, int thread, int start, int length)
    {
        return "{'ph':'X','name':'" + name + "','pid':1,'tid':" + QByteArray::number(thread) +
               ",'ts':" + QByteArray::number(start) + ",'dur':" + QByteArray::number(length) + '}';
    }

    /// Microsecond by microsecond, the open span that started last.
    static std::map<std::string, int> naiveSelfTimes(const std::vector<TrueSpan> &spans)
    {
        std::map<std::string, int> self;
        for (int thread = 0; thread < 2; ++thread) {
            for (int moment = 0; moment < 1300; ++moment) {
                const TrueSpan *owner = nullptr;
                for (const TrueSpan &span : spans) {
                    if (span.thread == thread && span.start <= moment && moment < span.end &&
                        (owner == nullptr || span.start > owner->start)) {
                        owner = &span;
                    }
                }
                self[owner != nullptr ? owner->name : ""] += 1;
            }
        }
        return self;
    }

    const QByteArray m_small = jsonOf("[" + complete("draw", 1, 10, 30) + ",\n" + complete("frame", 1, 10, 50) + "]");

private slots:
    void muchTextAfterTheTraceIsOnlyAWarning()
    {
        const OpenedText trace(R"([{"name":"a","ph":"X","ts":1,"dur":2}])" +
                               QByteArray("\nmore of the log").repeated(200'000));
        QCOMPARE(trace.refusal, "");
        QCOMPARE(trace.row("a").calls.orZero(), 1);
        QVERIFY(trace.warnings.contains("Text after the end"));
    }

    void selfTimesEqualANaiveCountInAnyOrder()
    {
        for (unsigned seed = 0; seed < 20; ++seed) {
            std::mt19937 random(seed);
            std::vector<TrueSpan> spans;
            QByteArrayList events;
            for (int start = 0; start < 1000; start += 1 + static_cast<int>(random() % 20)) {
                const TrueSpan &span = spans.emplace_back(
                    TrueSpan{"step" + std::to_string(random() % 5), static_cast<int>(random() % 2), start,
                             start + static_cast<int>(random() % (random() % 4 == 0 ? 200 : 12))});
                events << complete(span.name.c_str(), span.thread, span.start, span.end - span.start);
            }
            std::shuffle(events.begin(), events.end(), random);
            const OpenedText trace = traceOf("[" + events.join(',') + "]");
            std::map<std::string, int> self = naiveSelfTimes(spans);
            QCOMPARE(trace.table.calls, spans.size());
            QVERIFY(trace.table.exact);
            for (const CounterRow &row : trace.table.rows) {
                QCOMPARE(trace.microseconds(row.self), self[row.name]);
                QCOMPARE(row.share.orZero(), self[row.name] / (2.0 * std::ranges::max(spans, {}, &TrueSpan::end).end));
            }
        }
    }

    void beginsAndEndsPairByName()
    {
        const OpenedText trace = traceOf(
            "[{'ph':'E','ts':9,'name':'a'},{'ph':'B','ts':0,'name':'a'},{'ph':'B','ts':2,'name':'b'},{'ph':'E','ts':12}"
            ","
            "{'ph':'E','ts':13,'name':'stray'},{'ph':'B','ts':20,'name':'never'},{'ph':'B','ts':21,'name':'zero'},{'ph'"
            ":'E','ts':21,'name':'zero'},"
            "{'ph':'X','ts':1,'name':'short of dur'},{'ph':'s','ts':1,'id':1},{'ph':'P','ts':1},{}]");
        QCOMPARE(trace.table.rows.size(), 3);
        QCOMPARE(trace.microseconds(trace.row("a").total), 9);
        QCOMPARE(trace.microseconds(trace.row("a").self), 2);
        QCOMPARE(trace.microseconds(trace.row("b").total), 10);
        QCOMPARE(trace.row("zero").max, Figure<Cycles>{Cycles{}});
        QCOMPARE(
            trace.warnings,
            "Events skipped: 1 without a usable phase, time, duration or value; 1 unmatched ends, without a begin; "
            "1 begins that never end; 1 flow events; 1 of other phases.\n");
    }

    void recursionCountsEachMomentOnce()
    {
        const OpenedText trace = traceOf("[" + complete("walk", 1, 2, 4) + ',' + complete("walk", 1, 0, 10) + "]");
        QCOMPARE(trace.microseconds(trace.row("walk").total), 10);
        QCOMPARE(trace.microseconds(trace.row("walk").mean), 7);
    }

    void timesKeepTheirNanoseconds()
    {
        const OpenedText trace = traceOf(
            "{'traceEvents':[{'ph':'B','name':'a','pid':'mcu','tid':'ISR','ts':'1700000000000000.001'},"
            "{'ph':'E','pid':'mcu','tid':'ISR','ts':1700000000000000.0124},{'ph':'X','name':'b','ts':1.7e15,'dur':1."
            "5e0}]}");
        QCOMPARE(trace.row("a").total, Figure<Cycles>{{{11}}});
        QCOMPARE(trace.row("b").total, Figure<Cycles>{{{1500}}});
        QVERIFY(!trace.table.rate.cyclesKnown);
    }

    void asyncSpansValuesAndInstantsHavePlacesOfTheirOwn()
    {
        const OpenedText trace = traceOf(
            "[" + complete("load", 1, 0, 100) +
            ","
            "{'ph':'b','cat':'net','id':'0x1','name':'load','ts':0},{'ph':'b','cat':'net','id2':{'global':2},'name':'"
            "load','ts':10},"
            "{'ph':'e','cat':'net','id':'0x1','name':'load','ts':50},{'ph':'e','cat':'net','id2':{'global':2},'name':'"
            "load','ts':90},"
            "{'ph':'C','name':'queue','ts':5,'args':{'in':3,'out':-1.5}},{'ph':'i','name':'tick','ts':7,'s':'g'},"
            "{'ph':'M','name':'thread_name','pid':1,'tid':1,'args':{'name':'render'}}]");
        QCOMPARE(trace.table.measuredShare.orZero(), 1.0);
        QCOMPARE(trace.microseconds(trace.row("load (async)").total), 130);
        QVERIFY(!trace.row("load (async)").share.value);
        QCOMPARE(readLines(trace.session, 0, 9), (std::vector<Line>{{Seconds(7e-6), "tick", true}}));
        const std::vector<Counter> &counters = trace.session.catalog().counters;
        QCOMPARE(std::ranges::count(counters, "render", &Counter::name), 1);
        const auto out =
            static_cast<CounterId>(std::ranges::find(counters, "queue/out", &Counter::name) - counters.begin());
        QCOMPARE(makeValueHistory(trace.session, {&out, 1}, trace.session.extent(), 10).series[0].points.at(0).mean,
                 Cycles{-1.5});
    }

    void childrenOfALongParentKeepTheirPlaceInTheTree()
    {
        QByteArrayList events{complete("main", 1, 0, 20'000'000)};
        for (int second = 0; second < 20; ++second) {
            events << complete("step", 1, second * 1'000'000, 900'000)
                   << complete("leaf", 1, second * 1'000'000 + 5, 100);
        }
        const OpenedText trace = traceOf("[" + events.join(',') + "]");
        QCOMPARE(trace.session.catalog().paths.size(), 3);
        QVERIFY(trace.session.status().board->openSpans.empty());
    }

    void aFileCutAnywhereGivesItsWholeEvents()
    {
        const QByteArray whole = jsonOf("{'traceEvents':" + m_small + "}");
        for (qsizetype length = 16; length < whole.size(); ++length) {
            const QByteArray cut = whole.left(length);
            const OpenedText trace(cut + QByteArray(length % 3, '\0'));
            QCOMPARE(trace.table.calls, static_cast<std::uint64_t>(cut.count('}')));
            QVERIFY2(trace.warnings.contains("cut off") || trace.refusal.contains("no events"), cut);
        }
        QCOMPARE(OpenedText(m_small.chopped(1)).warnings, "");
    }

    void savedInAnyWayItReadsTheSame()
    {
        const QByteArray wide = QStringEncoder(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom)
                                    .encode(QString::fromUtf8(m_small));
        const QByteArray stamped = "[12:00:01.500] " + QByteArray(m_small).replace("\n", "\r\n[12:00:01.502] ");
        for (const QByteArray &variant : {wide, stamped, QByteArray("\xEF\xBB\xBF" + m_small),
                                          QByteArray("=~=~= PuTTY log 2026.01.02 =~=~=\r\n" + m_small)}) {
            QCOMPARE(OpenedText(variant).figures(), OpenedText(m_small).figures());
        }
    }

    void whatCannotBeReadIsNamed_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("message");
        QTest::newRow("decimal comma") << QByteArray("[\n{\"ph\":\"X\",\"ts\":45,806,\"dur\":1}]")
                                       << "line 2, a number has a comma";
        QTest::newRow("quoted decimal comma")
            << QByteArray("[{'ph':'X','ts':'4,5','dur':1}]") << "a number has a comma";
        QTest::newRow("bare quote") << QByteArray("[{'ph':'X','name':'a'b','ts':4,'dur':1}]") << "must be escaped";
        QTest::newRow("other JSON") << QByteArray("{'version': 3}") << "no list named traceEvents";
        QTest::newRow("empty") << QByteArray("[]") << "no events";
        QTest::newRow("deep") << QByteArray("[{'args':" + QByteArray(100'000, '[')) << "nested more than 200";
        QTest::newRow("long name") << QByteArray("[" + complete(QByteArray(70'000, 'a'), 1, 0, 1) + "]")
                                   << "longer than 65,536";
    }

    void whatCannotBeReadIsNamed()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, message);
        const QString refusal = traceOf(content).refusal;
        QVERIFY2(refusal.contains(message), qPrintable(refusal));
    }

    void ourOwnExportReadsBackTheSame()
    {
        ScriptedBoard board(100'000'000);
        for (unsigned turn = 0; turn < 400; ++turn) {
            board.switchToCore(turn % 2);
            PERF_SEQUENCE_START("job");
            PERF_START("outer");
            board.span("inner <\"x\">", 100 + turn);
            PERF_ISR_ENTER("uart");
            board.span("parse", 30);
            PERF_LATENCY_START("wake");
            PERF_ISR_EXIT();
            PERF_STAGE("first");
            PERF_START("late");
            board.advance(7);
            PERF_STOP("outer");
            board.advance(9);
            PERF_LATENCY_STOP("wake");
            PERF_STOP("late");
            PERF_SEQUENCE_STOP();
            board.idle(150'000);
        }
        board.flush();
        const std::vector<std::uint8_t> wire = board.takeBytes();
        const OpenedText original(QByteArray(reinterpret_cast<const char *>(wire.data()), std::ssize(wire)));
        const ScratchFolder folder;
        QCOMPARE(saveChromeTrace(original.session, {}, folder.path("trace.json").toStdString()), "");

        const OpenedText trace(folder.read("trace.json"));
        QCOMPARE(trace.table.rows.size(), 8);
        for (const CounterRow &row : original.table.rows) {
            const CounterRow &again = trace.row(row.name);
            QCOMPARE(again.kind, row.kind);
            QCOMPARE(again.calls, row.calls);
            for (const auto time :
                 {&CounterRow::total, &CounterRow::net, &CounterRow::self, &CounterRow::min, &CounterRow::max}) {
                QCOMPARE(trace.microseconds(again.*time), original.microseconds(row.*time));
            }
            QCOMPARE(again.share.orZero(), row.share.orZero());
        }
    }
};

CYCLESIGHT_SUITE(TraceImportTest);
#include "trace_import_test.moc"
