#include "analysis/system/console.h"
#include "support/record_script.h"
#include "support/suite.h"

using namespace cyclesight;
using namespace cyclesight::test;
using namespace std::chrono_literals;

class ConsoleLinesTest : public QObject {
    Q_OBJECT

    static QStringList textsOf(const Session &session)
    {
        QStringList texts;
        for (const Line &line : readLines(session, 0, UINT64_MAX)) {
            texts << QString::fromStdString(line.text);
        }
        return texts;
    }

private slots:
    void everyLineEndGivesTheSameLines()
    {
        for (const char *end : {"\n", "\r\n", "\n\r", "\r\r\n"}) {
            RecordScript script;
            for (const char byte : QString("boot%1%1\x1b[31m25 °C\x1b[0m%1> ").arg(end).toStdString()) {
                script.add(record::Text{{byte}});
            }
            QCOMPARE(textsOf(sessionOf(script)), (QStringList{"boot", "", "25 °C", "> "}));
        }
    }

    void anEndlessLineIsCutBetweenCharacters()
    {
        RecordScript script;
        const QString text = QString("温").repeated(5000);
        script.add(record::Text{text.toStdString()});
        const QStringList lines = textsOf(sessionOf(script));
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines.join(""), text);
    }

    void linesAreFoundByNumberTimeAndText()
    {
        RecordScript script;
        for (int line = 0; line < 3000; ++line) {
            script.frame();
            script.add(record::Text{(line % 1000 == 7 ? "Ошибка " : "line ") + std::to_string(line) + "\n"});
            script.wait(10'000);
        }
        const Session session = sessionOf(script);
        const std::vector<Line> lines = readLines(session, 510, 4);
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[3], (Line{Seconds(5.13), "line 513"}));
        QCOMPARE(readLines(session, 2999, 10).size(), 1);
        QCOMPARE(lineAt(session, Seconds(20.005)), 2001);
        QCOMPARE(lineAt(session, Seconds(99)), 3000);
        QCOMPARE(findLines(session, "ОШИБКА"), (std::vector<std::uint64_t>{7, 1007, 2007}));
        QCOMPARE(findLines(session.asOf(Seconds(15)), "ошибка", 8), std::vector<std::uint64_t>{1007});
    }

    void textWithoutFramesGetsTheHostsTime()
    {
        SessionBuilder builder({}, "");
        const SessionBuilder::WallTime start{1'800'000'000s};
        builder.add({record::Text{"one\n"}}, start);
        builder.add({record::Text{"login: "}}, start + 3s);
        builder.commit();
        builder.commit();
        const Session session = builder.snapshot();
        QCOMPARE(readLines(session, 1, 1).at(0), (Line{3s, "login: "}));
        QCOMPARE(session.wallClock(3s), start + 3s);
    }
};

CYCLESIGHT_SUITE(ConsoleLinesTest);
#include "console_lines_test.moc"
