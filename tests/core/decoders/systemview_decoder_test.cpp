#include "core/decoders/decoded_records.h"
#include "support/suite.h"
#include "support/systemview_stream.h"

namespace cyclesight::test::sysview {

class SystemViewDecoderTest : public QObject {
    Q_OBJECT

    const InputInfo m_file{.name = "run.svdat"};
    const QByteArray m_oneInterrupt = enter(100, 15) + leave(10);
    const QStringList m_itsSpan{"SysTick 100-110 net 10 self 10"};

    DecodedRecords decode(const QByteArray &events) const { return {m_file, start() + events}; }

    static QStringList kernelEvents(const DecodedRecords &decoded)
    {
        QStringList lines;
        for (const record::KernelEvent &event : decoded.all<record::KernelEvent>()) {
            const bool woken = event.kind == KernelEventKind::Woken;
            lines += QString("%1 %2 %3")
                         .arg(event.at)
                         .arg(decoded.nameOf(event.task), woken ? "woken by " + decoded.nameOf(event.other) : "blocks");
        }
        return lines;
    }

    static QStringList waits(const DecodedRecords &decoded)
    {
        QMap<QString, QString> last;
        for (const record::KernelTask &task : decoded.all<record::KernelTask>()) {
            last[decoded.nameOf(task.key)] = QString("%1 ready %2 longest %3 blocked %4")
                                                 .arg(decoded.nameOf(task.key))
                                                 .arg(task.ready)
                                                 .arg(task.readyMax)
                                                 .arg(task.blocked);
        }
        return last.values();
    }

private slots:
    void tellsWhoWokeATaskAndHowLongItWaited()
    {
        const DecodedRecords decoded = decode(run(10, 2) + enter(90, 15) + ready(4, 1) + leave(6) + run(10, 1) +
                                              block(70, 1) + run(10, 2) + ready(50, 1) + run(5, 1) + eventOf(145, 11));
        QCOMPARE(kernelEvents(decoded),
                 QStringList({"104 control woken by SysTick", "190 control blocks", "250 control woken by logger"}));
        QCOMPARE(waits(decoded),
                 QStringList({"control ready 21 longest 16 blocked 50", "logger ready 225 longest 145 blocked 0"}));
        QCOMPARE(decoded.all<record::TaskState>().back().priority, 5);
    }

    void judgesAWaitByWhatFollowsWhenBlockingIsNotRecorded()
    {
        const DecodedRecords decoded = decode(run(10, 2) + ready(10, 1) + run(10, 1) + run(70, 2) + ready(100, 1) +
                                              run(10, 1) + run(90, 2) + idle(100) + eventOf(600, 11));
        QCOMPARE(kernelEvents(decoded),
                 QStringList({"20 control woken by logger", "100 control blocks", "200 control woken by logger",
                              "400 logger blocks", "300 control blocks"}));
        QCOMPARE(waits(decoded),
                 QStringList({"control ready 20 longest 10 blocked 800", "logger ready 160 longest 90 blocked 600"}));
    }

    void countsNoWaitThatItHasNotSeen()
    {
        // FreeRTOS makes its idle task ready, which then runs under no id.
        QCOMPARE(waits(decode(ready(10, 9) + idle(10) + m_oneInterrupt)), QStringList());
        QCOMPARE(waits(decode(run(10, 1) + block(10, 1) + idle(10) + ready(10, 1) + eventOf(500, 1, numbers({9})) +
                              run(10, 1))),
                 QStringList{"control ready 0 longest 0 blocked 10"});
        const DecodedRecords ended =
            decode(run(10, 1) + block(1, 2) + eventOf(9, 29, numbers({1})) + run(10, 3) + m_oneInterrupt);
        QCOMPARE(waits(ended).first(), "control ready 0 longest 0 blocked 0");
        QCOMPARE(ended.all<record::KernelTask>().front().phase, TaskPhase::Deleted);
    }

    void namesAWakerOnTwoCoresOnlyIfOneIsBusy()
    {
        const QByteArray first = idle(5) + ready(15, 1) + run(10, 1) + ready(10, 3) + run(10, 3) + eventOf(50, 11);
        const QByteArray second = run(10, 2) + ready(10, 1) + ready(20, 3) + eventOf(60, 11);
        QCOMPARE(kernelEvents(DecodedRecords(m_file, twoCores(start() + first, start() + second))),
                 QStringList({"20 control woken by logger", "40 task 0x2000000c woken by main"}));
    }

