#include "gui/window_driver.h"
#include "support/suite.h"
#include "writers/output/output_file.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QTreeWidget>

namespace cyclesight::test {

class PatternsDialogTest : public QObject {
    Q_OBJECT

    std::unique_ptr<IsolatedHome> m_home;
    const QString m_fft = "[[pattern]]\nline = 'FFT({*}) -> {duration}'\nname = 'fft'\nunit = 'us'\n";

    QString write(const QString &name, const QString &text)
    {
        writeOutputFile(m_home->file(name).toStdString(), text.toStdString());
        return m_home->file(name);
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void aPatternIsPreviewedSavedAndUsed()
    {
        WindowDriver driver(write("board.log", QString("loop: 412 us\r\nFFT(256) -> 900\r\nready\r\n").repeated(3)));
        driver.settle();
        QCOMPARE(driver.rowNames(), QStringList{"loop"});
        driver.useMenu("menu", {"Patterns"});
        auto &preview = driver.find<QTreeWidget>("patternPreview");
        QTRY_COMPARE(preview.topLevelItemCount(), 3);

        driver.find<QPlainTextEdit>("patternText").setPlainText("[[pattern]]\nline = 'FFT {time}'");
        QTRY_VERIFY(driver.label("patternStatus").contains("line 2: There is no field \"time\""));
        QVERIFY(!driver.find<QPushButton>("usePatterns").isEnabled());

        driver.find<QPlainTextEdit>("patternText").setPlainText(m_fft);
        QTRY_COMPARE(preview.topLevelItemCount(), 6);
        QCOMPARE(preview.topLevelItem(1)->text(1), "duration = 900");
        driver.click("savePatterns");
        driver.answerFileDialog(m_home->file("mine.toml"));
        driver.waitForFiles();
        QCOMPARE(readText(m_home->file("mine.toml")), m_fft);
        driver.click("usePatterns");
        QTRY_COMPARE(driver.rowNames().size(), 2);
        QVERIFY(driver.rowNames().contains("fft"));
    }

    void aLogThatWasRefusedOpensWithAPatternFile()
    {
        WindowDriver driver(write("board.log", "FFT(256) -> 900\n"));
        QTRY_VERIFY(driver.banner().contains("only text"));
        driver.useMenu("menu", {"Patterns"});
        driver.click("openPatterns");
        driver.answerFileDialog(write("mine.toml", m_fft));
        driver.settle();
        driver.click("usePatterns");
        QTRY_COMPARE(driver.rowNames(), QStringList{"fft"});
    }

    void theCommandLineGivesAPatternFile()
    {
        WindowDriver driver;
        const QString log = write("board.log", "FFT(256) -> 900\n");
        driver.window().start({.input = log, .patterns = write("bad.toml", "[[pattern]]\nline = 5")});
        QTRY_VERIFY(driver.banner().contains("bad.toml, line 2"));
        driver.window().start({.input = log, .patterns = write("mine.toml", m_fft)});
        QTRY_COMPARE(driver.rowNames(), QStringList{"fft"});
    }
};

CYCLESIGHT_SUITE(PatternsDialogTest);

} // namespace cyclesight::test

#include "patterns_dialog_test.moc"
