#pragma once

#include <QCoreApplication>

namespace cyclesight {

/// The translation context of the charts' titles and labels.
struct ChartWording {
    Q_DECLARE_TR_FUNCTIONS(cyclesight::ChartWording)
};

} // namespace cyclesight
