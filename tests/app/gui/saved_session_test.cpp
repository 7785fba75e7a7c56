#include "store/attachments/attached_firmware.h"
#include "store/attachments/bookmarks.h"
#include "support/suite.h"
#include "synthetic_session.h"
#include "window_driver.h"
#include "writers/output/output_file.h"

#include <QInputDialog>

namespace cyclesight::test {

/// After Save, whatever the user adds to a session goes to the new file, and to no other.
class SavedSessionTest : public QObject {
    Q_OBJECT

    static constexpr auto elfFile = CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo";

    std::unique_ptr<IsolatedHome> m_home;

    static QByteArray bytesOf(const QString &file)
    {
        QFile input(file);
        return input.open(QIODevice::ReadOnly) ? input.readAll() : QByteArray();
    }

    static QStringList bookmarksOf(const QString &file)
    {
        QStringList names;
        for (const Bookmark &bookmark : readBookmarks(openSession(file.toStdString()))) {
            names.append(QString::fromStdString(bookmark.name));
        }
        return names;
    }

    static void addBookmark(WindowDriver &driver, const QString &name)
    {
        driver.openTab("Timeline");
        driver.useMenu("bookmarks", {"Add"});
        auto *dialog = driver.window().findChild<QInputDialog *>();
        QVERIFY(dialog != nullptr);
        dialog->setTextValue(name);
        dialog->accept();
    }

    static void save(WindowDriver &driver, const QString &file)
    {
        driver.press(QKeySequence::Save);
        driver.answerFileDialog(file);
    }

    /// A file or a source, as on the command line.
    QString makeInput(const QString &kind) const
    {
        if (kind == "opened session") {
            writeMotorSession(m_home->file("motor.cys"));
            return m_home->file("motor.cys");
        }
        if (kind == "imported file") {
            writeOutputFile(m_home->file("trace.json").toStdString(),
                            R"([{"ph":"X","name":"work","ts":0,"dur":500,"pid":1,"tid":1},
                                {"ph":"X","name":"work","ts":1000,"dur":500,"pid":1,"tid":1}])");
            return m_home->file("trace.json");
        }
        return "demo";
    }

    static void bringIntoState(WindowDriver &driver, const QString &kind)
    {
        EVENTUALLY(driver.state().figures()->table.calls > 0);
        if (kind == "stopped capture") {
            driver.click("connect");
            EVENTUALLY(driver.window().workspace().mode() == Workspace::Mode::Recorded);
        } else if (kind == "unsaved capture opened again") {
            driver.press(QKeySequence("Ctrl+W"));
            driver.waitForFiles();
            driver.find("sessions").setFocus();
            driver.press(Qt::Key_Return);
            EVENTUALLY(driver.state().figures()->table.calls > 0);
        }
    }

    static void addKinds()
    {
        QTest::addColumn<QString>("kind");
        for (const char *kind :
             {"live capture", "stopped capture", "unsaved capture opened again", "opened session", "imported file"}) {
            QTest::newRow(kind) << kind;
        }
    }

private slots:
    void init() { m_home = std::make_unique<IsolatedHome>(); }

    void bookmarksAndSizesGoToTheSavedFile_data() { addKinds(); }

    void bookmarksAndSizesGoToTheSavedFile()
    {
        QFETCH(QString, kind);
        const QString input = makeInput(kind);
        const QByteArray original = bytesOf(input);
        const QString saved = m_home->file("saved.cys");
        {
            WindowDriver driver(input);
            bringIntoState(driver, kind);
            save(driver, saved);
            EVENTUALLY(driver.label("sessionFile").endsWith("saved.cys"));
            addBookmark(driver, "after");
            driver.openTab("Size");
            driver.click("openFirstBuild");
            driver.answerFileDialog(elfFile);
            driver.click("attachBuild");
            driver.waitForFiles();
            QVERIFY2(!driver.shows("attachBuild"), qPrintable(driver.banner()));
        }
        QCOMPARE(bookmarksOf(saved), QStringList{"after"});
        QCOMPARE(attachedFirmware(openSession(saved.toStdString())).value_or(Footprint()).name, "cyclesight-demo");
        QCOMPARE(bytesOf(input), original);
    }