    void takesInterruptsAndOtherTasksOutOfAMarker()
    {
        const QByteArray events = run(100, 1) + begin(10, 1) + begin(10, 7) + enter(10, 15) + begin(1, 8) + end(3, 8) +
                                  enter(1, 40) + leave(5) + eventOf(10, 18) + run(10, 2) + run(100, 1) + end(20, 7) +
                                  end(30, 1) + idle(10) + eventOf(80, 11);
        for (const qsizetype step : {1, 65536}) {
            const DecodedRecords decoded(m_file, start() + QByteArray(20000, 0) + events, step);
            QCOMPARE(decoded.spans(),
                     QStringList({"marker 8 in SysTick 131-134 net 3 self 3 depth 1", "ISR 40 135-140 net 5 self 5",
                                  "SysTick 130-150 net 15 self 12", "control 100-160 net 40 self 0",
                                  "logger 160-260 net 100 self 0", "marker 7 in control 120-280 net 40 self 40 depth 1",
                                  "fir in control 110-310 net 80 self 40", "control 260-320 net 60 self 0",
                                  "Idle 320-400 net 80 self 0"}));
            QCOMPARE(decoded.notes(), "");
            QCOMPARE(decoded.nameOf(decoded.all<record::TaskState>().back().key), "Idle");
        }
    }

    void timesMarkersThatDoNotNest()
    {
        const DecodedRecords decoded =
            decode(enter(100, 15) + begin(5, 1) + leave(5) + end(40, 1) + begin(50, 2) + begin(10, 3) + end(10, 2) +
                   end(10, 3) + end(10, 4) + begin(10, 5) + begin(10, 5) + end(10, 5));
        QCOMPARE(decoded.spans(),
                 QStringList({"SysTick 100-110 net 10 self 10", "fir (async) in main 105-150 net 0 self 0",
                              "marker 2 (async) in main 200-220 net 0 self 0",
                              "marker 3 in main 210-230 net 20 self 20", "marker 5 in main 260-270 net 10 self 10"}));
        QVERIFY(decoded.notes().contains("\"marker 5\""));
    }

    void namesTasksAndTimers()
    {
        const DecodedRecords decoded =
            decode(taskName(3, "logger") + eventOf(0, 29, numbers({1})) + taskName(4, "control") +
                   eventOf(0, 25, numbers({9}) + string("blink")) + run(1, 3) + run(1, 4) + run(1, 5) +
                   eventOf(1, 19, numbers({9})) + eventOf(1, 20));
        QCOMPARE(decoded.spans(),
                 QStringList({"logger (0x2000000c) 1-2 net 1 self 0", "control 2-3 net 1 self 0",
                              "blink in task 0x20000014 4-5 net 1 self 1", "task 0x20000014 3-5 net 2 self 0"}));
    }

    void printsText()
    {
        const QByteArray longText(300, 'x');
        const DecodedRecords decoded =
            decode(eventOf(5, 26, string("speed %d, %04x") + numbers({1, 2, 0xFFFFFFFF, 255})) +
                   eventOf(5, 26, string("100%d " + longText) + numbers({0, 0})) + eventOf(5, 31, numbers({0, 1})));
        const std::vector<record::Log> lines = decoded.all<record::Log>();
        QCOMPARE(lines.size(), 3U);
        QCOMPARE(lines[0].text, "warning: speed -1, 00ff");
        QCOMPARE(lines[1].text, "100%d " + longText.toStdString());
        QCOMPARE(std::pair(lines[2].text, lines[2].at), std::pair(std::string("fir"), record::Ticks{15}));
    }

    void readsFilesAndDumps_data()
    {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        const QByteArray named = start().mid(start().indexOf(init()));
        QTest::newRow("heading") << ";\n; Version     SEGGER SystemViewer V2.42\n;\n" + start() << QByteArray();
        QTest::newRow("no start mark") << named << QByteArray();
        QTest::newRow("from the middle of an event") << "\x83\x05\x02" + start().mid(10) << QByteArray();
        QTest::newRow("unused buffer") << start() << QByteArray(1003, 0);
        QTest::newRow("start repeated") << start() + start().replace(numbers({7777}), numbers({0})) << QByteArray();
        QTest::newRow("events of the kernel")
            << start() + eventOf(0, 49, "abc") + eventOf(0, 512, QByteArray(200, 2)) << QByteArray();
    }

    void readsFilesAndDumps()
    {
        QFETCH(QByteArray, before);
        QFETCH(QByteArray, after);
        const DecodedRecords decoded(m_file, before + m_oneInterrupt + after);
        QCOMPARE(decoded.spans(), m_itsSpan);
        QVERIFY(decoded.notes().isEmpty() && !decoded.lostEvents());
    }

    void marksAnOverflowAsAGap()
    {
        const DecodedRecords decoded = decode(run(10, 1) + begin(10, 1) + enter(10, 15) +
                                              eventOf(500, 1, numbers({9})) + leave(10) + end(10, 1) + m_oneInterrupt);
        QCOMPARE(decoded.spans(),
                 QStringList({"control 10-30 net 20 self 0", "SysTick 650-660 net 10 self 10 after a gap"}));
        QVERIFY(decoded.lostEvents());
    }

