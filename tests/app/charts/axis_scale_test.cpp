#include "charts/model/axis_scale.h"
#include "support/suite.h"

#include <random>

using namespace cyclesight;

namespace {

QString labelsOf(const std::vector<Tick> &ticks)
{
    QStringList labels;
    for (const Tick &tick : ticks) {
        labels.append(tick.label);
    }
    return labels.join('|');
}

QString axisLabels(Quantity quantity, ValueRange values, bool logarithmic = false)
{
    return labelsOf(valueTicks(quantity, roundScale(quantity, values, logarithmic, 6), 6));
}

bool risesWithDistinctLabels(const std::vector<Tick> &ticks)
{
    const auto clash = [](const Tick &one, const Tick &next) {
        return one.position >= next.position || one.label == next.label;
    };
    return !ticks.empty() && std::ranges::adjacent_find(ticks, clash) == ticks.end();
}

} // namespace

class AxisScaleTest : public QObject {
    Q_OBJECT

private slots:
    void labelsRoundValuesWithTheirUnits()
    {
        QCOMPARE(axisLabels(Quantity::Duration, {0, 410e-6}), "0|100 µs|200 µs|300 µs|400 µs");
        QCOMPARE(axisLabels(Quantity::Duration, {0, 1.9e-3}), "0|0.5 ms|1.0 ms|1.5 ms|2.0 ms");
        QCOMPARE(axisLabels(Quantity::Duration, {0.9e-6, 9e-3}, true), "1 µs|10 µs|100 µs|1 ms|10 ms");
        QCOMPARE(axisLabels(Quantity::CycleCount, {0, 68880}), "0|20k cy|40k cy|60k cy|80k cy");
        QCOMPARE(axisLabels(Quantity::Bytes, {0, 4000}), "0|1 KiB|2 KiB|3 KiB|4 KiB");
        QCOMPARE(axisLabels(Quantity::Number, {-1500, 2500}), "-2,000|-1,000|0|1,000|2,000|3,000");
    }

    void labelsMomentsOfAnySession()
    {
        QCOMPARE(labelsOf(timeTicks({Seconds(-5), Seconds(25)}, 300)), "0:00|0:10|0:20");
        QCOMPARE(labelsOf(timeTicks({Seconds(0), Seconds(43200)}, 400)), "0:00|6:00:00|12:00:00");
        QCOMPARE(labelsOf(timeTicks({Seconds(36000.0000005), Seconds(36000.0000025)}, 500)),
                 "10:00:00.000001|10:00:00.000002");
    }

    void anyScaleHoldsItsValues()
    {
        std::mt19937 random(7);
        std::uniform_real_distribution<double> power(-9, 4);
        for (int round = 0; round < 3000; ++round) {
            const double low = std::pow(10, power(random));
            const double high = low * (round % 3 == 0 ? 1 : 1 + std::pow(10, power(random) + 3));
            const int maxTicks = 3 + round % 9;
            const AxisScale scale = roundScale(Quantity::Duration, {low, high}, round % 2 == 0, maxTicks);
            QVERIFY(scale.position(low) >= 0 && scale.position(high) <= 1);
            const std::vector<Tick> ticks = valueTicks(Quantity::Duration, scale, maxTicks);
            QVERIFY2(risesWithDistinctLabels(ticks), qPrintable(labelsOf(ticks)));
            QVERIFY(std::ssize(ticks) <= maxTicks);
        }
    }

    void aNarrowHistogramHasTwoLabels()
    {
        QCOMPARE(labelsOf(valueTicks(Quantity::Duration, {247e-6, 292e-6}, 3)), "260 µs|280 µs");
    }

    void ignoresTheLocale()
    {
        QLocale::setDefault(QLocale::German);
        const QString labels = axisLabels(Quantity::Number, {0, 1900}) + axisLabels(Quantity::Number, {0, 0.9});
        QLocale::setDefault(QLocale::c());
        QCOMPARE(labels, "0|500|1,000|1,500|2,0000|0.2|0.4|0.6|0.8|1.0");
    }

    void tellsTheEndsOfANarrowBinApart()
    {
        QCOMPARE(intervalText(Quantity::Duration, {410.2e-6, 410.5e-6}), "410.2 – 410.5 µs");
    }
};

CYCLESIGHT_SUITE(AxisScaleTest);
#include "axis_scale_test.moc"
