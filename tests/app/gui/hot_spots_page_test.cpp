#include "gui/hot_spots/source_files.h"
#include "gui/hot_spots/source_search.h"
#include "gui/hot_spots/source_view.h"
#include "gui/widgets/note_list.h"
#include "page_steps.h"
#include "store/attachments/attached_symbols.h"
#include "support/profiled_firmware.h"
#include "support/suite.h"

#include <QAbstractItemModelTester>
#include <QDir>
#include <QSettings>

namespace cyclesight::test {

class HotSpotsPageTest : public QObject {
    Q_OBJECT

    const ProfiledFirmware m_firmware;
    std::unique_ptr<IsolatedHome> m_home;

    static QString usualSession(const ProfiledFirmware &firmware, bool withSymbols = true)
    {
        RecordScript script;
        firmware.runUsualWork(script);
        return firmware.save(script, "usual.cys", withSymbols);
    }

    QString unmarkedSession(int fir, const QString &name) const
    {
        RecordScript script;
        m_firmware.run(script, "main control fir", fir);
        m_firmware.run(script, "main report __aeabi_ddiv", 1000 - fir);
        return m_firmware.save(script, name);
    }

    /// Name, self share and total share.
    static QString hottest(WindowDriver &driver)
    {
        return rowsOf(driver.find<TableView>("hotSpotsTable"), {0, 2, 4}).value(0);
    }

    static QStringList framesOf(WindowDriver &driver)
    {
        QStringList names;
        for (const auto &frame :
             std::get<FlameChart>(driver.find<ChartWidget>("hotSpotsFlame").description().content).frames) {
            if (!frame.faded) {
                names.append(frame.counterLabel.name);
            }
        }
        return names;
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }
    void cleanup() { m_home.reset(); }

    void showsTheSourceAndCallsOfTheSelectedFunction()
    {
        WindowDriver driver(usualSession(m_firmware));
        driver.openTab("Hot spots");
        auto &table = driver.find<TableView>("hotSpotsTable");
        const QAbstractItemModelTester tester(table.model());
        EVENTUALLY_EQUAL(hottest(driver), "fir | 30.0 % | 50.0 %");
        QCOMPARE(currentNameOf(table), "fir");
        QCOMPARE(rowsOf(driver.find<TableView>("callers"), {0, 1}), QStringList{"control | 50.0 %"});
        QCOMPARE(rowsOf(driver.find<TableView>("callees"), {0, 1}), QStringList{"scale | 20.0 %"});
        auto &source = driver.find<SourceView>("source");
        QVERIFY(source.toPlainText().contains("sum += scale(i);"));
        QCOMPARE(source.shares().at(ProfiledFirmware::scaleLine), (SourceView::LineShares{0.2, 0.2}));
        QCOMPARE(source.shares().at(ProfiledFirmware::firCallsScale), (SourceView::LineShares{0, 0.2}));

        clickRow(driver.find<TableView>("callees"), "scale", true);
        EVENTUALLY_EQUAL(currentNameOf(table), "scale");
        QCOMPARE(source.currentLine(), ProfiledFirmware::scaleLine);

        driver.type("hotSpotsSearch", "WALK");
        EVENTUALLY_EQUAL(framesOf(driver), (QStringList{"walk", "walk", "walk"}));
        QCOMPARE(rowsOf(table), QStringList{"walk"});
        driver.type("hotSpotsSearch", "");
        driver.pick("hotSpotsGrouping", "Files");
        EVENTUALLY_EQUAL(hottest(driver), "motor.c | 75.0 % | 100.0 %");
    }

