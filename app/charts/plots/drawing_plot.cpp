#include "charts/plots/plot.h"

namespace cyclesight {
namespace {

/// Shows a Drawing.
class DrawingPlot : public Plot {
public:
    explicit DrawingPlot(QChart &chart) : Plot(chart) {}
    Readout readoutAt(QPointF /*position*/) const override { return {}; }

private:
    void arrange() override { placeChart(area()); }

    void draw(QPainter &painter) const override
    {
        painter.save();
        painter.setRenderHint(QPainter::Antialiasing, false);
        painter.translate(area().topLeft());
        (*std::get<Drawing>(description().content).paint)(painter, area().size(), theme());
        painter.restore();
    }
};

} // namespace

Plot *addPlot(QChart &chart, const Drawing & /*kind*/)
{
    return new DrawingPlot(chart);
}

} // namespace cyclesight