    void stopsAtAnImpossibleEvent_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("number of 33 bits") << QByteArray::fromHex("03ffffffff10");
        QTest::newRow("stray zero") << QByteArray(1, 0);
        QTest::newRow("interrupt") << enter(1, 70000);
        QTest::newRow("id") << eventOf(1, 9000);
        QTest::newRow("length") << eventOf(1, 40, QByteArray(5000, 1));
        QTest::newRow("name") << taskName(1, "a\x02");
        QTest::newRow("text longer than its event") << eventOf(1, 26, "\x09x");
    }

    void stopsAtAnImpossibleEvent()
    {
        QFETCH(QByteArray, bytes);
        const DecodedRecords decoded = decode(m_oneInterrupt + bytes + m_oneInterrupt);
        QCOMPARE(decoded.spans(), m_itsSpan);
        QVERIFY(decoded.notes().contains(QString("at byte %1,").arg((start() + m_oneInterrupt).size())));
        QVERIFY(decoded.lostEvents());
        QCOMPARE(decode(bytes + m_oneInterrupt + start() + m_oneInterrupt).spans(), m_itsSpan);
    }

    void saysWhatIsWrongWithARecording()
    {
        QVERIFY(decode(m_oneInterrupt + enter(5000, 15).chopped(1)).notes().contains("cut off"));
        QVERIFY(decode(enter(5, 15) + enter(5, 15)).notes().contains("never end"));
        QVERIFY(decode(enter(5, 15) + run(5, 1) + run(5, 2)).notes().contains("never end"));
        QCOMPARE(decode(enter(5, 15) + run(5, 1) + leave(5) + run(5, 2)).notes(), "");
        QVERIFY(decode(enter(5, 15) + leave(0xFFFFFF00)).notes().contains("steps back"));
        const DecodedRecords stuck = decode(enter(0, 15) + leave(0));
        QVERIFY(stuck.notes().contains("stands still") && stuck.spans().at(0).endsWith("doubtful"));
        QVERIFY(DecodedRecords(m_file, "; SEGGER SystemViewer\n" + m_oneInterrupt).refusal.contains("lacks the start"));
        QVERIFY(DecodedRecords(m_file, m_oneInterrupt).refusal.contains("lacks the start"));
    }

    void followsAMarkerFromCoreToCore()
    {
        const QByteArray file = twoCores(start() + run(10, 1) + begin(10, 1) + idle(10) + eventOf(70, 11),
                                         start() + idle(5) + run(45, 1) + end(20, 1) + eventOf(30, 11));
        const DecodedRecords decoded(m_file, file);
        QStringList spans = decoded.spans();
        spans.sort();
        QCOMPARE(spans,
                 QStringList({"Idle 0 30-100 net 70 self 0", "Idle 1 5-50 net 45 self 0", "control 10-30 net 20 self 0",
                              "control 50-100 net 50 self 0", "fir in control 20-70 net 30 self 30"}));
        QVERIFY(DecodedRecords(m_file, file.left(120)).refusal.contains("cut off"));
        QVERIFY(DecodedRecords({.size = 2ULL << 30}, file).refusal.contains("1 GiB"));
    }

    void limitsNestingAndNames()
    {
        QByteArray nested;
        QByteArray named;
        for (std::uint32_t number = 0; number <= 50'000; ++number) {
            nested += number <= 200 ? enter(1, number) : "";
            named += run(1, number);
        }
        QVERIFY(decode(nested).notes().contains("impossible"));
        const QString notes = decode(named).notes();
        QVERIFY(notes.contains("impossible") && notes.contains("1,024 tasks"));
    }

    void readsALiveStreamAtOnceAndAcrossAReset()
    {
        DecodedRecords decoded({.live = true});
        for (const char byte : start() + m_oneInterrupt + start(2'000'000) + m_oneInterrupt) {
            decoded.decoder.feed({&byte, 1}, std::nullopt);
        }
        QCOMPARE(decoded.spans(), m_itsSpan + m_itsSpan);
        QCOMPARE(decoded.all<record::DeviceInfo>().at(1).clockHz, 2'000'000U);
    }

    void countsIdleTimeWhileItLasts()
    {
        DecodedRecords decoded({.live = true});
        decoded.decoder.feed((start() + idle(1) + enter(300'000, 15) + leave(10)).toStdString(), std::nullopt);
        QVERIFY(decoded.spans().join(',').contains("Idle 1-300001"));
    }
};

CYCLESIGHT_SUITE(SystemViewDecoderTest);

} // namespace cyclesight::test::sysview

#include "systemview_decoder_test.moc"
