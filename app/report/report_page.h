#pragma once

#include "charts/chart_description.h"

#include <QStringList>

#include <string>

/// The parts that reports are made of. They take plain text, which they escape, and each has a template in
/// resources/report/. Charts are drawn, so these run on the QApplication's thread.
namespace cyclesight::report {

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

struct Section {
    QString anchor;
    QString heading;
    std::vector<Html> blocks; ///< A section without any is left out.
};

Html cards(const std::vector<Card> &cards);
Html notes(const std::vector<Note> &notes);
Html paragraph(const QString &text, Tone tone = Tone::Dim);
Html table(const std::vector<Column> &columns, const std::vector<std::vector<Cell>> &rows);
/// Side by side.
Html pictures(const std::vector<Picture> &pictures);

/// The whole document, in UTF-8. `facts` stand in a line under the title.
QByteArray page(const QString &title, const QStringList &facts, const std::vector<Section> &sections);

} // namespace cyclesight::report
