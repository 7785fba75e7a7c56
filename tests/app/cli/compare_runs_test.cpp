#include "support/program.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "two_builds.h"

#include <QJsonArray>

namespace cyclesight::test {

class CompareRunsTest : public QObject {
    Q_OBJECT

    static QString verdictsOf(const Outcome &outcome)
    {
        QStringList verdicts;
        for (const auto &counter : outcome.json().value("counters").toArray()) {
            verdicts.append(counter.toObject()["verdict"].toString());
        }
        return verdicts.join(' ');
    }

    ScratchFolder m_folder;
    QString m_old = m_folder.write("old.bin", Build{}.wire());
    QString m_new = m_folder.write("new.bin", Build{250, awkwardName}.wire());

private slots:
    void judgesEachCounter()
    {
        const Outcome outcome = runProgram({"compare", m_old, m_new, "--format", "json"});
        QCOMPARE(outcome.status, 1);
        QCOMPARE(verdictsOf(outcome), "slower slower same added removed");
        const QJsonObject fir = counterNamed(outcome.json(), "fir");
        QCOMPARE(fir["ratio"].toDouble(), 1.25);
        QCOMPARE(fir["ratio_low"].toDouble(), 1.25);
        QCOMPARE(fir["ratio_high"].toDouble(), 1.25);
        QCOMPARE(fir["after"].toObject()["mean_us"].toDouble(), 250);
        QVERIFY(counterNamed(outcome.json(), "log")["ratio"].isNull());
        QVERIFY(outcome.json()["warnings"].toArray().isEmpty());

        const Outcome reverse = runProgram({"compare", m_new, m_old});
        QCOMPARE(reverse.status, 0);
        QVERIFY2(reverse.output.endsWith("Faster: fir takes 20.0 % less time.\n"), reverse.output);
        QCOMPARE(runProgram({"compare", m_old, m_new, "--min-effect", "30%"}).status, 0);
    }

    void judgesOverASlowLink()
    {
        const QString slow = m_folder.write("slow.bin", Build{.firMicroseconds = 210, .bytesPerSecond = 1920}.wire());
        QCOMPARE(verdictsOf(runProgram({"compare", m_old, slow, "--format", "json"})), "slower slower same same");
    }

    void severalRunsBringTheirSpread()
    {
        const QString other = m_folder.write("other.bin", Build{290}.wire());
        const Outcome outcome =
            runProgram({"compare", "--before", m_old, other, "--after", m_new, other, "--format", "json"});
        QCOMPARE(outcome.status, 0);
        QCOMPARE(counterNamed(outcome.json(), "fir")["verdict"].toString(), "unsure");
        QCOMPARE(counterNamed(outcome.json(), "fir")["ratio"].toDouble(), 270.0 / 245);
    }

    void comparesTwoRangesOfOneInput()
    {
        const QString both = m_folder.write("both.bin", Build{}.wire() + Build{100}.wire());
        const Outcome outcome =
            runProgram({"compare", both, "--before-range", ":1.9", "--after-range", "2.5:", "--format", "json"});
        QCOMPARE(verdictsOf(outcome), "faster faster same same");
    }

    void namesStayText()
    {
        const Outcome outcome = runProgram({"compare", m_old, m_new, "--format", "csv", "-o", m_folder.path("r.html")});
        QVERIFY(outcome.output.startsWith("name,verdict,ratio,ratio_low,ratio_high,"));
        QVERIFY(outcome.output.contains("\n\"fir\",slower,1.25,"));
        QVERIFY(outcome.output.contains("\n\"'=<b>"));
        const QByteArray report = m_folder.read("r.html");
        QVERIFY(report.contains("Slower: fir takes 25.0 % more time."));
        QVERIFY(report.contains("What changed"));
        QVERIFY(report.contains("=&lt;b&gt;&amp;"));
        QVERIFY(!report.contains("<b>"));
    }

    void tooLittleDataIsNotGoodEnough()
    {
        const QString few = m_folder.write("few.bin", Build{.firMicroseconds = 400, .loops = 3}.wire());
        const Outcome outcome = runProgram({"compare", m_old, few, "--format", "json"});
        QCOMPARE(outcome.status, 3);
        QCOMPARE(verdictsOf(outcome), "unsure unsure unsure unsure");
    }

    void refusesWrongUsage()
    {
        for (const QStringList &words : {QStringList{},
                                         {m_old},
                                         {"--before", m_old},
                                         {m_old, m_new, m_new},
                                         {m_old, "--after", m_new},
                                         {m_old, m_new, "--counters", "fir", "pid"},
                                         {m_old, m_new, "--min-effect", "2,5"},
                                         {m_old, m_new, "--after-range", "3:2"},
                                         {m_old, m_new, "--duration", "1"},
                                         {m_old, "demo"}}) {
            QVERIFY2(runProgram(QStringList{"compare"} + words).status == 2, qPrintable(words.join(' ')));
        }
    }
};

CYCLESIGHT_SUITE(CompareRunsTest);

} // namespace cyclesight::test

#include "compare_runs_test.moc"
