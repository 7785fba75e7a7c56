#pragma once

#include "gui/widgets/appearance.h"
#include "model/figure.h"
#include "model/units.h"

#include <QPainter>

#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

/// What a page gives to a TableView: descriptions of the columns, and the rows. Every text is plain, never markup.
namespace cyclesight {

struct TableColumn {
    enum class Kind : std::uint8_t {
        Figure, ///< Aligned right, and sorted by number.
        Rating, ///< Aligned left, and sorted by number.
        Text,   ///< Aligned left, sorted by text, and searched by the filter. The first column always is.
    };

    QString heading;
    QString purpose; ///< The heading's tooltip.
    int width = 0;   ///< In pixels. The first column also takes what the others leave.
    Kind kind = Kind::Figure;
    int rank = 0;       ///< Where not all columns fit, those of the highest rank are hidden, the last one first.
    int extraWidth = 0; ///< How much wider it gets if there is room.
    bool empty = false; ///< No row has anything in it, so it is hidden unless the user chooses it.
};

struct TableCell {
    QString text;
    ThemeColour colour = &Theme::text;
    bool strong = false;
    bool overBudget = false;   ///< Red, with an exclamation mark.
    std::optional<double> bar; ///< From 0 to 1, before the text, in the colour of the row's counter.
    QIcon sign;                ///< After the text of the first column.
    QString tag;               ///< A word after the text of the first column.
    ThemeColour tagColour = &Theme::dimText;
    /// Draws the cell in place of its text, which is still what is copied and read aloud. The pen has the cell's
    /// colour.
    std::function<void(QPainter &painter, const QRectF &room)> drawing;
};

struct TableRowInfo {
    CounterId counter = noCounter; ///< Gives the row its colour.
    std::optional<Seconds> moment; ///< Where a double click or Enter leads.
    bool highlighted = false;
    bool startsOpen = false;
};

/// The rows of a table or a tree at one moment. They never change: an update replaces the whole object. Each row is a
/// node with a number that the subclass chooses.
///
/// `cell`, `toolTip` and `description` are called only for rows in view. The others may be called for every row on
/// every update, so they must not format figures.
class TableRows {
public:
    static constexpr std::size_t root = std::numeric_limits<std::size_t>::max();
    /// Sorts below every figure.
    static constexpr double unknown = std::numeric_limits<double>::lowest();

    virtual ~TableRows() = default;

    /// In the order in which an unsorted table shows them.
    virtual std::vector<std::size_t> children(std::size_t node) const = 0;
    virtual bool hasChildren(std::size_t /*node*/) const { return false; }
    /// Identifies a row among its siblings from one update to the next, so that it stays selected and open.
    virtual std::uint64_t key(std::size_t node) const = 0;
    virtual TableRowInfo info(std::size_t /*node*/) const { return {}; }
    /// Of a column of Kind::Text, for sorting and filtering.
    virtual QString text(std::size_t node, int column) const = 0;
    /// Of any other column, for sorting.
    virtual double number(std::size_t node, int column) const = 0;

    virtual TableCell cell(std::size_t node, int column) const = 0;
    virtual QString toolTip(std::size_t node, int column) const { return column == 0 ? text(node, 0) : QString(); }
    /// What a screen reader says after the row's name.
    virtual QString description(std::size_t /*node*/) const { return {}; }

protected:
    /// The nodes from 0 to `count` - 1.
    static std::vector<std::size_t> firstNodes(std::size_t count)
    {
        std::vector<std::size_t> nodes(count);
        std::iota(nodes.begin(), nodes.end(), std::size_t{0});
        return nodes;
    }

    template <typename Number>
    static double numberOf(const Figure<Number> &figure)
    {
        return figure.value ? static_cast<double>(*figure.value) : unknown;
    }
    static double numberOf(const Figure<Cycles> &figure) { return figure.value ? figure.value->count : unknown; }
};

} // namespace cyclesight
