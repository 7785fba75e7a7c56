#include "charts/model/theme.h"
#include "charts/painting/labels.h"
#include "support/suite.h"

using namespace cyclesight;

namespace {

using Triple = std::array<double, 3>;
using Matrix = std::array<Triple, 3>;

Triple transformed(const Matrix &matrix, const Triple &values)
{
    Triple result{};
    for (std::size_t row = 0; row < 3; ++row) {
        result[row] = matrix[row][0] * values[0] + matrix[row][1] * values[1] + matrix[row][2] * values[2];
    }
    return result;
}

Triple linearLight(const QColor &colour)
{
    const auto linear = [](double value) {
        return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
    };
    return {linear(colour.redF()), linear(colour.greenF()), linear(colour.blueF())};
}

/// In Oklab, where about 0.02 is just noticeable.
double distanceSeen(const QColor &first, const QColor &second, const Matrix &eye)
{
    const auto oklab = [&eye](const QColor &colour) {
        constexpr Matrix toCones{
            {{0.41222, 0.53633, 0.05145}, {0.21190, 0.68070, 0.10740}, {0.08830, 0.28172, 0.62998}}};
        constexpr Matrix toLab{
            {{0.21045, 0.79362, -0.00407}, {1.97800, -2.42859, 0.45059}, {0.02590, 0.78277, -0.80868}}};
        Triple seen = transformed(eye, linearLight(colour));
        for (double &channel : seen) {
            channel = std::max(channel, 0.0);
        }
        const Triple cones = transformed(toCones, seen);
        return transformed(toLab, {std::cbrt(cones[0]), std::cbrt(cones[1]), std::cbrt(cones[2])});
    };
    const Triple one = oklab(first);
    const Triple other = oklab(second);
    return std::hypot(one[0] - other[0], one[1] - other[1], one[2] - other[2]);
}

double contrast(const QColor &first, const QColor &second)
{
    const auto luminance = [](const QColor &colour) {
        const Triple light = linearLight(colour);
        return 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2] + 0.05;
    };
    return std::max(luminance(first) / luminance(second), luminance(second) / luminance(first));
}

constexpr Matrix fullColourVision{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
// The simulations of Machado, Oliveira and Fernandes (2009), at full severity.
constexpr Matrix protanopia{{{0.1523, 1.0526, -0.2049}, {0.1145, 0.7863, 0.0992}, {-0.0039, -0.0481, 1.0520}}};
constexpr Matrix deuteranopia{{{0.3673, 0.8606, -0.2280}, {0.2801, 0.6725, 0.0474}, {-0.0118, 0.0429, 0.9689}}};
constexpr Matrix tritanopia{{{1.2555, -0.0767, -0.1788}, {-0.0784, 0.9308, 0.1476}, {0.0047, 0.6914, 0.3039}}};

} // namespace

class ThemeTest : public QObject {
    Q_OBJECT

private slots:
    void twelveCountersStayApartForColourBlindEyes()
    {
        for (const Theme &theme : {lightTheme(), darkTheme()}) {
            for (const Matrix &eye : {fullColourVision, protanopia, deuteranopia, tritanopia}) {
                for (std::uint32_t first = 0; first < 12; ++first) {
                    for (std::uint32_t second = 0; second < first; ++second) {
                        const double distance = distanceSeen(theme.counterColour(CounterId{first}),
                                                             theme.counterColour(CounterId{second}), eye);
                        QVERIFY2(distance > 0.06,
                                 qPrintable(QString("%1, %2: %3").arg(first).arg(second).arg(distance)));
                    }
                }
            }
        }
    }

    void manyCountersDifferAndNoneIsRed()
    {
        for (const Theme &theme : {lightTheme(), darkTheme()}) {
            QSet<QRgb> colours;
            for (std::uint32_t counter = 0; counter < 36; ++counter) {
                const QColor colour = theme.counterColour(CounterId{counter});
                colours.insert(colour.rgb());
                QVERIFY2(colour.hue() > 20 && colour.hue() < 330, qPrintable(colour.name()));
            }
            QCOMPARE(colours.size(), 36);
        }
    }

    void textIsReadableOnEverySurface()
    {
        for (const Theme &theme : {lightTheme(), darkTheme()}) {
            for (const QColor &ink :
                 {theme.text, theme.dimText, theme.accent, theme.trouble, theme.caution, theme.good}) {
                for (const QColor &surface : {theme.background, theme.panel, theme.raised}) {
                    QVERIFY2(contrast(ink, surface) >= 4.5, qPrintable(ink.name() + " on " + surface.name()));
                }
            }
        }
    }

    void paletteLeadsBackToItsTheme()
    {
        QVERIFY(themeOf(darkTheme().palette()).dark);
        QVERIFY(!themeOf(lightTheme().palette()).dark);
        QPalette ofDisabledWidget = lightTheme().palette();
        ofDisabledWidget.setCurrentColorGroup(QPalette::Disabled);
        QVERIFY(!themeOf(ofDisabledWidget).dark);
    }

    void digitsHaveOneWidth()
    {
        QCOMPARE(figureWidth(interfaceFont(), "1,111 µs"), figureWidth(interfaceFont(), "4,080 µs"));
    }
};

CYCLESIGHT_SUITE(ThemeTest);
#include "theme_test.moc"
