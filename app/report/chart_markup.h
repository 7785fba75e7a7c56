#pragma once

#include "report/report_page.h"

namespace cyclesight::report {

/// Each chart is drawn for both themes and for two widths, so that the style sheet alone can choose. It comes with
/// what the page's script prints on hover.
Html pictureMarkup(const std::vector<Picture> &row, const CounterColours &colours);

} // namespace cyclesight::report
