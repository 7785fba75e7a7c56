#pragma once

#include "charts/model/counter_colours.h"
#include "model/ids.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QStringList>

namespace cyclesight {

/// The colours of window, charts and report.
struct Theme {
    bool dark = false;
    QColor background; ///< Behind the panels.
    QColor panel;      ///< Behind charts and tables.
    QColor raised;     ///< Buttons, menus and readouts.
    QColor border;
    QColor grid;
    QColor text;    ///< Values.
    QColor dimText; ///< Labels.
    QColor accent;  ///< Selection, focus and links.
    QColor trouble; ///< The only red. It always comes with a word or a sign.
    QColor caution; ///< Bottlenecks, and whatever else deserves a look.
    QColor good;
    QColor neutral; ///< Data that belongs to no counter.
    CounterColours counters{};

    /// The twelve clear hues stay apart under each kind of colour blindness. `noCounter` is neutral.
    QColor counterColour(CounterId counter) const;
    /// The panel's colour with that much, from 0 to 1, of another.
    QColor tinted(const QColor &colour, double amount) const;
    QPalette palette() const;
    Theme with(const CounterColours &colours) const;

    bool operator==(const Theme &) const = default;
};

const Theme &lightTheme();
const Theme &darkTheme();
/// The theme that suits a palette, by its brightness.
const Theme &themeOf(const QPalette &palette);

/// `opacity` is from 0 to 1.
QColor translucent(QColor colour, double opacity);

/// Inter, then what to use without it.
QStringList fontFamilies();
QFont interfaceFont(int pixels = 13, QFont::Weight weight = QFont::Normal);

} // namespace cyclesight
