#include "analysis/stats/table.h"
#include "capture/capture.h"
#include "capture/unsaved_captures.h"
#include "decoders/probe/framing.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "support/pseudo_terminal.h"
#include "support/sample_firmware.h"
#include "support/scratch_folder.h"
#include "support/suite.h"

#include <QRandomGenerator>

#include <csignal>
#include <future>
#include <sys/resource.h>

namespace cyclesight::test {
namespace {

bool eventually(const std::function<bool()> &condition)
{
    return QTest::qWaitFor(condition, 30'000);
}

CounterRow rowOf(const Session &session, const char *name)
{
    const std::optional<CounterId> id = session.findCounter(name);
    return id ? *makeTable(session).find(*id) : CounterRow{};
}

bool countsLoops(const Capture &capture, std::uint64_t calls)
{
    return eventually([&] { return rowOf(capture.state().session, "loop").calls.value == calls; });
}

bool diagnoses(const Capture &capture, Diagnosis::Kind kind)
{
    return eventually([&] {
        const std::optional<Diagnosis> diagnosis = capture.state().diagnosis;
        return diagnosis && diagnosis->kind == kind;
    });
}

std::uint64_t loopsIn(const QString &file)
{
    return rowOf(openSession(toPath(file)), "loop").calls.orZero();
}

/// While it lives, this process can write to no file.
class FullDisk {
public:
    FullDisk() : m_handler(std::signal(SIGXFSZ, SIG_IGN))
    {
        ::getrlimit(RLIMIT_FSIZE, &m_limit);
        const rlimit nothing{0, m_limit.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &nothing);
    }

    ~FullDisk()
    {
        ::setrlimit(RLIMIT_FSIZE, &m_limit);
        std::signal(SIGXFSZ, m_handler);
    }

private:
    void (*m_handler)(int);
    rlimit m_limit{};
};

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;

private slots:
    void init() { qputenv("XDG_DATA_HOME", m_folder.emplace().path("data").toUtf8()); }

    void carriesOnAfterUnpluggingWithAMarkedGap()
    {
        ScriptedBoard board(sampleHertz);
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        cable.write(runSampleLoop(board, 300));
        QVERIFY(countsLoops(capture, 300));
        cable.unplug();
        QVERIFY(diagnoses(capture, Diagnosis::Kind::Unplugged));

        board.reboot();
        cable.plug();
        cable.write(runSampleLoop(board, 200));
        QVERIFY(countsLoops(capture, 500));
        capture.stop();
        const CaptureState state = capture.state();
        QVERIFY(state.finished);
        QVERIFY(!state.diagnosis);
        QCOMPARE(state.session.boots().size(), 2U);
        QCOMPARE(state.session.gaps().size(), 1U);
        QVERIFY(makeTable(openSession(state.file)) == makeTable(state.session));
    }

    void saysWhyNoFiguresAppear_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<Diagnosis::Kind>("kind");
        QRandomGenerator random(7);
        QByteArray noise(600, '\0');
        std::generate(noise.begin(), noise.end(), [&] { return static_cast<char>(random.bounded(256)); });
        const std::vector<std::uint8_t> futureBody(12, 0x0F);
        QTest::newRow("silence") << QByteArray() << Diagnosis::Kind::NoBytes;
        QTest::newRow("noise") << noise << Diagnosis::Kind::Garbage;
        QTest::newRow("zeros") << QByteArray(200, '\0') << Diagnosis::Kind::Garbage;
        QTest::newRow("text") << QByteArray("booting\r\n\x1b[32mready\x1b[0m\r\n> ") << Diagnosis::Kind::OnlyText;
        QTest::newRow("future") << bytesOf(wire::wrap(futureBody)) << Diagnosis::Kind::UnknownVersion;
    }

    void saysWhyNoFiguresAppear()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(Diagnosis::Kind, kind);
        PseudoTerminal cable;
        cable.write(bytes);
        const Capture capture({.source = {.name = cable.path()}});
        QVERIFY(diagnoses(capture, kind));

        ScriptedBoard board(sampleHertz);
        QVERIFY(eventually([&] {
            cable.write(runSampleLoop(board, 10));
            return !capture.state().diagnosis;
        }));
    }

    void storesTheLastUnfinishedLineOfASilentBoard()
    {
        const ScratchFolder folder;
        const std::filesystem::path file = toPath(folder.path("crash.cys"));
        PseudoTerminal cable;
        const Capture capture({.source = {.name = cable.path()}, .keep = CaptureOptions::Keep::Named, .file = file});
        ScriptedBoard board(sampleHertz);
        cable.write(runSampleLoop(board, 10) + "HardFault at 0x1234");
        QVERIFY(eventually([&] { return capture.state().session.status().lines == 1; }));
        QVERIFY(eventually([&] { return openSession(file).status().lines == 1; }));
    }

