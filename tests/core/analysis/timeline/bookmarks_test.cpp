#include "model/input_error.h"
#include "store/attachments/bookmarks.h"
#include "support/loop_board.h"
#include "support/suite.h"

#include <QTemporaryDir>

using namespace cyclesight;
using namespace cyclesight::test;

class BookmarksTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    const Bookmark m_first{Seconds(0.012345678), "电机 stalls'); DROP TABLE blocks;--"};
    const Bookmark m_second{Seconds(0.05), "later"};

    std::filesystem::path recordedFile(const char *name) const
    {
        std::filesystem::path file = m_folder.filePath(name).toStdString();
        LoopBoard board(1000, file);
        board.runSteadily(100);
        board.finish();
        return file;
    }

private slots:
    void theyStayInASavedSession()
    {
        const std::filesystem::path file = recordedFile("saved.cys");
        const Session session = openSession(file);
        setBookmark(session, {m_second.at, "old name"});
        setBookmark(session, m_first);
        setBookmark(session, m_second);
        QCOMPARE(readBookmarks(openSession(file)), (std::vector{m_first, m_second}));

        removeBookmark(session, m_first.at);
        const std::filesystem::path copy = m_folder.filePath("copy.cys").toStdString();
        saveSession(session, copy);
        QCOMPARE(readBookmarks(openSession(copy)), std::vector{m_second});
    }

    void theyAreSetWhileRecordingAndMoveWithTheFile()
    {
        LoopBoard board;
        board.runSteadily(100);
        setBookmark(board.builder().snapshot(), m_first);
        // Enough to seal a block, which leaves the recorder amid a transaction.
        board.runSteadily(4000);
        setBookmark(board.builder().snapshot(), m_second);
        QCOMPARE(readBookmarks(board.builder().snapshot()).size(), 2U);

        const std::filesystem::path file = m_folder.filePath("live.cys").toStdString();
        board.builder().moveTo(file);
        board.finish();
        QCOMPARE(readBookmarks(openSession(file)), (std::vector{m_first, m_second}));
    }

    void aReadOnlyFileSaysSo()
    {
        const std::filesystem::path file = recordedFile("protected.cys");
        // Permissions do not bind root, whereas SQLite never writes a file whose header asks for a newer writer.
        QFile header(file);
        QVERIFY(header.open(QIODevice::ReadWrite) && header.seek(18) && header.putChar(3));
        header.close();
        const Session session = openSession(file);
        QString message;
        try {
            setBookmark(session, m_first);
        } catch (const InputError &error) {
            message = error.what();
        }
        QVERIFY2(message.contains("protected.cys: the file or its folder is read-only"), qPrintable(message));
        QVERIFY(readBookmarks(session).empty());
    }
};

CYCLESIGHT_SUITE(BookmarksTest);
#include "bookmarks_test.moc"
