#include "config/budgets_toml.h"
#include "config/limit_parser.h"
#include "model/input_error.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "text/budget_text.h"

#include <QStringEncoder>

using namespace cyclesight;

class BudgetsTomlTest : public QObject {
    Q_OBJECT

    static QString complaintAbout(const std::function<void()> &read)
    {
        try {
            read();
        } catch (const InputError &error) {
            return QString::fromUtf8(error.what());
        }
        return {};
    }

private slots:
    void readsEveryKindOfBudget()
    {
        const Budgets budgets = budgetsFromToml("[counter.pid_update]  # the loop\nmax = \"800 us\"\n"
                                                "mean = '20000 cycles'\n\n[counter.\"a/b c\"]\np99 = \"1.5ms\"\n"
                                                "share = \"25%\"\n[size]\nflash = \"256 KiB\"\nram = 4096\n",
                                                "b.toml");
        using Unit = Limit::Unit;
        const Budgets expected{
            {{"pid_update", {Limit{800, Unit::Microseconds}, Limit{20'000, Unit::ClockCycles}}, 1},
             {"a/b c", {std::nullopt, std::nullopt, Limit{1.5, Unit::Milliseconds}, Limit{25, Unit::Percent}}, 5}},
            {262'144, 4096}};
        QCOMPARE(budgets, expected);
    }

    void readsTimesAsPeopleTypeThem()
    {
        for (const char *text :
             {"1500 us", "1500us", " 1500 µs ", "1500 μs", "1 500\u00A0us", "1_500 US", "1.5e3 usec"}) {
            QCOMPARE(limitText(readLimit(text, BudgetFigure::Max)), "1500 us");
        }
    }

    void readsSizes()
    {
        QCOMPARE(readByteLimit("1.5 MiB"), 1'572'864U);
        QCOMPARE(readByteLimit("64K"), 65'536U);
        QCOMPARE(readByteLimit("64 kB"), 64'000U);
        QCOMPARE(readByteLimit("100 B"), 100U);
    }

    void readsFilesAsEditorsSaveThem()
    {
        const QString text = "[counter.\"größe\"]\r\nmax = \"8 µs\"\r\n";
        const test::ScratchFolder folder;
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE}) {
            const QString file = folder.write("b.toml", QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text));
            QCOMPARE(budgetsAsToml(readBudgets(file.toStdString())), "[counter.\"größe\"]\nmax = \"8 us\"\n");
        }
        const QString huge = folder.write("huge.toml", QByteArray(2 << 20, '#'));
        QVERIFY(complaintAbout([&] { readBudgets(huge.toStdString()); }).contains("over 1 MiB"));
    }

    void whatIsSavedReadsBack()
    {
        const Budgets budgets{{{"z \"quoted\"\\\n]", {Limit{0.000125, Limit::Unit::WholeSeconds}}, 1},
                               {"a.b", {std::nullopt, Limit{123'456'789, Limit::Unit::ClockCycles}}, 4}},
                              {1 << 20, 1000}};
        QCOMPARE(budgetsFromToml(QString::fromStdString(budgetsAsToml(budgets)), ""), budgets);
    }

    void namesTheLineOfAMistake_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("hint");
        const std::map<QString, QString> thirdLines{{"max = 800 us", "in straight quotes"},
                                                    {"max = 800", "needs one of the units"},
                                                    {"max = \"800 uss\"", "needs one of the units"},
                                                    {"max = \"80 %\"", "needs one of the units"},
                                                    {"max = \"1,5 ms\"", "comma"},
                                                    {"max = \"-1 ms\"", "above 0"},
                                                    {"max = \"1e999 ms\"", "above 0"},
                                                    {"max = true", "number with a unit"},
                                                    {"share = 0.25", "per cent sign"},
                                                    {"share = \"120 %\"", "up to 100"},
                                                    {"maximum = \"1 ms\"", "unknown"},
                                                    {"p95 = \"1 ms\"", "Did you mean \"p99\"?"},
                                                    {"mean = \"2 ms\"", "redefine"},
                                                    {"[counter.motor/pid]", "[counter.\"motor/pid\"]"},
                                                    {"[counter.motor.pid]", "[counter.\"motor.pid\"]"},
                                                    {"[counter.empty]", "has no budget"},
                                                    {"[counters.pid]", "Did you mean \"counter\"?"},
                                                    {QString("a.").repeated(100'000) + "a = 1", "dots"}};
        for (const auto &[line, hint] : thirdLines) {
            QTest::newRow(qPrintable(line.left(30))) << "[counter.fir]\nmean = \"1 ms\"\n" + line + '\n' << hint;
        }
        QTest::addRow("KB") << QString("\n[size]\nflash = \"256 KB\"") << QString("two things");
        QTest::addRow("rom") << QString("\n[size]\nrom = \"256 KiB\"") << QString("flash or ram");
    }
    void namesTheLineOfAMistake()
    {
        QFETCH(QString, text);
        QFETCH(QString, hint);
        const QString complaint = complaintAbout([&] { budgetsFromToml(text, "b.toml"); });
        QVERIFY2(complaint.startsWith("b.toml, line 3: ") && complaint.contains(hint), qPrintable(complaint));
    }

    void aFileWithoutBudgetsIsAMistake()
    {
        QVERIFY(complaintAbout([] { budgetsFromToml("# later\n", "b.toml"); }).contains("no budgets"));
    }
};

CYCLESIGHT_SUITE(BudgetsTomlTest);
#include "budgets_toml_test.moc"
