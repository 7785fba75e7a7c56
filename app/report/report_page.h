#pragma once

#include "charts/model/chart_description.h"
#include "text/figure_text.h"

#include <QObject>
#include <QStringList>

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <variant>
#include <vector>

/// The parts that reports are made of. They take plain text, which they escape, and each has a template in
/// resources/report/. Any thread may use them. `page` draws charts, and so needs what charts/plots/chart_export.h says.
namespace cyclesight::report {

/// Markup that came from a template, and so is safe to put into another as it is.
struct Html {
    std::string markup;
};

/// The colour of a text. The text itself must also say what the colour means.
enum class TextRole : std::uint8_t { Plain, Dim, Good, Caution, Trouble };

struct Card {
    QString label;
    QString figure;
    QString detail;
    CounterId counter = noCounter; ///< Puts its colour before the detail.
    TextRole role = TextRole::Plain;
};

struct Note {
    QString tag; ///< A word or two that names its kind.
    QString title;
    QString detail;
    TextRole role = TextRole::Plain;
};

struct Cell {
    QString text;
    TextRole role = TextRole::Plain;
    CounterId counter = noCounter; ///< Its colour, as a swatch or as that of the bar.
    std::optional<double> bar;     ///< From 0 to 1.
    QString note;                  ///< In small letters below the text.
};

struct Column {
    QString heading;
    enum class Kind : std::uint8_t { Name, Figure, Words } kind = Kind::Figure;
};

struct Picture {
    ChartDescription chart;
    int gridColumns = 12; ///< The page is 12 columns wide.
    int height = 300;
};

/// Side by side.
struct Pictures {
    std::vector<Picture> row;
};

using Block = std::variant<Html, Pictures>;

struct Section {
    QString anchor;
    QString heading;
    std::vector<Block> blocks; ///< A section without any is left out.
};

/// Makes a page that is served fetch new figures.
struct LiveState {
    Seconds period{};
    std::optional<Seconds> age; ///< Of the figures, if there are any.
};

struct Document {
    QString title;
    QStringList facts; ///< They are printed in one line under the title.
    std::vector<Section> sections;
    CounterColours colours{}; ///< For the pictures.
    std::optional<LiveState> live{};
};

/// A table shows no more rows than this, so that the page stays small enough to make and to open.
inline constexpr std::size_t maxTableRows = 1000;

/// The rows of a list that a report shows.
template <typename Row>
struct ShownRows {
    std::vector<const Row *> rows; ///< In the list's order.
    std::size_t total = 0;
    std::size_t importantLeftOut = 0;

    bool isComplete() const { return rows.size() == total; }
};

template <typename Row>
std::vector<const Row *> pointersTo(const std::vector<Row> &rows)
{
    std::vector<const Row *> pointers(rows.size());
    std::ranges::transform(rows, pointers.begin(), [](const Row &row) { return &row; });
    return pointers;
}

/// Chooses up to `limit` rows: those of the highest importance, and of those the first. 0 is the importance of a row
/// that needs no attention.
template <typename Row, typename Importance>
ShownRows<Row> chooseRows(const std::vector<const Row *> &list, std::size_t limit, Importance importanceOf)
{
    std::vector<std::size_t> order(list.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return importanceOf(*list[index]); });

    const auto end = order.begin() + static_cast<std::ptrdiff_t>(std::min(limit, order.size()));
    ShownRows<Row> shown{.total = list.size()};
    shown.importantLeftOut =
        std::count_if(end, order.end(), [&](std::size_t index) { return importanceOf(*list[index]) > 0; });
    std::sort(order.begin(), end);
    std::for_each(order.begin(), end, [&](std::size_t index) { shown.rows.push_back(list[index]); });
    return shown;
}

Html cards(const std::vector<Card> &cards, const CounterColours &colours);
Html notes(const std::vector<Note> &notes);
Html paragraph(const QString &text, TextRole role = TextRole::Dim);
Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows,
           const CounterColours &colours = {});
/// Says that only some of the `things` are shown. `details` says which, and how to get all.
template <typename Row>
Html shortenedNotice(const ShownRows<Row> &shown, const QString &things, const QString &details)
{
    const QString title = QObject::tr("This report shows %1 of the %2 %3")
                              .arg(countText({shown.rows.size()}), countText({shown.total}), things);
    return notes({{QObject::tr("Shortened"), title, details,
                   shown.importantLeftOut > 0 ? TextRole::Trouble : TextRole::Caution}});
}

Pictures pictures(std::vector<Picture> row);
/// Two per row; one that is left over takes the whole width.
std::vector<Block> picturesInPairs(std::vector<ChartDescription> charts, int height);
/// Its frames are elements of the page, so that they can be zoomed and searched.
Html flamePicture(const ChartDescription &flame, const CounterColours &colours = {});

/// The progress that the making of a Document reports ends here, and that of `page` begins.
inline constexpr double analysisShareOfWork = 0.8;

/// The whole document, in UTF-8. It needs no other file and no network, and is complete without its script.
QByteArray page(const Document &document);
/// Replaces the file only once all is written. Throws InputError if it cannot be.
void savePage(const Document &document, const QString &file);

} // namespace cyclesight::report
