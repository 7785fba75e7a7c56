#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QProcess>
#include <QRegularExpression>

#include <functional>

namespace cyclesight::test {

using InputOfSize = std::function<QByteArray(int size)>;

/// The work of a decoder must grow in proportion to its input. Valgrind counts the instructions, those of Qt's
/// containers and regular expressions too, so the load of the machine does not matter.
class LinearWorkTest : public QObject {
    Q_OBJECT

    static double instructionsFor(const QByteArray &input)
    {
        const ScratchFolder folder;
        QProcess valgrind;
        valgrind.setStandardInputFile(folder.write("input", input));
        valgrind.start("valgrind",
                       {"--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=" + folder.path("out"),
                        CYCLESIGHT_BINARY_DIR "/tests/bin/decode_input"});
        valgrind.waitForFinished(-1);
        const QRegularExpressionMatch total = QRegularExpression("summary: (\\d+)").match(folder.read("out"));
        if (valgrind.exitCode() != 0 || !total.hasMatch()) {
            throw std::runtime_error(
                "Valgrind or the decoder failed: " + valgrind.readAllStandardOutput().toStdString() +
                valgrind.readAllStandardError().toStdString());
        }
        return total.captured(1).toDouble();
    }

    /// The form so many times, with a running number of five digits for its #.
    static QByteArray numbered(const QByteArray &form, int count)
    {
        QByteArray text;
        for (int number = 0; number < count; ++number) {
            text += QByteArray(form).replace('#', QByteArray::number(10'000 + number));
        }
        return text;
    }

private slots:
    void initTestCase() { qputenv("QT_HASH_SEED", "0"); }

    void twiceTheInputIsTwiceTheWork_data()
    {
        QTest::addColumn<int>("size");
        QTest::addColumn<InputOfSize>("input");
        static const QByteArray columns = "Name,CallCount,TotalCycles,MinCycles,MaxCycles";
        QTest::newRow("rows of a report")
            << 500 << InputOfSize([](int size) { return columns + '\n' + numbered("#,1,5,5,5\n", size); });
        QTest::newRow("rows of a task table")
            << 500 << InputOfSize([](int size) { return numbered("task#\t5\t\t1%\n", size); });
        QTest::newRow("a wide heading over many rows") << 200 << InputOfSize([](int size) {
            return columns + QByteArray(",x").repeated(10 * size) + '\n' + numbered("a,b,c,d\n", size) +
                   "pid,2,10,4,6\n";
        });
        QTest::newRow("spaces in a stage table") << 20 << InputOfSize([](int size) {
            const QByteArray spaces(size, ' ');
            const QByteArray rows = "step 1 us 2 us\n" + spaces + 'a' + spaces + '1' + spaces + "x\n";
            return "Profiling \"boot\" sequence:\n" + rows.repeated(250);
        });
        QTest::newRow("JSON names that never end") << 500 << InputOfSize([](int size) {
            return "{\"performance_report\": {\n" + numbered("\"name\":\"x,", size) + '\n' + columns +
                   "\npid,2,10,4,6\n";
        });
        QTest::newRow("names and threads of a trace") << 500 << InputOfSize([](int size) {
            return '[' + numbered("{\"ph\":\"X\",\"name\":\"#\",\"tid\":#,\"ts\":#,\"dur\":1},", size) + ']';
        });
    }

    void twiceTheInputIsTwiceTheWork()
    {
        QFETCH(int, size);
        QFETCH(InputOfSize, input);
        // Differences leave out the fixed cost. Their ratio is 2 for linear work, and 4 for quadratic work.
        const double small = instructionsFor(input(size));
        const double medium = instructionsFor(input(2 * size));
        const double large = instructionsFor(input(4 * size));
        const double growth = (large - medium) / (medium - small);
        qInfo("%.0f, %.0f and %.0f instructions: %.2f times", small, medium, large, growth);
        QVERIFY(medium > small && growth < 2.3);
    }
};

CYCLESIGHT_SUITE(LinearWorkTest);

} // namespace cyclesight::test

#include "linear_work_test.moc"
