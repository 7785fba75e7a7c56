#include "charts/plots/squarify.h"

#include <numeric>

namespace cyclesight {

std::vector<QRectF> squarify(std::span<const double> weights, QRectF area)
{
    std::vector<QRectF> boxes;
    double left = std::accumulate(weights.begin(), weights.end(), 0.0);
    while (!weights.empty()) {
        const bool column = area.width() >= area.height();
        const double side = column ? area.height() : area.width();
        const double depth = column ? area.width() : area.height();
        const auto worstAspect = [&](double sum, double smallest) {
            const double thickness = depth * sum / left;
            return std::max(side * weights.front() / sum / thickness, thickness / (side * smallest / sum));
        };
        std::size_t count = 1;
        double sum = weights.front();
        while (count < weights.size() &&
               worstAspect(sum + weights[count], weights[count]) <= worstAspect(sum, weights[count - 1])) {
            sum += weights[count++];
        }

        const double thickness = depth * std::min(sum / left, 1.0);
        double along = 0;
        for (const double weight : weights.first(count)) {
            const double length = side * weight / sum;
            boxes.push_back(column ? QRectF(area.left(), area.top() + along, thickness, length)
                                   : QRectF(area.left() + along, area.top(), length, thickness));
            along += length;
        }
        area.adjust(column ? thickness : 0, column ? 0 : thickness, 0, 0);
        left -= sum;
        weights = weights.subspan(count);
    }
    return boxes;
}

} // namespace cyclesight