    void controlsTheRunningBoard()
    {
        ScriptedBoard board(sampleHertz);
        board.send({});
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        QVERIFY(!capture.resetCounters());
        const auto runsUntil = [&](const std::function<bool(const Session &)> &condition) {
            return eventually([&] {
                const QByteArray commands = cable.read();
                board.send(std::vector<std::uint8_t>(commands.begin(), commands.end()));
                cable.write(runSampleLoop(board, 10));
                return condition(capture.state().session);
            });
        };
        QVERIFY(runsUntil([](const Session &session) { return rowOf(session, "motor/pid").calls.orZero() > 0; }));
        const CounterId pid = rowOf(capture.state().session, "motor/pid").id;

        QVERIFY(capture.setBudget(pid, {999}));
        QVERIFY(runsUntil([](const Session &session) { return rowOf(session, "motor/pid").misses.orZero() > 0; }));
        QCOMPARE(rowOf(capture.state().session, "motor/pid").budget, Cycles{999});
        QVERIFY(!capture.setBudget(pid, {1e10}));
        QVERIFY(capture.setEnabled(pid, false));
        QVERIFY(runsUntil([](const Session &session) { return !rowOf(session, "motor/pid").enabled; }));
        QVERIFY(capture.resetCounters());
        QVERIFY(runsUntil([](const Session &session) { return session.status().board->resets == 1; }));
    }

    void resetsEveryCoreInUseWhateverItsNumber()
    {
        ScriptedBoard board(sampleHertz);
        board.switchToCore(2);
        board.span("radio", 100);
        board.switchToCore(0);
        board.send({});
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        cable.write(runSampleLoop(board, 10));
        QVERIFY(countsLoops(capture, 10));
        QVERIFY(eventually([&] { return rowOf(capture.state().session, "radio").calls.value == 1U; }));
        QVERIFY(capture.resetCounters());
        QVERIFY(eventually([&] {
            const QByteArray commands = cable.read();
            board.send(std::vector<std::uint8_t>(commands.begin(), commands.end()));
            cable.write(runSampleLoop(board, 10));
            return capture.state().session.status().board->resets == 2;
        }));
    }

