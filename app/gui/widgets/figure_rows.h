#pragma once

#include "gui/widgets/look.h"
#include "model/units.h"

#include <functional>
#include <optional>

/// What a FigureTable shows, as plain values. Every text is plain.
namespace cyclesight {

struct FigureCell {
    QString text;
    double order = 0; ///< What its column is sorted by. The first column goes by its text.
    Ink ink = &Theme::text;
    std::optional<double> bar; ///< From 0 to 1, in the row's colour.
};

struct FigureRow {
    std::uint64_t key = 0; ///< Tells it from its siblings, from one update to the next.
    CounterId counter = noCounter;
    std::vector<FigureCell> cells;
    QString tag; ///< A word after the name.
    Ink tagInk = &Theme::dimText;
    std::optional<Seconds> moment; ///< Where a double click or Enter leads.
    bool startsOpen = false;
};

/// A tree whose rows are made only when they can be seen. Its nodes are numbered, and 0 is above the top rows.
struct FigureTree {
    std::function<std::vector<std::size_t>(std::size_t node)> children;
    std::function<FigureRow(std::size_t node)> row;
};

struct FigureColumn {
    QString heading;
    QString purpose;
    int width = 0; ///< The first column takes what the others leave. The last ones hide if it would get less.
};

} // namespace cyclesight
