#include "charts/plots/chart_export.h"

#include "charts/painting/labels.h"
#include "charts/plots/chart_scene.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "writers/output/output_file.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QObject>
#include <QRegion>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <QThread>

#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>

namespace cyclesight {
namespace {

/// So many pixels are painted in one call on the GUI thread. A larger picture is painted in strips.
constexpr int maxPixelsPerStrip = 2'000'000;

/// Runs `work` on the GUI thread and waits for it. It throws Cancelled, also while the GUI thread is blocked, unless
/// `work` has begun. So a GUI thread that stops a job and then waits for it does not deadlock.
void runOnGuiThread(const std::function<void()> &work)
{
    throwIfCancelled();
    if (QThread::currentThread() == QCoreApplication::instance()->thread()) {
        work();
        return;
    }
    struct Call {
        std::mutex mutex; ///< Held while `work` runs, so that the caller cannot leave meanwhile.
        std::condition_variable finished;
        const std::function<void()> *pending = nullptr; ///< Null once it has run, or the caller has left.
        std::exception_ptr error;
    };
    const auto call = std::make_shared<Call>();
    call->pending = &work;
    QMetaObject::invokeMethod(
        QCoreApplication::instance(),
        [call] {
            const std::lock_guard lock(call->mutex);
            try {
                if (call->pending != nullptr) {
                    (*call->pending)();
                }
            } catch (...) {
                call->error = std::current_exception();
            }
            call->pending = nullptr;
            call->finished.notify_one();
        },
        Qt::QueuedConnection);

    constexpr std::chrono::milliseconds cancellationCheckPeriod(20);
    std::unique_lock lock(call->mutex);
    try {
        while (!call->finished.wait_for(lock, cancellationCheckPeriod, [&] { return call->pending == nullptr; })) {
            throwIfCancelled();
        }
    } catch (const Cancelled &) {
        call->pending = nullptr;
        throw;
    }
    if (call->error) {
        std::rethrow_exception(call->error);
    }
}

/// Qt Charts lives in a QGraphicsScene, which only the GUI thread may use.
void paintChart(QPaintDevice &device, const ChartDescription &chart, const Theme &theme, QSize size,
                const QTransform &transform = {})
{
    runOnGuiThread([&] {
        ChartScene scene;
        scene.show(chart, theme, size);
        QPainter painter(&device);
        painter.setTransform(transform);
        scene.paint(painter);
    });
}

/// QSvgGenerator writes a group for each change of the painter's state, most of them empty; names one font without
/// fall-back; and gives the size in millimetres. It escapes quotes and brackets in text, so no name can match here.
QString tidiedSvg(QString svg, QSize size)
{
    static const QRegularExpression emptyGroup(R"(<g [^>]*>\s*</g>\s*)");
    static const QRegularExpression family(R"(font-family="[^"]*"\s*)");
    static const QRegularExpression physicalSize(R"(<svg width="[^"]*" height="[^"]*")");
    svg.remove(emptyGroup);
    svg.remove(family);
    svg.replace(physicalSize, QString(R"(<svg width="%1" height="%2" font-family="'%3', sans-serif")")
                                  .arg(size.width())
                                  .arg(size.height())
                                  .arg(fontFamilies().join("', '")));
    return svg;
}

/// QSvgGenerator::setTitle would write it unescaped in Qt 6.4, and a title can be a counter's name.
QString withTitle(QString svg, const ChartDescription &chart)
{
    static const QRegularExpression ownTitle(R"(<(title|desc)>[^<]*</\1>\s*)");
    svg.remove(ownTitle);
    return svg.insert(svg.indexOf("<defs>"),
                      QString("<title>%1</title>\n<desc>%2</desc>\n")
                          .arg(printable(chart.title).toHtmlEscaped(), printable(chart.caption).toHtmlEscaped()));
}

/// Asks the scene on a grid, except in areas that it has named already.
std::vector<ReadoutArea> scanReadouts(const ChartScene &scene, QSize size)
{
    constexpr QSize cell(3, 6);
    std::vector<ReadoutArea> areas;
    QRegion known;
    for (int y = 0; y < size.height(); y += cell.height()) {
        for (int x = 0; x < size.width(); x += cell.width()) {
            QRect box(QPoint(x, y), cell);
            Readout readout = known.contains(box.center()) ? Readout{} : scene.readoutAt(box.center());
            if (readout.isEmpty()) {
                continue;
            }
            if (readout.cursor) {
                box.setBottom(std::max(box.bottom(), qRound(readout.cursor->y2()) + cell.height()));
                known += box;
            } else if (readout.shade.contains(box.center())) {
                box = readout.shade.toAlignedRect();
                known += box;
            }
            ReadoutArea *const left = areas.empty() ? nullptr : &areas.back();
            if (left != nullptr && left->box.topRight() + QPoint(1, 0) == box.topLeft() &&
                left->readout.text() == readout.text()) {
                left->box |= box;
            } else {
                areas.push_back({box, std::move(readout)});
            }
        }
    }
    return areas;
}

QByteArray chartPng(const ChartDescription &chart, const Theme &theme, QSize size)
{
    QBuffer buffer;
    chartImage(chart, theme, size).save(&buffer, "PNG");
    return buffer.data();
}

} // namespace

QImage chartImage(const ChartDescription &chart, const Theme &theme, QSize size, double scale)
{
    QImage image(size * scale, QImage::Format_RGB32);
    if (image.isNull()) {
        throw InputError(QObject::tr("There is not enough memory for a picture of %1×%2 pixels.")
                             .arg(size.width())
                             .arg(size.height())
                             .toStdString());
    }
    image.fill(theme.panel);
    const int stripHeight = std::max(maxPixelsPerStrip / image.width(), 1);
    for (int top = 0; top < image.height(); top += stripHeight) {
        QImage strip(image.scanLine(top), image.width(), std::min(stripHeight, image.height() - top),
                     image.bytesPerLine(), image.format());
        paintChart(strip, chart, theme, size, QTransform::fromTranslate(0, -top).scale(scale, scale));
    }
    return image;
}

QByteArray chartSvg(const ChartDescription &chart, const Theme &theme, QSize size)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    generator.setViewBox(QRect(QPoint(), size));
    paintChart(generator, chart, theme, size);
    return withTitle(tidiedSvg(QString::fromUtf8(buffer.data()), size), chart).toUtf8();
}

std::vector<ReadoutArea> chartReadouts(const ChartDescription &chart, QSize size)
{
    std::vector<ReadoutArea> areas;
    runOnGuiThread([&] {
        ChartScene scene;
        scene.show(chart, lightTheme(), size);
        // Qt Charts lays a chart out when it is painted.
        QImage pixel(1, 1, QImage::Format_RGB32);
        QPainter painter(&pixel);
        scene.paint(painter);
        areas = scanReadouts(scene, size);
    });
    return areas;
}

void saveChart(const ChartDescription &chart, const Theme &theme, QSize size, const QString &file)
{
    if (size != size.expandedTo(smallestChartSize).boundedTo(largestChartSize)) {
        throw InputError(QObject::tr("A chart can be from %1×%2 to %3×%4 pixels, not %5×%6.")
                             .arg(smallestChartSize.width())
                             .arg(smallestChartSize.height())
                             .arg(largestChartSize.width())
                             .arg(largestChartSize.height())
                             .arg(size.width())
                             .arg(size.height())
                             .toStdString());
    }
    const bool isSvg = file.endsWith(".svg", Qt::CaseInsensitive);
    if (!isSvg && !file.endsWith(".png", Qt::CaseInsensitive)) {
        throw InputError(QObject::tr("%1: a chart's file must end in .png or .svg.").arg(file).toStdString());
    }
    const QByteArray content = isSvg ? chartSvg(chart, theme, size) : chartPng(chart, theme, size);
    throwIfCancelled();
    writeOutputFile(file.toStdU16String(), std::string_view(content.constData(), content.size()));
}

} // namespace cyclesight
