#include "report/report_page.h"

#include "model/cancellation.h"
#include "report/chart_markup.h"
#include "report/markup.h"
#include "writers/output/output_file.h"

#include <QCryptographicHash>
#include <QObject>

#include <array>
#include <cmath>

namespace cyclesight::report {
namespace {

std::string classOf(TextRole role)
{
    return std::array{"plain", "dim", "good", "caution", "trouble"}.at(static_cast<std::size_t>(role));
}

std::string classOf(Column::Kind kind)
{
    return std::array{"name", "figure", "words"}.at(static_cast<std::size_t>(kind));
}

Fields coloursOf(const Theme &theme)
{
    return {{"background", field(theme.background.name())},
            {"panel", field(theme.panel.name())},
            {"raised", field(theme.raised.name())},
            {"border", field(theme.border.name())},
            {"grid", field(theme.grid.name())},
            {"text", field(theme.text.name())},
            {"dim", field(theme.dimText.name())},
            {"accent", field(theme.accent.name())},
            {"good", field(theme.good.name())},
            {"caution", field(theme.caution.name())},
            {"trouble", field(theme.trouble.name())}};
}

Html styleSheet()
{
    return rendered("style.css", {{"fonts", field('"' + fontFamilies().join("\", \"") + '"')},
                                  {"light", rendered("colours.css", coloursOf(lightTheme())).markup},
                                  {"dark", rendered("colours.css", coloursOf(darkTheme())).markup}});
}

Field liveField(const std::optional<LiveState> &live)
{
    if (!live) {
        return false;
    }
    return Fields{{"period", field(QString::number(live->period.count()))},
                  {"age", live->age ? field(QString::number(live->age->count(), 'f', 1)) : Field("")},
                  {"ageText", field(QObject::tr("The figures are %1 old."))},
                  {"goneText", field(QObject::tr("The server does not answer."))}};
}

} // namespace

Html cards(const std::vector<Card> &cards, const CounterColours &colours)
{
    Items items;
    for (const Card &card : cards) {
        items.emplace_back(Fields{{"label", field(card.label)},
                                  {"figure", field(card.figure)},
                                  {"detail", field(card.detail)},
                                  {"colour", field(colourProperties(card.counter, colours))},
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

Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows,
           const CounterColours &colours)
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
                                      {"colour", field(colourProperties(cell.counter, colours))},
                                      {"bar", field(bar)},
                                      {"note", field(cell.note)}});
        }
        lines += rowTemplate.render(Fields{{"cells", cells}});
    }
    constexpr std::size_t mostRowsWithoutFilter = 8;
    return rendered("table.html",
                    {{"columns", headings},
                     {"rows", lines},
                     {"filter", field(rows.size() > mostRowsWithoutFilter ? QObject::tr("Filter by name") : "")}});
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
            body += pictures != nullptr ? pictureMarkup(pictures->row, document.colours).markup
                                        : std::get<Html>(block).markup;
        }
        if (!body.empty()) {
            sectionItems.emplace_back(
                Fields{{"anchor", field(section.anchor)}, {"heading", field(section.heading)}, {"body", body}});
        }
    }
    const QByteArray script = readResource("report.js") + (document.live ? readResource("live.js") : "");
    const QByteArray hash = QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64();
    const Html html = rendered("page.html", {{"language", field(QObject::tr("en", "the language's code"))},
                                             {"product", field(QObject::tr("Cyclesight report"))},
                                             {"title", field(document.title)},
                                             {"style", styleSheet().markup},
                                             {"script", script.toStdString()},
                                             {"scriptHash", hash.toStdString()},
                                             {"live", liveField(document.live)},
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
