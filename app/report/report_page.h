#pragma once

#include "charts/model/chart_description.h"

#include <QCoreApplication>
#include <QStringList>

#include <string>
#include <variant>

/// The parts that reports are made of. They take plain text, which they escape, and each has a template in
/// resources/report/. Only `page` draws, and so needs the QApplication's thread.
namespace cyclesight::report {

struct Wording {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::Report)
};

/// Markup that came from a template, and so is safe to put into another as it is.
struct Html {
    std::string markup;
};

/// Colour is never alone in telling these apart; the text says it too.
enum class Tone : std::uint8_t { Plain, Dim, Good, Caution, Trouble };

struct Card {
    QString label;
    QString figure;
    QString detail;
    CounterId counter = noCounter; ///< Puts its colour before the detail.
    Tone tone = Tone::Plain;
};

struct Note {
    QString tag; ///< A word or two that names its kind.
    QString title;
    QString detail;
    Tone tone = Tone::Plain;
};

struct Cell {
    QString text;
    Tone tone = Tone::Plain;
    CounterId counter = noCounter; ///< Its colour, as a swatch or as that of the bar.
    std::optional<double> bar;     ///< From 0 to 1.
};

struct Column {
    QString heading;
    enum class Kind : std::uint8_t { Name, Figure, Words } kind = Kind::Figure;
};

struct Picture {
    ChartDescription chart;
    int twelfths = 12; ///< Of the page's width.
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

struct Document {
    QString title;
    QStringList facts; ///< They stand in a line under the title.
    std::vector<Section> sections;
};

Html cards(const std::vector<Card> &cards);
Html notes(const std::vector<Note> &notes);
Html paragraph(const QString &text, Tone tone = Tone::Dim);
Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows);
Pictures pictures(std::vector<Picture> row);
/// Two a row; one that is left over takes the whole width.
std::vector<Block> picturesInPairs(std::vector<ChartDescription> charts, int height);
/// As tall as its frames need.
Pictures flamePicture(ChartDescription flame);

/// The whole document, in UTF-8. It needs no other file, no network and no script.
QByteArray page(const Document &document);
/// Replaces the file only once all is written. Throws InputError if it cannot be.
void savePage(const Document &document, const QString &file);

} // namespace cyclesight::report
