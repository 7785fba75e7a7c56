#include "charts/widgets/chart_widget.h"
#include "gui/synthetic_session.h"
#include "gui/widgets/note_list.h"
#include "gui/window_driver.h"
#include "support/suite.h"
#include "writers/output/output_file.h"

namespace cyclesight::test {

class WindowBudgetsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;

    void load(WindowDriver &driver, std::string_view toml)
    {
        writeOutputFile(m_home->file("in.toml").toStdString(), toml);
        driver.useMenu("budgets", {"Load"});
        driver.answerFileDialog(m_home->file("in.toml"));
        driver.waitForFiles();
    }

    static bool finds(WindowDriver &driver, const QString &text)
    {
        return std::ranges::any_of(driver.find<NoteList>("findings").notes(),
                                   [&](const Note &note) { return (note.title + note.detail).contains(text); });
    }

    static TimeChart::Series lineOf(WindowDriver &driver, const QString &name)
    {
        for (const auto &series :
             std::get<TimeChart>(driver.find<ChartWidget>("history").description().content).series) {
            if (series.counterLabel.name == name) {
                return series;
            }
        }
        return {};
    }

private slots:
    void init()
    {
        m_home = std::make_unique<IsolatedHome>();
        writeMotorSession(m_home->file("motor.cys"));
    }

    void aFileShowsInTableChartAndFindings()
    {
        WindowDriver driver(m_home->file("motor.cys"));
        load(driver,
             "[counter.quick]\nmax = '100 us'\n[counter.'motor/fir']\nmean = '2 ms'\n[counter.buble]\np99 = '1 s'");
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Misses), "2,000");
        EVENTUALLY(finds(driver, "motor/fir is over its mean budget"));
        QVERIFY(finds(driver, "Did you mean \"bubble\"?"));
        EVENTUALLY_EQUAL(lineOf(driver, "quick").budget, 100e-6);
        QCOMPARE(lineOf(driver, "motor/fir").otherBudgets.at(0).value, 2e-3);
        QVERIFY(lineOf(driver, "motor/fir").otherBudgets.at(0).missed);

        driver.useMenu("budgets", {"Remove all"});
        EVENTUALLY_EQUAL(driver.cell("quick", CounterModel::Misses), "");
    }

    void aMistakeKeepsTheBudgetsThereWere()
    {
        WindowDriver driver(m_home->file("motor.cys"));
        load(driver, "[counter.quick]\nmax = '100 us'\n");
        load(driver, "[counter.quick]\nmax = 100\n");
        EVENTUALLY(driver.banner().contains("in.toml, line 2"));
        QCOMPARE(driver.state().budgets().counters.size(), 1U);
    }

    void budgetsSetByHandAreSaved()
    {
        WindowDriver driver(m_home->file("motor.cys"));
        load(driver, "[size]\nflash = '64K'\n");
        driver.useRowMenu("bubble", "Set budget");
        driver.type("meanBudget", "1,5 ms");
        QVERIFY(driver.label("budgetComplaint").contains("comma"));
        driver.type("meanBudget", "1.5 ms");
        driver.type("shareBudget", "5");
        driver.press(Qt::Key_Return);
        EVENTUALLY(finds(driver, "bubble is over its share budget"));
        driver.useMenu("budgets", {"Save"});
        driver.answerFileDialog(m_home->file("out.toml"));
        driver.waitForFiles();
        QCOMPARE(readText(m_home->file("out.toml")),
                 "[counter.\"bubble\"]\nmean = \"1.5 ms\"\nshare = \"5 %\"\n\n[size]\nflash = \"64 KiB\"\n");
    }
};

CYCLESIGHT_SUITE(WindowBudgetsTest);

} // namespace cyclesight::test

#include "window_budgets_test.moc"
