#include "support/suite.h"
#include "writers/figures/figures_csv.h"
#include "writers/figures/figures_json.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cyclesight::test {
namespace {

Table tableOf(const std::string &name)
{
    return {.rate = {.hz = 8e6, .cyclesKnown = true},
            .rows = {{.name = name,
                      .calls = {3},
                      .share = {0.00001},
                      .total = {Cycles{9'007'199'254'740'991}},
                      .mean = {Cycles{100}},
                      .p50 = {Cycles{4}, true},
                      .p99 = {std::nullopt, true},
                      .p50Bounds = {{Cycles{2}}, {Cycles{8}}}}}};
}

QJsonObject jsonOf(const Table &table)
{
    return QJsonDocument::fromJson(QByteArray::fromStdString(statsAsJson({}, table, {}))).object();
}

QString csvRowOf(const Table &table)
{
    return QString::fromStdString(countersAsCsv(table.rows, table.rate)).section('\n', 1);
}

} // namespace

class TableFormatsTest : public QObject {
    Q_OBJECT

private slots:
    void csvKeepsItsColumns()
    {
        const Table table = tableOf("pid");
        QCOMPARE(QString::fromStdString(countersAsCsv({}, table.rate)),
                 "name,calls,share,spans_received,budget_misses,"
                 "total_us,net_us,self_us,mean_us,min_us,max_us,p50_us,p99_us,"
                 "total_cycles,net_cycles,self_cycles,mean_cycles,min_cycles,max_cycles,p50_cycles,p99_cycles,"
                 "estimated,p50_low_us,p50_high_us,p99_low_us,p99_high_us,"
                 "kind,open_us,covered_from_s,covered_to_s,period_mean_us,period_min_us,period_max_us,jitter_us\n");
        QVERIFY(csvRowOf(table).startsWith("\"pid\",3,0.00001,0,,"));
        QVERIFY(csvRowOf(table).endsWith(
            ",,,12.5,,,0.5,,9007199254740991,,,100,,,4,,p50_us p50_cycles,0.25,1,,,code,,,,,,,\n"));
    }

    void namesStayText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("cell");
        QTest::newRow("formula") << "=1+1"
                                 << "\"'=1+1\"";
        QTest::newRow("after a space") << " @SUM(A1)"
                                       << "\"' @SUM(A1)\"";
        QTest::newRow("minus") << "-2+3"
                               << "\"'-2+3\"";
        QTest::newRow("quotes") << "Queue<int>::push & \"x\", y"
                                << "\"Queue<int>::push & \"\"x\"\", y\"";
        QTest::newRow("line end") << "a\nb\\"
                                  << "\"a\nb\\\"";
        QTest::newRow("Chinese") << "电机/фильтр"
                                 << "\"电机/фильтр\"";
    }

    void namesStayText()
    {
        QFETCH(QString, name);
        QFETCH(QString, cell);
        const Table table = tableOf(name.toStdString());
        QCOMPARE(csvRowOf(table).left(cell.size() + 3), cell + ",3,");
        QCOMPARE(jsonOf(table).value("counters")[0]["name"].toString(), name);
    }

    void jsonStaysValidWithANameThatIsNotUtf8()
    {
        QCOMPARE(jsonOf(tableOf("5 \xB5s")).value("counters")[0]["name"].toString(), "5 \uFFFDs");
    }

    void jsonTellsUnknownFromEstimated()
    {
        const QJsonValue counter = jsonOf(tableOf("pid")).value("counters")[0];
        QVERIFY(counter["p99_us"].isNull() && counter["p99_high_us"].isNull());
        QCOMPARE(counter["p50_low_us"].toDouble(), 0.25);
        QCOMPARE(counter["total_cycles"].toInteger(), 9'007'199'254'740'991);
        QCOMPARE(counter["estimated"].toArray(), QJsonArray({"p50_us", "p50_cycles"}));
    }

    void jsonHasNoCyclesAtMixedRates()
    {
        Table table = tableOf("pid");
        table.rate.cyclesKnown = false;
        const QJsonObject stats = jsonOf(table);
        QVERIFY(stats["clock_hz"].isNull());
        QVERIFY(stats["counters"][0]["mean_cycles"].isNull());
        QCOMPARE(stats["counters"][0]["mean_us"].toDouble(), 12.5);
    }

    void jsonListsTasks()
    {
        Table table = tableOf("pid");
        table.tasks = {{.name = "idle", .run = {Cycles{700}}, .share = {0.7}, .runTicks = {700}}};
        const QJsonValue task = jsonOf(table).value("tasks")[0];
        QCOMPARE(task["name"].toString(), "idle");
        QCOMPARE(task["run_ticks"].toInteger(), 700);
        QCOMPARE(task["share"].toDouble(), 0.7);
        QVERIFY(task["stack_free_bytes"].isNull());
    }
};

CYCLESIGHT_SUITE(TableFormatsTest);

} // namespace cyclesight::test

#include "table_formats_test.moc"
