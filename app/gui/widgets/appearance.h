#pragma once

#include "charts/model/theme.h"

#include <QIcon>

namespace cyclesight {

/// Gives the application the theme's palette, font and style sheet.
void applyTheme(const Theme &theme);

/// The one last applied.
const Theme &currentTheme();

QFont codeFont();

using ThemeColour = QColor Theme::*;

/// resources/icons/NAME.svg, drawn sharp at any scale in a colour of whatever theme is current.
QIcon themedIcon(const QString &name, ThemeColour colour = &Theme::dimText);

/// A counter's colour, as it is shown before its name.
QIcon swatchIcon(CounterId counter, const CounterColours &colours);

} // namespace cyclesight
