#pragma once

#include "analysis/moments/inspection.h"
#include "analysis/moments/worst_moments.h"
#include "gui/state/query.h"
#include "gui/state/view_state.h"
#include "gui/widgets/panel.h"

namespace cyclesight {

class ChartWidget;
class PropertyList;
struct Property;

/// The selected span beside its counter's periodicity and distribution; without a span, the selected counter alone.
class InspectorPanel : public Panel {
    Q_OBJECT

public:
    explicit InspectorPanel(ViewState &state);

    void showSpan(const Inspection &inspection);
    /// For a call whose span did not arrive.
    void showCallWithoutSpan(const WorstMoment &moment);
    void showCounterOnly();
    /// The counter's part, from the view state's figures.
    void refresh();

signals:
    /// The longest span of that counter that ends in the range.
    void relatedSpanChosen(cyclesight::CounterId counter, cyclesight::TimeRange ends);

private:
    struct CounterDetails;

    void showCounter(const CounterDetails &details);
    void showLastMoments(const std::vector<Property> &lines);
    void showSentence(const QString &sentence, const char *role);
    QString placeOf(Seconds moment) const;
    QString text(const Figure<Cycles> &duration) const;

    ViewState &m_state;
    Query m_query;
    QLabel *m_sentence;
    PropertyList *m_times;
    PropertyList *m_parentAndChildren;
    PropertyList *m_preemptors;
    PropertyList *m_counter;
    ChartWidget *m_distribution;
    std::optional<Inspection> m_inspection;
    std::optional<Cycles> m_marked; ///< The elapsed time that is marked in the distribution.
    bool m_showsCall = false;
    bool m_showsCrash = false;
};

} // namespace cyclesight
