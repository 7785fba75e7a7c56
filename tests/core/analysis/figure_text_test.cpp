#include "support/suite.h"
#include "text/comparison_text.h"
#include "text/figure_text.h"

using namespace cyclesight;

class FigureTextTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale::German); }
    void cleanupTestCase() { QLocale::setDefault(QLocale::c()); }

    void unitsScale()
    {
        QCOMPARE(secondsText(Seconds(5.95e-9)), "5.95 ns");
        QCOMPARE(secondsText(Seconds(410e-6)), "410 µs");
        QCOMPARE(secondsText(Seconds(999.7e-6)), "1.00 ms");
        QCOMPARE(secondsText(Seconds(9.996e-3)), "10.0 ms");
        QCOMPARE(secondsText(Seconds(43'200)), "43,200 s");
    }

    void aFigureShowsHowFarToTrustIt()
    {
        const ClockRate rate{168e6, true, true};
        QCOMPARE(durationText({Cycles{68'880}}, rate), "410 µs");
        QCOMPARE(durationText({Cycles{68'880}, true}, rate, TimeUnit::Cycles), "~68,880 cy");
        QCOMPARE(durationText({}, rate), "–");
        QCOMPARE(durationText({Cycles{168}}, {168e6, false, true}, TimeUnit::Cycles), "1.00 µs");
        QCOMPARE(countText({12'004}), "12,004");
    }

    void sharesNeverRoundToNothingOrAll()
    {
        QCOMPARE(shareText({0.41}), "41 %");
        QCOMPARE(shareText({0.032}), "3.2 %");
        QCOMPARE(shareText({0.00001}), "<0.1 %");
        QCOMPARE(changeText({-0.209, true}), "~ −20.9 %");
        QCOMPARE(changeText({-0.0004, true}), "~0 %");
        QCOMPARE(changeText({0.0004}), "0.0 %");
        QCOMPARE(shareText({0.99999}), "99.9 %");
        QCOMPARE(shareText({0.0}), "0 %");
    }

    void momentsCarry()
    {
        QCOMPARE(momentText(Seconds(7.25)), "0:07.250");
        QCOMPARE(momentText(Seconds(59.9996)), "1:00.000");
        QCOMPARE(momentText(Seconds(11'707.25), 0), "3:15:07");
    }
};

CYCLESIGHT_SUITE(FigureTextTest);
#include "figure_text_test.moc"
