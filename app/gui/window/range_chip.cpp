#include "gui/window/range_chip.h"

#include "gui/widgets/controls.h"
#include "gui/widgets/plain_text.h"

#include <QBoxLayout>

namespace cyclesight {

RangeChip::RangeChip(ViewState &state)
{
    setObjectName("rangeChip");
    setProperty("role", "chip");
    QLabel *label = plainLabel();
    QToolButton *zoom = textButton("zoomToRange", tr("Zoom to it"), tr("Zoom to the selected range"));
    zoom->setProperty("role", "link");
    QToolButton *clear = iconButton("clearRange", "close", tr("Clear the selected range (Ctrl+Shift+A)"));
    clear->setShortcut(QKeySequence("Ctrl+Shift+A"));
    auto *layout = new QHBoxLayout(this);
    layout->setContentsMargins(10, 0, 0, 0);
    layout->setSpacing(4);
    layout->addWidget(label);
    layout->addWidget(zoom);
    layout->addWidget(clear);
    hide();

    connect(clear, &QToolButton::clicked, this, [&state] { state.selectRange(std::nullopt); });
    connect(zoom, &QToolButton::clicked, this,
            [&state] { state.setViewedRange(state.scope().range.value_or(state.viewedRange())); });
    connect(&state, &ViewState::choicesChanged, this, [this, label, &state] {
        const std::optional<TimeRange> range = state.scope().range;
        if (range) {
            label->setText(tr("Figures cover %1 to %2 (%3)")
                               .arg(momentText(range->from), momentText(range->to), secondsText(range->length())));
        }
        setVisible(range.has_value());
    });
}

} // namespace cyclesight
