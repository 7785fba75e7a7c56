#pragma once

#include "gui/widgets/panel.h"

namespace cyclesight {

/// The lines that put the probe into a firmware, for each framework, ready to copy.
class SnippetPanel : public Panel {
    Q_OBJECT

public:
    SnippetPanel();
};

} // namespace cyclesight
