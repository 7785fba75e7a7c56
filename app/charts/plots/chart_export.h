#pragma once

#include "charts/model/chart_description.h"
#include "charts/model/theme.h"
#include "charts/painting/readout.h"

#include <QImage>

/// Charts as pictures. These need a QApplication, for which the offscreen platform will do. Any thread may call them,
/// and they can be cancelled. Only the painting is handed to the GUI thread, in short calls, so its event loop must
/// run.
namespace cyclesight {

inline constexpr QSize defaultChartSize(1200, 600);
inline constexpr QSize smallestChartSize(200, 120);
inline constexpr QSize largestChartSize(8000, 8000);

/// The chart is laid out for `size`, and the image has `scale` times as many pixels in each direction.
QImage chartImage(const ChartDescription &chart, const Theme &theme, QSize size, double scale = 1);

/// A whole SVG document, in UTF-8, whose text is text.
QByteArray chartSvg(const ChartDescription &chart, const Theme &theme, QSize size);

struct ReadoutArea {
    QRect box;
    Readout readout;
};

/// What hovering prints in each part of a chart of that size.
std::vector<ReadoutArea> chartReadouts(const ChartDescription &chart, QSize size);

/// Writes PNG or SVG of exactly that size, as the name's ending says, and replaces the file only once all is written.
/// Throws InputError for another ending, a size out of bounds or a file that cannot be written.
void saveChart(const ChartDescription &chart, const Theme &theme, QSize size, const QString &file);

} // namespace cyclesight
