#include "analysis/profile/profiler.h"
#include "analysis/stats/table.h"
#include "capture/capture.h"
#include "capture/open_file.h"
#include "model/input_error.h"
#include "platform/input_stream.h"
#include "platform/paths.h"
#include "support/record_script.h"
#include "support/scratch_folder.h"
#include "support/suite.h"
#include "writers/output/output_file.h"

namespace cyclesight::test {

/// What Windows allows only with care. Every name here has characters that no single code page holds.
class OpenFilesTest : public QObject {
    Q_OBJECT

    std::optional<ScratchFolder> m_folder;

    static QString named(const char *ending) { return QString::fromUtf8("Müller 測定 прогон 🙂") + ending; }
    std::filesystem::path path(const char *ending) const { return toPath(m_folder->path(named(ending))); }

    static void addCalls(SessionBuilder &builder, RecordScript &script, int calls)
    {
        for (int call = 0; call < calls; ++call) {
            script.call("loop", 100);
        }
        script.report();
        builder.add(script.take());
    }

    static void record(const std::filesystem::path &file, int calls)
    {
        SessionBuilder builder(file, "test");
        RecordScript script;
        addCalls(builder, script, calls);
        builder.finish();
    }

    static std::uint64_t callsIn(const Session &session) { return makeTable(session).calls; }

private slots:
    void init() { m_folder.emplace(); }

    void replacesASessionThatIsBeingRead()
    {
        record(path(".cys"), 3);
        record(path(" new.cys"), 5);
        {
            const Session old = openFile(path(".cys"));
            saveSession(openFile(path(" new.cys")), path(".cys"));
            const Session saved = openFile(path(".cys"));
            record(path(".cys"), 7);
            QCOMPARE(callsIn(old), 3U);
            QCOMPARE(callsIn(saved), 5U);
        }
        QCOMPARE(callsIn(openFile(path(".cys"))), 7U);
        QCOMPARE(m_folder->names(), QStringList({named(" new.cys"), named(".cys")}));
    }

    void removesASessionThatIsBeingRead()
    {
        record(path(".cys"), 3);
        {
            const Session session = openFile(path(".cys"));
            removeSession(path(".cys"));
            QVERIFY(!std::filesystem::exists(path(".cys")));
            QCOMPARE(callsIn(session), 3U);
        }
        QCOMPARE(m_folder->names(), QStringList());
    }

    void renamesARecordingAndGuardsIt()
    {
        SessionBuilder builder(path(" first.cys"), "test");
        RecordScript script;
        addCalls(builder, script, 3);
        builder.moveTo(path(".cys"));
        addCalls(builder, script, 2);
        QVERIFY(builder.commit());
        QCOMPARE(callsIn(openFile(path(".cys"))), 5U);
        QVERIFY_THROWS_EXCEPTION(InputError, record(path(".cys"), 1));
        QVERIFY_THROWS_EXCEPTION(InputError, writeOutputFile(path(".cys"), "text"));
        builder.finish();
        QCOMPARE(m_folder->names(), QStringList({named(".cys")}));
    }

    void readsBackTheBytesThatWereWritten()
    {
        const QByteArray bytes("a\r\nb\n\x1a\0c", 8);
        writeOutputFile(path(".txt"), {bytes.constData(), 8});
        InputStream stream(path(".txt"));
        QCOMPARE(stream.size().value(), 8U);
        QCOMPARE(stream.read({}), bytes);
        QCOMPARE(stream.read({}), QByteArray());
        QVERIFY(isSameFile(path(".txt"), toPath(m_folder->path("./" + named(".txt")))));
        QVERIFY(!isSameFile(path(".txt"), path(".cys")));
    }

    void savesTheLiveDemoWithItsFunctionsNamed()
    {
        qputenv("CYCLESIGHT_DEMO", DEMO_PROGRAM);
        Capture capture({.source = parseSource("demo"), .keep = CaptureOptions::Keep::Named, .file = path(" 1.cys")});
        QVERIFY(QTest::qWaitFor([&] { return capture.state().session.status().samples > 500; }, 60'000));
        capture.saveAs(path(".cys"));
        capture.stop();
        const Profile profile = makeProfile(openFile(path(".cys")));
        QVERIFY(std::ranges::count(profile.functions, "fir_filter", &ProfileFunction::name) == 1);
    }
};

CYCLESIGHT_SUITE(OpenFilesTest);

} // namespace cyclesight::test

#include "open_files_test.moc"
