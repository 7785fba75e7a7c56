#include "charts/painting/labels.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/chart_scene.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "sample_charts.h"
#include "support/suite.h"

#include <QSvgRenderer>
#include <QTemporaryDir>
#include <QXmlStreamReader>

#include <future>
#include <thread>

using namespace cyclesight;
using namespace cyclesight::test;

namespace {

/// Empty if the document is not well-formed.
QStringList textsOf(const QByteArray &svg, QStringView element = u"text")
{
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == element) {
            texts.append(reader.readElementText());
        }
    }
    return reader.hasError() ? QStringList() : texts;
}

int pixelsOf(const QImage &image, const QColor &colour, const QRect &box)
{
    int count = 0;
    for (int y = box.top(); y <= box.bottom(); ++y) {
        for (int x = box.left(); x <= box.right(); ++x) {
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
    }
    return count;
}

} // namespace

class ChartExportTest : public QObject {
    Q_OBJECT

private slots:
    void namesStayText_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("shown");
        for (const QString name :
             {"Queue<int>::push & \"x\"", "电机/速度环", "мотор", "<b>%1 &amp;</g>", "font-family=\"x\""}) {
            QTest::newRow(qPrintable(name)) << name << name;
        }
        QTest::newRow("control characters") << "a\x01z\nb"
                                            << "a\uFFFDz b";
    }

    void namesStayText()
    {
        QFETCH(QString, name);
        QFETCH(QString, shown);
        for (const ChartDescription &chart : sampleCharts({name, "plain"})) {
            const QStringList texts = textsOf(chartSvg(chart, lightTheme(), defaultChartSize));
            // Each font that a name needs gets an element of its own.
            QVERIFY2(texts.join("").contains(shown), qPrintable(chart.title + ": " + texts.join('|')));
        }
        const ChartDescription titled{.title = name, .caption = name};
        const QByteArray svg = chartSvg(titled, lightTheme(), defaultChartSize);
        QCOMPARE(textsOf(svg, u"title") + textsOf(svg, u"desc"), QStringList(2, shown));
    }

    void shortenedNamesStayDistinct()
    {
        const QString pattern = "drivers::motor::Controller<%1>::update_position_from_the_encoder";
        const QStringList names{pattern.arg("left"), pattern.arg("right"), pattern.arg("rear_1"),
                                pattern.arg("rear_2")};
        for (const double width : {70, 120, 200}) {
            QStringList fitted = fittedNames(names, labelFont(), width);
            QCOMPARE(fitted.removeDuplicates(), 0);
            for (const QString &name : fitted) {
                QVERIFY(textWidth(labelFont(), name) <= width);
            }
        }
    }

    void rowsOfOneNameAllShow()
    {
        QCOMPARE(textsOf(chartSvg(sampleBars({"same", "same"}), lightTheme(), {600, 300})).count("same"), 2);
    }

    void countsTheRowsThatDoNotFit()
    {
        const QStringList texts = textsOf(chartSvg(sampleBars(QStringList(1000, "row")), lightTheme(), {600, 300}));
        QVERIFY(texts.count("row") > 5);
        QVERIFY(texts.contains(QString("+%1 more").arg(1000 - texts.count("row"))));
    }

    void axesAreLabelled()
    {
        const QStringList texts = textsOf(chartSvg(sampleHistory({"a"}), lightTheme(), {800, 400}));
        QVERIFY2(texts.contains("100 µs") && texts.contains("0:04"), qPrintable(texts.join('|')));
    }

    void everyChartShowsEachCounterInItsColour()
    {
        for (const Theme &theme : {lightTheme(), darkTheme()}) {
            for (const ChartDescription &chart : sampleCharts({"a"})) {
                const QImage image = chartImage(chart, theme, {500, 300}, 2);
                QCOMPARE(image.size(), QSize(1000, 600));
                QCOMPARE(image.pixelColor(0, 0), theme.panel);
                // To the right of the legend's swatch.
                QVERIFY2(pixelsOf(image, theme.counterColour(CounterId{0}), {80, 70, 920, 530}) > 100,
                         qPrintable(chart.title));
            }
        }
    }

    void aSpikeShowsAtAnySize()
    {
        for (const int width : {240, 700, 3000}) {
            const QImage image = chartImage(sampleHistory({"a"}), lightTheme(), {width, 400});
            QVERIFY(pixelsOf(image, lightTheme().counterColour(CounterId{0}), {width / 3, 60, width / 3, 100}) >= 9);
        }
    }

    void aLineKeepsItsPlaceAtAnyScale()
    {
        const auto heightOfLine = [](double scale) {
            const QImage image = chartImage(sampleHistory({"a"}), lightTheme(), {800, 400}, scale);
            int bluest = 0;
            const auto blueness = [&](int y) {
                const QRgb pixel = image.pixel(image.width() * 3 / 4, y);
                return qBlue(pixel) - qRed(pixel);
            };
            for (int y = 0; y < image.height(); ++y) {
                bluest = blueness(y) > blueness(bluest) ? y : bluest;
            }
            return bluest / scale;
        };
        QVERIFY(heightOfLine(1) > 300);
        for (const double scale : {0.5, 1.25, 2.0}) {
            QVERIFY(std::abs(heightOfLine(scale) - heightOfLine(1)) <= 2);
        }
    }

    void noLineCrossesAGap()
    {
        ChartDescription chart = sampleHistory({"a"});
        auto &points = std::get<TimeChart>(chart.content).series[0].points;
        points.erase(points.begin() + 100, points.begin() + 400);
        const auto inkInTheMiddle = [&chart] {
            return pixelsOf(chartImage(chart, lightTheme(), {600, 300}, 2), lightTheme().counterColour(CounterId{0}),
                            {500, 120, 200, 480});
        };
        QVERIFY(inkInTheMiddle() >= 200);
        points[100].afterGap = true;
        QCOMPARE(inkInTheMiddle(), 0);
    }

    /// The raster path fills pixels itself, so it is checked against Qt's rendering of the vector path.
    void pictureAndDrawingAgree()
    {
        ChartDescription chart = sampleHistory({"a", "b"});
        for (TimeChart::Series &series : std::get<TimeChart>(chart.content).series) {
            for (TimeChart::Point &point : series.points) {
                point.value += 8e-6 * std::sin(point.at.count() * 3);
                point.min = point.value - 2e-6;
                point.max = point.value + 2e-6;
            }
        }
        const QImage picture = chartImage(chart, lightTheme(), {800, 400});
        QImage drawing(picture.size(), QImage::Format_RGB32);
        QPainter painter(&drawing);
        QSvgRenderer(chartSvg(chart, lightTheme(), {800, 400})).render(&painter);
        int worst = 0;
        for (int y = 80; y < 360; ++y) {
            for (int x = 80; x < 760; ++x) {
                worst = std::max(worst, std::abs(qGray(picture.pixel(x, y)) - qGray(drawing.pixel(x, y))));
            }
        }
        QVERIFY2(worst < 64, qPrintable(QString::number(worst)));
    }

    void oddValuesLeaveASoundDrawing()
    {
        constexpr double infinity = std::numeric_limits<double>::infinity();
        for (const double value : {0.0, -5.0, 1e300, 1e-300, infinity, std::nan("")}) {
            for (const bool logScale : {false, true}) {
                const TimeChart chart{.quantity = Quantity::Number,
                                      .range = {Seconds(1), Seconds(logScale ? 1 : 2)},
                                      .series = {{{noCounter, "odd"}, {{Seconds(1), value, value, value}}}},
                                      .logScale = logScale};
                const QByteArray svg = chartSvg({.content = chart}, darkTheme(), smallestChartSize);
                QVERIFY(textsOf(svg).contains("odd") && !svg.contains("nan") && !svg.contains("inf"));
                QCOMPARE(chartImage({.content = chart}, darkTheme(), smallestChartSize).size(), smallestChartSize);
            }
        }
    }

    void anEmptyChartSaysWhatWouldFillIt()
    {
        QVERIFY(textsOf(chartSvg({.placeholder = "Connect a board."}, lightTheme(), {400, 200}))
                    .contains("Connect a board."));
    }

    void savesAtTheChosenSize()
    {
        const QTemporaryDir folder;
        saveChart(samplePie({"a"}), lightTheme(), {640, 333}, folder.filePath("pie.PNG"));
        QCOMPARE(QImage(folder.filePath("pie.PNG")).size(), QSize(640, 333));
        saveChart(samplePie({"a"}), lightTheme(), {640, 333}, folder.filePath("pie.svg"));
        QCOMPARE(QSvgRenderer(folder.filePath("pie.svg")).defaultSize(), QSize(640, 333));
    }

    void aWorkerThreadGetsTheSamePictures()
    {
        const ChartDescription chart = sampleHistory({"a", "b"});
        const auto draw = [&chart] {
            return std::pair(chartImage(chart, darkTheme(), {600, 300}), chartSvg(chart, darkTheme(), {600, 300}));
        };
        auto drawn = std::async(std::launch::async, draw);
        QVERIFY(QTest::qWaitFor([&] { return drawn.wait_for(Seconds()) == std::future_status::ready; }, 120000));
        QVERIFY(drawn.get() == draw());
    }

    /// The GUI thread does not run its event loop here, as when a window closes and waits for its jobs.
    void aCancelledWorkerDoesNotWaitForTheGuiThread()
    {
        const QTemporaryDir folder;
        bool cancelled = false;
        std::jthread worker([&](std::stop_token stop) {
            const CancellationScope scope(std::move(stop));
            try {
                saveChart(samplePie({"a"}), lightTheme(), defaultChartSize, folder.filePath("pie.svg"));
            } catch (const Cancelled &) {
                cancelled = true;
            }
        });
        // It passes at any timing. The pause makes it likely that the worker has already handed over its drawing.
        QTest::qSleep(200);
        worker.request_stop();
        worker.join();
        QCoreApplication::processEvents();
        QVERIFY(cancelled && QDir(folder.path()).isEmpty());
    }

    void aLargePictureHasNoSeamsBetweenItsStrips()
    {
        constexpr QSize size(4000, 1200);
        ChartDescription chart = sampleHistory({"a", "b"});
        for (TimeChart::Point &point : std::get<TimeChart>(chart.content).series[0].points) {
            point.value = 50e-6 + 45e-6 * std::sin(point.at.count());
            point.min = point.value - 4e-6;
            point.max = point.value + 4e-6;
        }
        QImage whole(size, QImage::Format_RGB32);
        QPainter painter(&whole);
        ChartScene scene;
        scene.show(chart, lightTheme(), size);
        scene.paint(painter);
        const QImage inStrips = chartImage(chart, lightTheme(), size);
        int worst = 0;
        for (int y = 0; y < size.height(); ++y) {
            for (int x = 0; x < size.width(); ++x) {
                worst = std::max(worst, std::abs(qGray(whole.pixel(x, y)) - qGray(inStrips.pixel(x, y))));
            }
        }
        QVERIFY2(worst <= 4, qPrintable(QString::number(worst)));
    }

    void aLegendCountsTheNamesThatDoNotFit()
    {
        const QStringList texts = textsOf(chartSvg(sampleHistogram(QStringList(300, "n")), lightTheme(), {600, 300}));
        QVERIFY(texts.count("n") > 5);
        QVERIFY(texts.contains(QString("+%1").arg(300 - texts.count("n"))));
    }

    void refusesWhatItCannotWrite()
    {
        const QTemporaryDir folder;
        const auto save = [&](QSize size, const QString &name) {
            saveChart(samplePie({"a"}), lightTheme(), size, folder.filePath(name));
        };
        QVERIFY_THROWS_EXCEPTION(InputError, save(defaultChartSize, "pie.bmp"));
        QVERIFY_THROWS_EXCEPTION(InputError, save(defaultChartSize, "missing/pie.png"));
        QVERIFY_THROWS_EXCEPTION(InputError, save({100000, 600}, "pie.png"));
        QVERIFY_THROWS_EXCEPTION(InputError, save({600, 0}, "pie.png"));
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

CYCLESIGHT_SUITE(ChartExportTest);
#include "chart_export_test.moc"
