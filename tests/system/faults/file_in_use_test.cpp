#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <csignal>

namespace cyclesight::test {

/// One process records to a file, and another is told to write its output to the same file.
class FileInUseTest : public QObject {
    Q_OBJECT

    static qint64 loopsIn(const QString &file)
    {
        return counterNamed(runProgram({"stats", file, "--format", "json"}).json(), "loop")["calls"].toInteger();
    }

private slots:
    void noCommandReplacesARecording_data()
    {
        QTest::addColumn<QString>("ending");
        QTest::addColumn<QString>("command");
        for (const char *ending : {"cys", "html", "png", "svg", "csv", "json", "folded"}) {
            QTest::addRow("export .%s", ending) << ending << "export IN -o OUT";
        }
        QTest::newRow("export of a range") << "cys"
                                           << "export IN --to 0.05 -o OUT";
        QTest::newRow("export through a link") << "cys"
                                               << "export IN -o LINK";
        QTest::newRow("record") << "cys"
                                << "record - --force -o OUT";
        QTest::newRow("compare") << "html"
                                 << "compare IN IN -o OUT";
        QTest::newRow("check as JUnit") << "xml"
                                        << "check IN --baseline IN --junit OUT";
        QTest::newRow("check as Markdown") << "md"
                                           << "check IN --baseline IN --markdown OUT";
        QTest::newRow("dictionary") << "json"
                                    << "dictionary ELF -o OUT";
    }

    void noCommandReplacesARecording()
    {
        QFETCH(QString, ending);
        QFETCH(QString, command);
        const ScratchFolder folder;
        const QByteArray other = sampleCapture(70);
        const QString file = folder.path("run." + ending);
        const QHash<QString, QString> files{{"IN", folder.write("other.bin", other)},
                                            {"OUT", file},
                                            {"LINK", folder.path("link.cys")},
                                            {"ELF", CYCLESIGHT_BINARY_DIR "/firmware/demo-mps2-an386.elf"}};
        QVERIFY(QFile::link(file, files["LINK"]));
        QStringList words;
        for (const QString &word : command.split(' ')) {
            words << files.value(word, word);
        }

        ScriptedBoard board(sampleHertz);
        PseudoTerminal cable;
        Program recorder;
        recorder.start({"record", cable.path(), "-o", file});
        cable.write(runSampleLoop(board, 100));
        QVERIFY(QTest::qWaitFor([&] { return loopsIn(file) == 100; }, 60'000));
        const Outcome refused = runProgram(words, other);
        QCOMPARE(refused.status, 3);
        QVERIFY2(refused.errors.contains("being recorded"), qPrintable(refused.errors));

        cable.write(runSampleLoop(board, 100));
        QVERIFY(QTest::qWaitFor([&] { return loopsIn(file) == 200; }, 60'000));
        // Even a recorder that is killed leaves no lock behind.
        recorder.sendSignal(SIGKILL);
        recorder.finish();
        QCOMPARE(loopsIn(file), 200);
        const Outcome accepted = runProgram(words, other);
        QVERIFY2(accepted.status == 0, qPrintable(accepted.errors));
    }
};

CYCLESIGHT_SUITE(FileInUseTest);

} // namespace cyclesight::test

#include "file_in_use_test.moc"
