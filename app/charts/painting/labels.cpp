#include "charts/painting/labels.h"

#include <QGlyphRun>
#include <QRawFont>

#include <algorithm>
#include <cmath>
#include <optional>

namespace cyclesight {
namespace {

constexpr QChar ellipsis(0x2026);

/// The start of the word in which `name` first differs from the most similar of `others`.
qsizetype startOfDifference(const QString &name, const QStringList &others)
{
    qsizetype shared = 0;
    for (const QString &other : others) {
        if (other != name) {
            const auto firstDifference = std::mismatch(name.begin(), name.end(), other.begin(), other.end()).first;
            shared = std::max<qsizetype>(shared, firstDifference - name.begin());
        }
    }
    constexpr qsizetype maxSharedPrefix = 4;
    qsizetype start = shared;
    while (start > 0 && shared - start < maxSharedPrefix && name[start - 1].isLetterOrNumber()) {
        --start;
    }
    return start > 0 && name[start - 1].isHighSurrogate() ? start - 1 : start;
}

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

QRectF swatchIn(const QRectF &row)
{
    constexpr double side = 9;
    return {std::round(row.left()), std::round(row.center().y() - side / 2), side, side};
}

} // namespace

const QFont &titleFont()
{
    static const QFont font = interfaceFont(13, QFont::DemiBold);
    return font;
}

const QFont &labelFont()
{
    static const QFont font = interfaceFont(12);
    return font;
}

const QFont &strongFont()
{
    static const QFont font = interfaceFont(12, QFont::DemiBold);
    return font;
}

const QFont &smallFont()
{
    static const QFont font = interfaceFont(11);
    return font;
}

QString printable(const QString &text)
{
    QString result = text;
    for (QChar &character : result) {
        if (character.isSpace() && character.category() != QChar::Separator_Space) {
            character = ' ';
        } else if (character.category() == QChar::Other_Control || character.isNonCharacter()) {
            character = QChar::ReplacementCharacter;
        }
    }
    return result;
}

double textWidth(const QFont &font, const QString &text)
{
    return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

QStringList fittedNames(const QStringList &names, const QFont &font, double width)
{
    const QFontMetricsF metrics(font);
    QStringList fitted;
    for (const QString &name : names) {
        const QString whole = printable(name);
        const QString elided = metrics.elidedText(whole, Qt::ElideMiddle, width);
        const qsizetype slash = elided != whole ? whole.lastIndexOf(u'/') : -1;
        const QString withoutModule = slash > 0 && slash + 1 < whole.size() ? ellipsis + whole.mid(slash) : QString();
        fitted.append(withoutModule.isEmpty() || metrics.horizontalAdvance(withoutModule) > width ? elided
                                                                                                  : withoutModule);
    }
    QStringList result = fitted;
    for (qsizetype index = 0; index < names.size(); ++index) {
        QStringList alike;
        for (qsizetype other = 0; other < names.size(); ++other) {
            if (fitted[other] == fitted[index] && names[other] != names[index]) {
                alike.append(names[other]);
            }
        }
        if (!alike.isEmpty()) {
            const QString tail = printable(names[index]).mid(startOfDifference(names[index], alike));
            result[index] = metrics.elidedText(ellipsis + tail, Qt::ElideRight, width);
        }
    }
    return result;
}

void drawLabel(QPainter &painter, const QRectF &box, const QString &text, const QFont &font, const QColor &colour,
               Qt::Alignment alignment)
{
    const QFontMetricsF metrics(font);
    QString shown = printable(text);
    double width = metrics.horizontalAdvance(shown);
    if (width > box.width() + 1) {
        shown = metrics.elidedText(shown, Qt::ElideRight, box.width());
        width = metrics.horizontalAdvance(shown);
    }
    double left = box.left();
    if (alignment.testFlag(Qt::AlignRight)) {
        left = box.right() - width;
    } else if (alignment.testFlag(Qt::AlignHCenter)) {
        left = box.center().x() - width / 2;
    }
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(QPointF(left, std::round(box.center().y() + metrics.capHeight() / 2)), shown);
}

QColor textColourOn(const QColor &fill)
{
    const auto linear = [](double channel) { return std::pow(channel, 2.2); };
    const double luminance =
        0.2126 * linear(fill.redF()) + 0.7152 * linear(fill.greenF()) + 0.0722 * linear(fill.blueF());
    constexpr double equalContrast = 0.21;
    return luminance > equalContrast ? lightTheme().text : lightTheme().panel;
}

void drawSwatch(QPainter &painter, const QRectF &row, const QColor &colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(swatchIn(row), 2, 2);
}

void drawSwatch(QPainter &painter, const QRectF &row, const Theme &theme, CounterId counter)
{
    if (!isOutline(counter)) {
        drawSwatch(painter, row, theme.counterColour(counter));
        return;
    }
    painter.setPen(QPen(theme.counterColour(counter), 1.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(swatchIn(row).adjusted(0.75, 0.75, -0.75, -0.75), 1.5, 1.5);
}

void drawSelectedRow(QPainter &painter, const QRectF &row, const Theme &theme)
{
    const QColor shade = translucent(theme.accent, theme.dark ? 0.15 : 0.1);
    painter.setPen(Qt::NoPen);
    painter.setBrush(shade);
    painter.drawRoundedRect(row.adjusted(-5, 0, 5, 0), 4, 4);
}

void drawSelection(QPainter &painter, const QRectF &box, const Theme &theme)
{
    if (box.isEmpty()) {
        return;
    }
    const QColor shade = translucent(theme.accent, 0.13);
    const QRectF crisp = box.toRect();
    painter.fillRect(crisp, shade);
    painter.fillRect(QRectF(crisp.left(), crisp.top(), 1, crisp.height()), theme.accent);
    painter.fillRect(QRectF(crisp.right() - 1, crisp.top(), 1, crisp.height()), theme.accent);
}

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
