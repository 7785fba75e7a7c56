#pragma once

#include "analysis/moments/worst_moments.h"
#include "gui/state/query.h"
#include "gui/state/view_state.h"
#include "gui/widgets/note_list.h"
#include "gui/widgets/panel.h"

#include <QElapsedTimer>

namespace cyclesight {

/// The scope's worst moments, each with its cause. While the pointer is over it, a live list keeps its rows.
class WorstMomentsPanel : public Panel {
    Q_OBJECT

public:
    explicit WorstMomentsPanel(ViewState &state);

    void refresh();

signals:
    void chosen(const cyclesight::WorstMoment &moment);

private:
    void showMoments(const Figures &figures, std::vector<WorstMoment> moments);

    ViewState &m_state;
    Query m_query;
    NoteList *m_list;
    std::vector<WorstMoment> m_moments;
    std::shared_ptr<const Figures> m_askedFigures;
    TimeUnit m_askedUnit = TimeUnit::Time;
    QElapsedTimer m_sinceAsked;
    qint64 m_lastMilliseconds = 0;
};

} // namespace cyclesight
