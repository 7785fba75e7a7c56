#include "report/report_page.h"

#include "charts/painting/labels.h"
#include "charts/plots/chart_export.h"
#include "charts/plots/flame_plot.h"
#include "model/cancellation.h"
#include "writers/output/output_file.h"

#include <QFile>
#include <QObject>

#include <array>
#include <cmath>
#include <kainjow/mustache.hpp>

namespace cyclesight::report {
namespace {

using Fields = kainjow::mustache::object;
using Items = kainjow::mustache::list;

/// As in style.css. A chart is drawn at the size that it has on a wide screen, and scales from there.
constexpr int pageWidth = 960;
constexpr int pictureSpacing = 12;

kainjow::mustache::mustache loadTemplate(const QString &name)
{
    QFile file(":/report/" + name);
    file.open(QIODevice::ReadOnly);
    kainjow::mustache::mustache pattern(file.readAll().toStdString());
    if (!file.isOpen() || !pattern.is_valid()) {
        qFatal("The report's template %s is missing or broken: %s", qPrintable(name), pattern.error_message().c_str());
    }
    return pattern;
}

Html rendered(const QString &name, const Fields &fields)
{
    return {loadTemplate(name).render(fields)};
}

/// An empty text is false, so that a template can leave out its element.
kainjow::mustache::data field(const QString &text)
{
    return text.isEmpty() ? kainjow::mustache::data(false) : printable(text).toStdString();
}

std::string classOf(TextRole role)
{
    return std::array{"plain", "dim", "good", "caution", "trouble"}.at(static_cast<std::size_t>(role));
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
        const int width = room * picture.gridColumns / 12;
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
                                  {"role", classOf(card.role)}});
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
                                  {"role", classOf(note.role)}});
    }
    return rendered("notes.html", {{"notes", items}});
}

Html paragraph(const QString &text, TextRole role)
{
    return rendered("paragraph.html", {{"text", field(text)}, {"role", classOf(role)}});
}

Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows)
{
    Items headings;
    for (const Column &column : columns) {
        headings.emplace_back(Fields{{"text", field(column.heading)}, {"kind", classOf(column.kind)}});
    }
    // Row by row, because Mustache's data for a row takes about a hundred times the memory of its markup.
    kainjow::mustache::mustache rowTemplate = loadTemplate("table_row.html");
    std::string lines;
    for (const std::vector<Cell> &row : rows) {
        Items cells;
        for (std::size_t index = 0; index < row.size(); ++index) {
            const Cell &cell = row[index];
            const QString bar = cell.bar ? QString::number(std::clamp(*cell.bar, 0.0, 1.0) * 100, 'f', 1) : QString();
            cells.emplace_back(Fields{{"text", field(cell.text)},
                                      {"kind", classOf(columns.at(index).kind)},
                                      {"role", classOf(cell.role)},
                                      {"colour", colourField(cell.counter)},
                                      {"bar", field(bar)},
                                      {"note", field(cell.note)}});
        }
        lines += rowTemplate.render(Fields{{"cells", cells}});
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
    for (std::size_t index = 0; index < document.sections.size(); ++index) {
        reportProgress(std::lerp(analysisShareOfWork, 1.0,
                                 static_cast<double>(index) / static_cast<double>(document.sections.size())));
        const Section &section = document.sections[index];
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
    const Html html = rendered("page.html", {{"language", field(QObject::tr("en", "the language's code"))},
                                             {"product", field(QObject::tr("Cyclesight report"))},
                                             {"title", field(document.title)},
                                             {"style", styleSheet().markup},
                                             {"facts", factItems},
                                             {"sections", sectionItems}});
    return QByteArray::fromStdString(html.markup);
}

void savePage(const Document &document, const QString &file)
{
    const QByteArray html = page(document);
    reportProgress(1);
    writeOutputFile(file.toStdU16String(), std::string_view(html.constData(), html.size()));
}

} // namespace cyclesight::report