    void filtersByInterruptCounterAndTime()
    {
        WindowDriver driver(usualSession(m_firmware));
        driver.openTab("Hot spots");
        EVENTUALLY_EQUAL(hottest(driver), "fir | 30.0 % | 50.0 %");
        driver.pick("hotSpotsContext", "IRQ 5");
        EVENTUALLY_EQUAL(framesOf(driver), (QStringList{"all samples", "IRQ 5", "tick"}));
        driver.pick("hotSpotsContext", "All tasks and IRQs");
        driver.pick("hotSpotsCounter", "In step");
        EVENTUALLY_EQUAL(hottest(driver), "fir | 60.0 % | 100.0 %");
        driver.state().selectCounter(noCounter);
        EVENTUALLY_EQUAL(hottest(driver), "fir | 30.0 % | 50.0 %");
        driver.click("showFunctionHistory");
        driver.settle();
        dragAcross(driver.find<ChartWidget>("hotSpotsHistory"), 0.92, 0.99);
        EVENTUALLY_EQUAL(hottest(driver), "tick | 100.0 % | 100.0 %");
    }

    void asksForTheElfRefusesAnotherBuildAndSavesTheSymbols()
    {
        WindowDriver driver(usualSession(m_firmware, false));
        driver.openTab("Hot spots");
        EVENTUALLY(hottest(driver).startsWith("0x0000"));
        const ProfiledFirmware other("-O0");
        driver.click("hotSpotsNoticeChooseElf");
        driver.answerFileDialog(other.elf());
        EVENTUALLY(driver.banner().contains("is from another build"));

        driver.click("hotSpotsNoticeChooseElf");
        driver.answerFileDialog(m_firmware.elf());
        EVENTUALLY_EQUAL(hottest(driver), "fir | 30.0 % | 50.0 %");
        QVERIFY(!driver.shows("hotSpotsNotice"));
        driver.press(QKeySequence::Save);
        driver.answerFileDialog(m_home->file("named.cys"));
        driver.waitForFiles();
        QVERIFY(keptSymbolsOf(openSession(m_home->file("named.cys").toStdU16String())));
    }

    void asksForTheSourceFolderAndOpensTheEditor()
    {
        const ProfiledFirmware moved("-O1");
        const QString session = usualSession(moved);
        QVERIFY(QDir().mkpath(m_home->file("my %l sources")));
        const QString file = m_home->file("my %l sources/motor.c");
        QVERIFY(QFile::rename(moved.folder().path("motor.c"), file));
        const QString editor = moved.folder().write("editor", "printf '%s|' \"$@\" > \"$0.arguments\"\n");
        QSettings().setValue("source/editor", "sh " + editor + " +%l %f");

        WindowDriver driver(session);
        driver.openTab("Hot spots");
        EVENTUALLY(driver.label("sourceMessage").endsWith("motor.c is not on this machine."));
        driver.click("chooseSourceFolder");
        driver.answerFileDialog(m_home->file("my %l sources"));
        const int lineHeight = driver.find<SourceView>("source").fontMetrics().height();
        driver.find<SourceView>("source").showLine(1);
        QTest::mouseClick(&driver.find("sourceMargin"), Qt::LeftButton, {}, {20, 24 + lineHeight * 5 / 2});
        EVENTUALLY_EQUAL(QString(moved.folder().read("editor.arguments")), "+3|" + file + '|');
    }

    /// The demo's ELF file has /cyclesight in place of the checkout's path.
    void findsTheDemosSourceBesideTheProgram()
    {
        const QString installed = QCoreApplication::applicationDirPath() + "/../share/cyclesight/firmware_probe";
        QVERIFY(QDir().mkpath(installed));
        QFile::copy(CYCLESIGHT_SOURCE_DIR "/firmware_probe/examples/demo/fir.c", installed + "/fir.c");
        QVERIFY(readSourceFile("/cyclesight/firmware_probe/fir.c", {}).text.contains("fir_filter"));
        QVERIFY(readSourceFile("/elsewhere/firmware_probe/fir.c", {}).path.isEmpty());
    }

