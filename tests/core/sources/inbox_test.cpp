#include "sources/common/inbox.h"
#include "support/suite.h"

#include <atomic>
#include <thread>

namespace cyclesight::test {

class InboxTest : public QObject {
    Q_OBJECT

private slots:
    void doesNotCountABacklogAsSilence()
    {
        const std::chrono::system_clock::time_point arrival(std::chrono::seconds(100));
        const auto now = arrival + std::chrono::seconds(5);
        Inbox inbox;
        inbox.put(Link{Link::State::Open, "port"});
        inbox.put(Chunk{"bytes", arrival});
        QVERIFY(inbox.takenUntil(now) == arrival);
        QVERIFY(inbox.take({}) && inbox.take({}));
        QVERIFY(inbox.takenUntil(now) == now);
    }

    void holdsTheSourceBackAndDropsNothing()
    {
        Inbox inbox(4000);
        std::atomic<int> put = 0;
        const std::jthread source([&] {
            for (int number = 0; number < 500; ++number) {
                inbox.put(Chunk{QByteArray::number(number).leftJustified(1000)});
                ++put;
            }
            inbox.close();
        });
        int taken = 0;
        int maxWaiting = 0;
        bool ordered = true;
        while (const std::optional<Delivery> delivery = inbox.take(std::chrono::seconds(30))) {
            ordered = ordered && std::get<Chunk>(*delivery).bytes.trimmed().toInt() == taken;
            ++taken;
            maxWaiting = std::max(maxWaiting, put - taken);
        }
        QCOMPARE(taken, 500);
        QVERIFY(ordered);
        QVERIFY(maxWaiting <= 4);
        QVERIFY(inbox.drained());
    }

    void closingFreesAWaitingSource()
    {
        Inbox inbox(1);
        inbox.put(Chunk{"first"});
        std::jthread source([&] { inbox.put(Chunk{"second"}); });
        inbox.close();
        source.join();
        QVERIFY(inbox.take({}));
        QVERIFY(inbox.drained());
    }
};

CYCLESIGHT_SUITE(InboxTest);

} // namespace cyclesight::test

#include "inbox_test.moc"