    void runsTheDemo()
    {
        qputenv("CYCLESIGHT_DEMO", CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo");
        Capture capture({.source = parseSource("demo"), .keep = CaptureOptions::Keep::Temporary});
        QVERIFY(eventually([&] { return makeTable(capture.state().session).calls > 100; }));
        QVERIFY(capture.resetCounters());
        QVERIFY(eventually([&] { return capture.state().session.status().board->resets == 1; }));
    }

    void saysThatTheDemoIsMissing()
    {
        qputenv("CYCLESIGHT_DEMO", m_folder->path("absent").toUtf8());
        const Capture capture({.source = parseSource("demo")});
        QVERIFY(diagnoses(capture, Diagnosis::Kind::SourceFailed));
    }

    void offersAnUnsavedCaptureOnceNobodyHoldsIt()
    {
        PseudoTerminal cable;
        {
            const Capture capture({.source = {.name = cable.path()}});
            cable.write(sampleCapture(100));
            QVERIFY(countsLoops(capture, 100));
            QVERIFY(listUnsavedCaptures().empty());
        }
        const std::vector<UnsavedCapture> offered = listUnsavedCaptures();
        QCOMPARE(offered.size(), 1U);
        QCOMPARE(offered[0].source, cable.path());

        QVERIFY_THROWS_EXCEPTION(InputError, saveUnsavedCapture(offered[0].file, toPath(m_folder->path("no/a.cys"))));
        QCOMPARE(listUnsavedCaptures().size(), 1U);
        saveUnsavedCapture(offered[0].file, toPath(m_folder->path("a.cys")));
        QCOMPARE(loopsIn(m_folder->path("a.cys")), 100U);
        QVERIFY(std::filesystem::is_empty(unsavedFolder()));
    }

    void keepsUnsavedCapturesWhereTheManualSaysAndFindsThoseOfRelease01()
    {
        // With the program's names, Qt's own folder for an application has the name twice.
        QCoreApplication::setOrganizationName("cyclesight");
        QCoreApplication::setApplicationName("cyclesight");
        PseudoTerminal cable;
        std::filesystem::path file;
        {
            const Capture capture({.source = {.name = cable.path()}});
            cable.write(sampleCapture(100));
            QVERIFY(countsLoops(capture, 100));
            file = capture.state().file;
        }
        QCOMPARE(fromPath(file.parent_path()), m_folder->path("data/cyclesight/unsaved"));

        const std::filesystem::path old = toPath(m_folder->path("data/cyclesight/cyclesight/unsaved/old.cys"));
        std::filesystem::create_directories(old.parent_path());
        std::filesystem::copy_file(file, old);
        QCOMPARE(listUnsavedCaptures().size(), 2U);
        QVERIFY(isUnsaved(old));
        saveUnsavedCapture(old, toPath(m_folder->path("a.cys")));
        QCOMPARE(loopsIn(m_folder->path("a.cys")), 100U);
        QCOMPARE(listUnsavedCaptures().size(), 1U);
    }

    void keepsNoEmptyCapture()
    {
        const PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        QVERIFY(eventually([&] { return !capture.state().file.empty(); }));
        capture.stop();
        QVERIFY(std::filesystem::is_empty(unsavedFolder()));
    }

    void stopsOnAFullDiskAndCanStillBeSaved()
    {
        ScriptedBoard board(sampleHertz);
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        cable.write(runSampleLoop(board, 100));
        QVERIFY(countsLoops(capture, 100));
        QVERIFY(eventually([&] { return loopsIn(fromPath(capture.state().file)) == 100; }));
        {
            const FullDisk full;
            cable.write(runSampleLoop(board, 10));
            QVERIFY(diagnoses(capture, Diagnosis::Kind::CannotWrite));
        }
        QVERIFY(capture.state().finished);
        capture.saveAs(toPath(m_folder->path("rescued.cys")));
        QCOMPARE(loopsIn(m_folder->path("rescued.cys")), 100U);
        QCOMPARE(rowOf(capture.state().session, "loop").calls.orZero(), 100U);
    }

    void savesWhileLiveAndAfterwards()
    {
        ScriptedBoard board(sampleHertz);
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}});
        cable.write(runSampleLoop(board, 100));
        QVERIFY(countsLoops(capture, 100));
        QVERIFY_THROWS_EXCEPTION(InputError, capture.saveAs(toPath(m_folder->path("no/first.cys"))));
        QVERIFY(!capture.state().saved);

        capture.saveAs(toPath(m_folder->path("first.cys")));
        QVERIFY(capture.state().saved);
        QVERIFY(std::filesystem::is_empty(unsavedFolder()));
        cable.write(runSampleLoop(board, 100));
        QVERIFY(countsLoops(capture, 200));
        capture.saveAs(toPath(m_folder->path("second.cys")));
        cable.write(runSampleLoop(board, 100));
        QVERIFY(countsLoops(capture, 300));
        capture.stop();
        capture.saveAs(toPath(m_folder->path("third.cys")));

        QCOMPARE(loopsIn(m_folder->path("first.cys")), 200U);
        QCOMPARE(loopsIn(m_folder->path("second.cys")), 300U);
        QCOMPARE(loopsIn(m_folder->path("third.cys")), 300U);
    }

    void bookmarksAndSizesGoToTheFileThatWasSavedLast_data()
    {
        QTest::addColumn<bool>("named");
        QTest::addColumn<bool>("stoppedFirst");
        QTest::newRow("unsaved, live") << false << false;
        QTest::newRow("unsaved, stopped") << false << true;
        QTest::newRow("named, live") << true << false;
        QTest::newRow("named, stopped") << true << true;
    }

    void bookmarksAndSizesGoToTheFileThatWasSavedLast()
    {
        QFETCH(bool, named);
        QFETCH(bool, stoppedFirst);
        const std::filesystem::path first = toPath(m_folder->path("first.cys"));
        const std::filesystem::path second = toPath(m_folder->path("second.cys"));
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()},
                         .keep = named ? CaptureOptions::Keep::Named : CaptureOptions::Keep::Unsaved,
                         .file = first});
        cable.write(sampleCapture(100));
        QVERIFY(countsLoops(capture, 100));
        setBookmark(capture.state().session, {Seconds(0.01), "before saving"});
        if (stoppedFirst) {
            capture.stop();
        }
        std::async(std::launch::async, [&] { capture.saveAs(second); }).get();
        setBookmark(capture.state().session, {Seconds(0.02), "after saving"});
        capture.stop();
        setBookmark(capture.state().session, {Seconds(0.03), "after stopping"});
        attachFirmware(capture.state().session, {});

        QCOMPARE(readBookmarks(openSession(second)).size(), 3U);
        QVERIFY(attachedFirmware(openSession(second)));
        if (named) {
            QCOMPARE(readBookmarks(openSession(first)).size(), 1U);
            QVERIFY(!attachedFirmware(openSession(first)));
        }
    }

    void aCancelledSaveLosesNoFile()
    {
        const std::filesystem::path first = toPath(m_folder->path("first.cys"));
        PseudoTerminal cable;
        Capture capture({.source = {.name = cable.path()}, .keep = CaptureOptions::Keep::Named, .file = first});
        cable.write(sampleCapture(100));
        QVERIFY(countsLoops(capture, 100));
        // A small file would be copied in one step, with no chance to cancel.
        setBookmark(capture.state().session, {Seconds(0.01), std::string(8 << 20, 'x')});
        const auto saveCancelled = [&](const char *name) {
            std::stop_source stop;
            stop.request_stop();
            const CancellationScope scope(stop.get_token());
            capture.saveAs(toPath(m_folder->path(name)));
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveCancelled("second.cys"));
        // The capture runs on, and has a journal during each commit.
        QTRY_COMPARE(m_folder->names(), QStringList({"first.cys"}));
        capture.saveAs(toPath(m_folder->path("second.cys")));
        capture.stop();
        QVERIFY_THROWS_EXCEPTION(Cancelled, saveCancelled("third.cys"));
        QCOMPARE(fromPath(capture.state().file), m_folder->path("second.cys"));
        QCOMPARE(m_folder->names(), QStringList({"first.cys", "second.cys"}));
        QCOMPARE(loopsIn(m_folder->path("first.cys")), 100U);
    }
};

CYCLESIGHT_SUITE(CaptureTest);

} // namespace cyclesight::test

#include "capture_test.moc"