    void findsMarkersAndLogCalls()
    {
        const QString source = "const char *name = \"a.b\";\n"
                               "void Motor::run(int) {\n"
                               "    PERF_FUNCTION(); PERF_STOP(\"pid\"); PERF_SetBudget(\"pid\", 9);\n"
                               "    PERF_START(\"pid\"); PERF_LOG(\"speed %d\", x);\n"
                               "    PERF_SCOPE(fir); PERF_LOG(\"speed %u rpm\\n\", x);\n"
                               "    printf(\"ready\\r\\n\"); printf(\"%s\", x);\n";
        for (const auto &[counter, line] :
             {std::pair("a.b", 1), {"Motor::run", 3}, {"pid", 4}, {"fir", 5}, {"a+b", 0}, {"pi", 0}}) {
            QCOMPARE(findMarker(source, counter).line, line);
        }
        for (const auto &[text, line] :
             {std::pair("speed 7", 4), {"speed 7 rpm", 5}, {"ready", 6}, {"ready ready", 0}}) {
            QCOMPARE(findLogCall(source, text).line, line);
        }
    }

    void aCounterAndALogLineLeadToTheirSource()
    {
        RecordScript script;
        m_firmware.runUsualWork(script);
        script.add(record::Text{"speed 12 rpm\n"});
        WindowDriver driver(m_firmware.save(script, "logged.cys"));
        const auto closeAtMarkedLine = [&] {
            auto &source = driver.find<SourceView>("source");
            EVENTUALLY_EQUAL(source.currentLine(), 16);
            source.window()->close();
        };
        driver.useRowMenu("step", "Show the marker");
        closeAtMarkedLine();
        driver.openTab("Console");
        driver.settle();
        QTest::mouseClick(driver.find<QAbstractScrollArea>("consoleLines").viewport(), Qt::LeftButton, {}, {200, 5});
        driver.useMenuKey("consoleLines", {"Show the line"});
        closeAtMarkedLine();
    }

    void theOverviewShowsFunctionsWhereNothingIsMarked()
    {
        WindowDriver driver(unmarkedSession(700, "unmarked.cys"));
        auto &table = driver.find<TableView>("functions");
        EVENTUALLY_EQUAL(rowsOf(table, {0, 2}).value(0), "fir | 70.0 %");
        QCOMPARE(std::get<PieChart>(driver.find<ChartWidget>("functionPie").description().content).slices.at(1).share,
                 0.3);
        QCOMPARE(seriesOf(driver.find<ChartWidget>("functionHistory")).front(), "fir");
        QCOMPARE(driver.find<NoteList>("functionFindings").notes().at(0).title, "fir takes 70 %");
        clickRow(table, "report", true);
        EVENTUALLY_EQUAL(currentNameOf(driver.find<TableView>("hotSpotsTable")), "report");
    }

    void comparesFunctionsWithABaseline()
    {
        WindowDriver driver(unmarkedSession(700, "after.cys"));
        driver.openTab("Compare");
        driver.click("compareRuns");
        driver.click("openBaseline");
        driver.answerFileDialog(unmarkedSession(400, "before.cys"));
        EVENTUALLY_EQUAL(rowsOf(driver.find<TableView>("functionChanges"), {0, 1, 4}).value(0), "fir | grew | +30.0");
        QVERIFY(!driver.shows("changes") && !driver.shows("showCallChanges"));
    }

    void functionsAndCountersShareOnePanelInAComparison()
    {
        WindowDriver driver(usualSession(m_firmware));
        driver.openTab("Compare");
        driver.click("compareRuns");
        driver.click("openBaseline");
        driver.answerFileDialog(unmarkedSession(400, "before.cys"));
        EVENTUALLY(driver.shows("showFunctionChanges") && driver.shows("changedCalls"));
        driver.click("showFunctionChanges");
        QVERIFY(driver.shows("functionChanges") && !driver.shows("changedCalls"));
        driver.click("showCallChanges");
        QVERIFY(driver.shows("changedCalls"));
    }

    void saysHowToGetSamples()
    {
        RecordScript script;
        script.call("step", 10);
        WindowDriver driver(m_firmware.save(script, "spans.cys"));
        driver.openTab("Hot spots");
        QVERIFY(driver.label("samplingHint").contains("PERF_DEFINE_SAMPLER"));
    }
};

CYCLESIGHT_SUITE(HotSpotsPageTest);

} // namespace cyclesight::test

#include "hot_spots_page_test.moc"
