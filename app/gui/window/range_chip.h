#pragma once

#include "gui/state/view_state.h"

#include <QFrame>

namespace cyclesight {

/// Says, on every page, that the figures cover only a selected range, and clears it. Hidden while none is selected.
class RangeChip : public QFrame {
    Q_OBJECT

public:
    explicit RangeChip(ViewState &state);
};

} // namespace cyclesight
