#include "platform/last_words.h"
#include "support/suite.h"

#include <QTcpServer>
#include <QTcpSocket>

namespace cyclesight::test {

class LastWordsTest : public QObject {
    Q_OBJECT

private slots:
    void areSentUnlessWithdrawn_data()
    {
        QTest::addColumn<bool>("withdrawn");
        QTest::addColumn<QByteArray>("heard");
        QTest::newRow("sent") << false << QByteArray("+$D#44+$D#44");
        QTest::newRow("withdrawn") << true << QByteArray();
    }

    void areSentUnlessWithdrawn()
    {
        QFETCH(bool, withdrawn);
        QFETCH(QByteArray, heard);
        QTcpServer server;
        QVERIFY(server.listen(QHostAddress::LocalHost));
        QTcpSocket socket;
        socket.connectToHost(QHostAddress::LocalHost, server.serverPort());
        QVERIFY(socket.waitForConnected() && server.waitForNewConnection(30'000));
        QTcpSocket *const peer = server.nextPendingConnection();
        {
            LastWords words(socket, "+$D#44");
            if (withdrawn) {
                words.withdraw();
            }
        }
        socket.close();
        QTRY_COMPARE_WITH_TIMEOUT(peer->state(), QAbstractSocket::UnconnectedState, 30'000);
        QCOMPARE(peer->readAll(), heard);
    }
};

CYCLESIGHT_SUITE(LastWordsTest);

} // namespace cyclesight::test

#include "last_words_test.moc"