    void aBookmarkAddedDuringTheSaveIsKept_data() { addKinds(); }

    void aBookmarkAddedDuringTheSaveIsKept()
    {
        QFETCH(QString, kind);
        const QString input = makeInput(kind);
        const QByteArray original = bytesOf(input);
        const QString saved = m_home->file("saved.cys");
        {
            WindowDriver driver(input);
            bringIntoState(driver, kind);
            const StalledQueries stalled;
            save(driver, saved);
            addBookmark(driver, "during");
            driver.press(QKeySequence("Ctrl+W"));
        }
        QCOMPARE(bookmarksOf(saved), QStringList{"during"});
        QCOMPARE(bytesOf(input), original);
    }

    void aCancelledSaveChangesNothing_data() { addKinds(); }

    void aCancelledSaveChangesNothing()
    {
        QFETCH(QString, kind);
        const QString taken = m_home->file("taken.cys");
        WindowDriver driver(makeInput(kind));
        bringIntoState(driver, kind);
        const QString savedBefore = driver.window().workspace().savedFile();
        {
            const StalledQueries stalled;
            save(driver, taken);
            writeOutputFile(taken.toStdString(), "the old file");
            QCOMPARE(driver.label("workInProgress"), "Writing taken.cys");
            driver.click("cancelWork");
        }
        EVENTUALLY_EQUAL(driver.label("announcement"), "Cancelled: taken.cys was not written");
        QCOMPARE(bytesOf(taken), "the old file");
        QCOMPARE(driver.window().workspace().savedFile(), savedBefore);

        save(driver, m_home->file("saved.cys"));
        EVENTUALLY(driver.label("sessionFile").endsWith("saved.cys"));
    }

    void savingAgainOrFailingToLosesNothing_data() { addKinds(); }

    void savingAgainOrFailingToLosesNothing()
    {
        QFETCH(QString, kind);
        const QString saved = m_home->file("saved.cys");
        {
            WindowDriver driver(makeInput(kind));
            bringIntoState(driver, kind);
            Workspace &workspace = driver.window().workspace();
            workspace.saveAs(saved);
            workspace.saveAs(saved);
            driver.waitForFiles();
            QCOMPARE(driver.banner(), QString());
            workspace.saveAs(m_home->file("no such folder/lost.cys"));
            EVENTUALLY(driver.banner().contains("lost.cys"));
            QCOMPARE(workspace.savedFile(), saved);
            addBookmark(driver, "kept");
        }
        QCOMPARE(bookmarksOf(saved), QStringList{"kept"});
    }

    void anImportKeepsTheSizesOfItsElfFile()
    {
        WindowDriver driver;
        driver.window().start({.input = makeInput("imported file"), .logDictionary = elfFile});
        bringIntoState(driver, "imported file");
        save(driver, m_home->file("saved.cys"));
        driver.waitForFiles();
        QVERIFY(attachedFirmware(openSession(m_home->file("saved.cys").toStdString())));
    }

    void readingAnElfFileCanBeCancelled()
    {
        WindowDriver driver(makeInput("opened session"));
        driver.openTab("Size");
        driver.click("openFirstBuild");
        {
            const StalledQueries stalled;
            driver.answerFileDialog(elfFile);
            QCOMPARE(driver.label("workInProgress"), "Opening cyclesight-demo");
            driver.click("cancelWork");
        }
        driver.waitForFiles();
        QVERIFY(driver.shows("openFirstBuild"));
        QCOMPARE(driver.banner(), QString());
    }
};

CYCLESIGHT_SUITE(SavedSessionTest);

} // namespace cyclesight::test

#include "saved_session_test.moc"
