#include "capture/diagnosis.h"
#include "support/suite.h"

namespace cyclesight::test {

class LinkWatchTest : public QObject {
    Q_OBJECT

    const SourceSpec m_source{.name = "/dev/ttyACM0", .serial = {.baud = 9600}};
    const LinkWatch::Moment m_start;
    const LinkWatch::Moment m_later = m_start + LinkWatch::frameTimeout;

    LinkWatch openLink() const
    {
        LinkWatch watch;
        watch.noteLink({Link::State::Open, m_source.name}, m_start);
        return watch;
    }

private slots:
    void givesFramesTimeToCome()
    {
        const LinkWatch watch = openLink();
        QVERIFY(!watch.diagnose(m_source, m_later - std::chrono::milliseconds(1)));
        QCOMPARE(watch.diagnose(m_source, m_later).value().kind, Diagnosis::Kind::NoBytes);
    }

    void judgesOnlyWhatCameSinceTheLastFrame()
    {
        LinkWatch watch = openLink();
        watch.noteTraffic(5000, {.frames = 1, .textBytes = 4900}, m_start);
        QCOMPARE(watch.diagnose(m_source, m_later).value().kind, Diagnosis::Kind::NoBytes);
        watch.noteTraffic(5100, {.frames = 1, .textBytes = 4900, .noiseBytes = 100}, m_later);
        QCOMPARE(watch.diagnose(m_source, m_later).value().kind, Diagnosis::Kind::Garbage);
        QVERIFY(watch.diagnose(m_source, m_later).value().advice.contains("9600"));
        watch.noteTraffic(5200, {.frames = 2, .textBytes = 4900, .noiseBytes = 100}, m_later);
        QVERIFY(!watch.diagnose(m_source, m_later));
    }

    void aBoardThatStopsInsideAFrameIsSilent()
    {
        LinkWatch watch = openLink();
        watch.noteTraffic(5000, {.frames = 40}, m_start);
        watch.noteTraffic(5030, {.frames = 40}, m_start);
        QCOMPARE(watch.diagnose(m_source, m_later).value().kind, Diagnosis::Kind::NoBytes);
    }

    void forgetsGarbageFromBeforeAChangeOfRate()
    {
        LinkWatch watch = openLink();
        watch.noteTraffic(9000, {.noiseBytes = 9000}, m_start);
        watch.restart(m_start);
        watch.noteTraffic(9100, {.textBytes = 100, .noiseBytes = 9000}, m_later);
        QCOMPARE(watch.diagnose(m_source, m_later).value().kind, Diagnosis::Kind::OnlyText);
    }

    void tellsUnpluggedFromNeverThere()
    {
        LinkWatch neverThere;
        neverThere.noteLink({Link::State::Missing}, m_start);
        QCOMPARE(neverThere.diagnose(m_source, m_start).value().kind, Diagnosis::Kind::Missing);

        LinkWatch unplugged = openLink();
        unplugged.noteTraffic(100, {.frames = 1}, m_start);
        unplugged.noteLink({Link::State::Missing}, m_start);
        QCOMPARE(unplugged.diagnose(m_source, m_start).value().kind, Diagnosis::Kind::Unplugged);
        QVERIFY(!unplugged.conclude(m_source));
    }
};

CYCLESIGHT_SUITE(LinkWatchTest);

} // namespace cyclesight::test

#include "link_watch_test.moc"
