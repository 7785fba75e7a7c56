#include "report/report_page.h"

#include "charts/model/chart_text.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/flame_plot.h"
#include "writers/output/output_file.h"

#include <QFile>
#include <kainjow/mustache.hpp>

namespace cyclesight::report {
namespace {

using Fields = kainjow::mustache::object;
using Items = kainjow::mustache::list;

/// As in style.css. A chart is drawn at the size that it has on a wide screen, and scales from there.
constexpr int pageWidth = 960;
constexpr int pictureSpacing = 12;

Html rendered(const QString &name, const Fields &fields)
{
    QFile file(":/report/" + name);
    file.open(QIODevice::ReadOnly);
    kainjow::mustache::mustache pattern(file.readAll().toStdString());
    if (!file.isOpen() || !pattern.is_valid()) {
        qFatal("The report's template %s is missing or broken: %s", qPrintable(name), pattern.error_message().c_str());
    }
    return {pattern.render(fields)};
}

/// An empty text is false, so that a template can leave out its element.
kainjow::mustache::data field(const QString &text)
{
    return text.isEmpty() ? kainjow::mustache::data(false) : printable(text).toStdString();
}

std::string classOf(Tone tone)
{
    return std::array{"plain", "dim", "good", "caution", "trouble"}.at(static_cast<std::size_t>(tone));
}

std::string classOf(Column::Kind kind)
{
    return std::array{"name", "figure", "words"}.at(static_cast<std::size_t>(kind));
}

kainjow::mustache::data colourField(CounterId counter)
{
    return field(counter == noCounter ? QString() : lightTheme().counterColour(counter).name());
}

Html styleSheet()
{
    const Theme &theme = lightTheme();
    return rendered("style.css", {{"fonts", field('"' + fontFamilies().join("\", \"") + '"')},
                                  {"background", field(theme.background.name())},
                                  {"panel", field(theme.panel.name())},
                                  {"border", field(theme.border.name())},
                                  {"grid", field(theme.grid.name())},
                                  {"text", field(theme.text.name())},
                                  {"dim", field(theme.dimText.name())},
                                  {"accent", field(theme.accent.name())},
                                  {"good", field(theme.good.name())},
                                  {"caution", field(theme.caution.name())},
                                  {"trouble", field(theme.trouble.name())}});
}

Html drawn(const std::vector<Picture> &pictures)
{
    const int room = pageWidth - pictureSpacing * (static_cast<int>(pictures.size()) - 1);
    Items items;
    for (const Picture &picture : pictures) {
        const int width = room * picture.twelfths / 12;
        const QByteArray document = chartSvg(picture.chart, lightTheme(), {width, picture.height});
        items.emplace_back(Fields{{"svg", document.mid(document.indexOf("<svg")).toStdString()},
                                  {"title", field(picture.chart.title)},
                                  {"width", std::to_string(width)}});
    }
    return rendered("pictures.html", {{"pictures", items}});
}

} // namespace

Html cards(const std::vector<Card> &cards)
{
    Items items;
    for (const Card &card : cards) {
        items.emplace_back(Fields{{"label", field(card.label)},
                                  {"figure", field(card.figure)},
                                  {"detail", field(card.detail)},
                                  {"colour", colourField(card.counter)},
                                  {"tone", classOf(card.tone)}});
    }
    return rendered("cards.html", {{"cards", items}});
}

Html notes(const std::vector<Note> &notes)
{
    Items items;
    for (const Note &note : notes) {
        items.emplace_back(Fields{{"tag", field(note.tag)},
                                  {"title", field(note.title)},
                                  {"detail", field(note.detail)},
                                  {"tone", classOf(note.tone)}});
    }
    return rendered("notes.html", {{"notes", items}});
}

Html paragraph(const QString &text, Tone tone)
{
    return rendered("paragraph.html", {{"text", field(text)}, {"tone", classOf(tone)}});
}

Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows)
{
    Items headings;
    for (const Column &column : columns) {
        headings.emplace_back(Fields{{"text", field(column.heading)}, {"kind", classOf(column.kind)}});
    }
    Items lines;
    for (const std::vector<Cell> &row : rows) {
        Items cells;
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Cell &cell = row[index];
            const QString bar = cell.bar ? QString::number(std::clamp(*cell.bar, 0.0, 1.0) * 100, 'f', 1) : QString();
            cells.emplace_back(Fields{{"text", field(cell.text)},
                                      {"kind", classOf(columns.at(index).kind)},
                                      {"tone", classOf(cell.tone)},
                                      {"colour", colourField(cell.counter)},
                                      {"bar", field(bar)}});
        }
        lines.emplace_back(Fields{{"cells", cells}});
    }
    return rendered("table.html", {{"columns", headings}, {"rows", lines}});
}

Pictures pictures(std::vector<Picture> row)
{
    return {std::move(row)};
}

std::vector<Block> picturesInPairs(std::vector<ChartDescription> charts, int height)
{
    std::vector<Block> rows;
    for (std::size_t index = 0; index < charts.size(); index += 2) {
        rows.emplace_back(index + 1 < charts.size() ? pictures({{std::move(charts[index]), 6, height},
                                                                {std::move(charts[index + 1]), 6, height}})
                                                    : pictures({{std::move(charts[index]), 12, height}}));
    }
    return rows;
}

Pictures flamePicture(ChartDescription flame)
{
    constexpr int heading = 24;
    constexpr int tallest = 1200;
    const auto &frames = std::get<FlameChart>(flame.content);
    const int height = std::min(flameHeight(frames, frames.levels() > 8 ? 22 : 40) + heading, tallest);
    return pictures({{std::move(flame), 12, height}});
}

QByteArray page(const Document &document)
{
    Items factItems;
    for (const QString &fact : document.facts) {
        factItems.emplace_back(Fields{{"text", field(fact)}});
    }
    Items sectionItems;
    for (const Section &section : document.sections) {
        std::string body;
        for (const Block &block : section.blocks) {
            const auto *pictures = std::get_if<Pictures>(&block);
            body += pictures != nullptr ? drawn(pictures->row).markup : std::get<Html>(block).markup;
        }
        if (!body.empty()) {
            sectionItems.emplace_back(
                Fields{{"anchor", field(section.anchor)}, {"heading", field(section.heading)}, {"body", body}});
        }
    }
    const Html html = rendered("page.html", {{"language", field(Wording::tr("en", "the language's code"))},
                                             {"product", field(Wording::tr("Cyclesight report"))},
                                             {"title", field(document.title)},
                                             {"style", styleSheet().markup},
                                             {"facts", factItems},
                                             {"sections", sectionItems}});
    return QByteArray::fromStdString(html.markup);
}

void savePage(const Document &document, const QString &file)
{
    writeOutputFile(file.toStdU16String(), page(document).toStdString());
}

} // namespace cyclesight::report
