#include "report/html_report.h"
#include "support/browser.h"
#include "support/simulated_kernel.h"
#include "support/suite.h"

using namespace cyclesight;

class BreakdownReportTest : public QObject {
    Q_OBJECT

private slots:
    void showsTheFlameGraphStagesAndTasks()
    {
        const Session session = test::SimulatedKernel({.cores = 2, .shareOfSpansSent = 0.5}).session();
        const QJsonObject page = test::inspectInBrowser(htmlReport(session), R"((() => {
            const texts = selector => [...document.querySelectorAll(selector)].map(element => element.textContent);
            return {
                frames: texts('#flame .frame span, #flame .footnote'),
                stages: texts('#stages td.name'),
                slowest: texts('#stages tr:has(.caution) td.name'),
                charts: texts('#system svg > title'),
                trouble: texts('#system td.trouble'),
                tooWide: [...document.querySelectorAll('html, .table')].some(box => box.scrollWidth > box.clientWidth),
            };
        })())");
        const auto seen = [&](const char *what) { return page[what].toVariant().toStringList(); };
        QVERIFY(seen("frames").contains("control") && seen("frames").contains("dot"));
        QVERIFY(seen("frames").last().startsWith("Only "));
        QCOMPARE(seen("stages").size(), 4);
        QCOMPARE(seen("slowest"), QStringList("erase"));
        QCOMPARE(seen("charts"),
                 QStringList({"CPU load", "core 0", "core 1", "Heap in use", "motor/speed_rpm", "temperature"}));
        QCOMPARE(seen("trouble"), QStringList("only 96 B"));
        QCOMPARE(page["tooWide"], false);
    }
};

CYCLESIGHT_SUITE(BreakdownReportTest);
#include "breakdown_report_test.moc"
