#include "charts/plots/chart_export.h"

#include "charts/model/chart_text.h"
#include "charts/plots/chart_scene.h"
#include "model/input_error.h"
#include "writers/output/output_file.h"

#include <QBuffer>
#include <QRegularExpression>
#include <QSvgGenerator>

namespace cyclesight {
namespace {

struct ChartExport {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::ChartExport)
};

void paintChart(QPaintDevice &device, const ChartDescription &chart, const Theme &theme, QSize size, double scale)
{
    ChartScene scene;
    scene.show(chart, theme, size);
    QPainter painter(&device);
    painter.scale(scale, scale);
    scene.paint(painter);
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
    image.fill(theme.panel);
    paintChart(image, chart, theme, size, scale);
    return image;
}

QByteArray chartSvg(const ChartDescription &chart, const Theme &theme, QSize size)
{
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setSize(size);
    generator.setViewBox(QRect(QPoint(), size));
    paintChart(generator, chart, theme, size, 1);
    return withTitle(tidiedSvg(QString::fromUtf8(buffer.data()), size), chart).toUtf8();
}

void saveChart(const ChartDescription &chart, const Theme &theme, QSize size, const QString &file)
{
    if (size != size.expandedTo(smallestChartSize).boundedTo(largestChartSize)) {
        throw InputError(ChartExport::tr("A chart can be from %1×%2 to %3×%4 pixels, not %5×%6.")
                             .arg(smallestChartSize.width())
                             .arg(smallestChartSize.height())
                             .arg(largestChartSize.width())
                             .arg(largestChartSize.height())
                             .arg(size.width())
                             .arg(size.height())
                             .toStdString());
    }
    if (file.endsWith(".svg", Qt::CaseInsensitive)) {
        writeOutputFile(file.toStdU16String(), chartSvg(chart, theme, size).toStdString());
    } else if (file.endsWith(".png", Qt::CaseInsensitive)) {
        writeOutputFile(file.toStdU16String(), chartPng(chart, theme, size).toStdString());
    } else {
        throw InputError(ChartExport::tr("%1: a chart's file must end in .png or .svg.").arg(file).toStdString());
    }
}

} // namespace cyclesight
