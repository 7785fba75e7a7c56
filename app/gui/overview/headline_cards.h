#pragma once

#include "gui/state/view_state.h"

#include <QWidget>

namespace cyclesight {

class HeadlineCard;

/// The most important figures: load, bottleneck, longest span and missed budgets. A card leads to what it names.
class HeadlineCards : public QWidget {
    Q_OBJECT

public:
    explicit HeadlineCards(ViewState &state);

    void refresh();

private:
    ViewState &m_state;
    std::array<HeadlineCard *, 4> m_cards;
};

} // namespace cyclesight
