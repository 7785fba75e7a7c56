#include "charts/plots/figure_painting.h"

#include <QGlyphRun>
#include <QRawFont>

namespace cyclesight {
namespace {

struct FigureLayout {
    QGlyphRun glyphs;
    double width = 0;
};

std::optional<FigureLayout> layOutFigure(const QFont &font, const QString &text)
{
    const QRawFont face = QRawFont::fromFont(font);
    const QList<quint32> glyphs = face.glyphIndexesForString(text);
    if (glyphs.size() != text.size() || glyphs.contains(0U)) {
        return std::nullopt;
    }
    const double digitWidth = face.advancesForGlyphIndexes(face.glyphIndexesForString("0")).value(0).x();
    const QList<QPointF> advances = face.advancesForGlyphIndexes(glyphs);
    FigureLayout layout;
    QList<QPointF> positions;
    for (qsizetype index = 0; index < text.size(); ++index) {
        const double room = text[index].isDigit() ? digitWidth : advances[index].x();
        positions.append(QPointF(layout.width + (room - advances[index].x()) / 2, 0));
        layout.width += room;
    }
    layout.glyphs.setRawFont(face);
    layout.glyphs.setGlyphIndexes(glyphs);
    layout.glyphs.setPositions(positions);
    return layout;
}

} // namespace

void drawFigure(QPainter &painter, const QRectF &cell, const QString &text)
{
    const QFontMetricsF metrics(painter.font());
    const double baseline = std::round(cell.center().y() + (metrics.ascent() - metrics.descent()) / 2);
    if (const auto layout = layOutFigure(painter.font(), text)) {
        painter.drawGlyphRun(QPointF(cell.right() - layout->width, baseline), layout->glyphs);
    } else {
        painter.drawText(QPointF(cell.right() - metrics.horizontalAdvance(text), baseline), text);
    }
}

double figureWidth(const QFont &font, const QString &text)
{
    const auto layout = layOutFigure(font, text);
    return layout ? layout->width : QFontMetricsF(font).horizontalAdvance(text);
}

} // namespace cyclesight
