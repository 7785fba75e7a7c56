#include "support/program.h"
#include "support/pseudo_terminal.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "two_builds.h"

#include <QXmlStreamReader>

#include <csignal>

namespace cyclesight::test {

class CheckCommandTest : public QObject {
    Q_OBJECT

    /// "failure fir max" for each test case that did not pass.
    QStringList junitTroubles() const
    {
        QStringList troubles;
        QString testCase;
        QXmlStreamReader xml(m_folder.read("junit.xml"));
        while (!xml.atEnd()) {
            if (xml.readNext() != QXmlStreamReader::StartElement) {
                continue;
            }
            if (xml.name() == u"testcase") {
                testCase = xml.attributes().value("name").toString();
            } else if (xml.name() == u"failure" || xml.name() == u"error") {
                troubles.append(xml.name().toString() + ' ' + testCase);
            }
        }
        return xml.hasError() ? QStringList{xml.errorString()} : troubles;
    }

    Outcome check(const Build &build, const QStringList &options)
    {
        return runProgram(QStringList{"check"} + options +
                          QStringList{m_folder.write("run.bin", build.wire()), "--junit", m_folder.path("junit.xml"),
                                      "--markdown", m_folder.path("result.md")});
    }

    QStringList budgets(const QByteArray &toml) { return {"--budgets", m_folder.write("budgets.toml", toml)}; }

    ScratchFolder m_folder;
    const QByteArray m_firBudget = "[counter.fir]\nmax = \"200 us\"\nmean = \"30000 cycles\"\n";

private slots:
    void passesWithinBudget()
    {
        const Outcome outcome = check({}, budgets(m_firBudget));
        QCOMPARE(outcome.status, 0);
        QCOMPARE(outcome.output, "Result  Name  Check   Measured       Allowed\n"
                                 "ok      fir   max       200 µs        200 us\n"
                                 "ok      fir   mean   20,000 cy  30000 cycles\n"
                                 "\nPassed: 2 of 2 checks.\n");
        QCOMPARE(junitTroubles(), {});
    }

    void failsOnABrokenBudget()
    {
        const Outcome outcome = check({201}, budgets(m_firBudget));
        QCOMPARE(outcome.status, 1);
        QVERIFY2(outcome.output.contains("0.5 % over its budget of 200 us"), outcome.output);
        QCOMPARE(junitTroubles(), {"failure fir max"});
        QVERIFY(m_folder.read("result.md").contains("| OVER | fir | max | 201 µs | 200 us |"));
    }

    void failsOnASlowerCounter()
    {
        const QString baseline = m_folder.write("old.bin", Build{}.wire());
        QCOMPARE(check({150}, {"--baseline", baseline}).status, 0);
        QCOMPARE(check({220}, {"--baseline", baseline, "--baseline", baseline}).status, 1);
        QCOMPARE(junitTroubles(), (QStringList{"failure fir change", "failure loop change"}));
    }

    void neverPassesWhatCannotBeTrusted()
    {
        QCOMPARE(check({.loops = 0}, {}).status, 3);
        QCOMPARE(junitTroubles(), {"error run data"});
        QCOMPARE(check({.reboots = true}, budgets(m_firBudget)).status, 3);
        QCOMPARE(junitTroubles(), {"error run one boot"});
        QCOMPARE(check({}, {"--baseline", m_folder.path("absent.cys")}).status, 3);
        QCOMPARE(junitTroubles(), {"error run data"});
        QCOMPARE(runProgram({"check", m_folder.write("empty", "")}).status, 3);
    }

    void explainsAMistakeInTheBudgets()
    {
        const Outcome mistyped = check({}, budgets("\n[counter.pdi]\nmax = \"1 s\"\n"));
        QCOMPARE(mistyped.status, 3);
        QVERIFY2(mistyped.errors.contains("(line 2 of the budgets). Did you mean \"pid\"?"),
                 qPrintable(mistyped.errors));
        const Outcome unitless = check({}, budgets("\n[counter.pid]\nmax = 1\n"));
        QCOMPARE(unitless.status, 3);
        QVERIFY2(unitless.errors.contains("budgets.toml, line 3"), qPrintable(unitless.errors));
        QCOMPARE(check({}, {"--budgets", ""}).status, 2);
    }

    void namesStayText()
    {
        const QStringList options = budgets("[counter.\"=<b>&|*@all\\u0001\"]\nmax = \"1 us\"\n");
        QCOMPARE(check({.extraCounter = awkwardName}, options).status, 1);
        QCOMPARE(junitTroubles(), {"failure =<b>&|*@all\uFFFD max"});
        const QByteArray markdown = m_folder.read("result.md");
        QVERIFY2(markdown.contains(R"(| =\<b\>\&\|\*@&#8203;all)"), markdown);
    }

    void aBoardThatFallsSilentIsNotPassed()
    {
        PseudoTerminal cable;
        Program program;
        program.start({"check", cable.path(), "--duration", "600", "--max-silence", "0.5", "--junit",
                       m_folder.path("junit.xml"), "--markdown", m_folder.path("result.md")});
        cable.write(Build{.loops = 100}.wire());
        QVERIFY(program.says("No bytes arrive from " + cable.path() + " any more"));
        program.sendSignal(SIGINT);
        const Outcome outcome = program.finish();
        QCOMPARE(outcome.status, 3);
        QCOMPARE(junitTroubles(), {"error run silence"});
        for (const char *file : {"junit.xml", "result.md"}) {
            QVERIFY(m_folder.read(file).contains("any more") && m_folder.read(file).contains("fell silent"));
        }
    }

    void keepsItsInputs()
    {
        const QString toml = budgets(m_firBudget).last();
        QCOMPARE(runProgram({"check", "absent.cys", "--budgets", toml, "--junit", toml}).status, 2);
        QCOMPARE(m_folder.read("budgets.toml"), m_firBudget);
    }
};

CYCLESIGHT_SUITE(CheckCommandTest);

} // namespace cyclesight::test

#include "check_command_test.moc"
