#include "gui/overview/findings_panel.h"

#include "gui/state/view_state.h"
#include "text/finding_text.h"

namespace cyclesight {

namespace {

// The text of each is laid out again with every update, and a longer list would not be read.
constexpr std::size_t maxListedFindings = 40;

Note noteOfFinding(const Finding &finding)
{
    const auto text = findingText(finding);
    Note note{.icon = "info", .title = text.title, .detail = text.detail};
    if (finding.trouble) {
        note.icon = "warning";
        note.colour = &Theme::trouble;
    } else if (finding.is<finding::Bottleneck>()) {
        note.icon = "bottleneck";
        note.colour = &Theme::caution;
    }
    return note;
}

} // namespace

FindingsPanel::FindingsPanel(ViewState &state)
    : Panel(tr("Findings")), m_state(state), m_query(state), m_list(new NoteList("findings", tr("Findings")))
{
    body()->addWidget(m_list, 1);
    connect(m_list, &NoteList::chosen, this, &FindingsPanel::follow);
    connect(&state, &ViewState::sessionReplaced, this, [this] { showFindings({}); });
}

void FindingsPanel::refresh()
{
    m_query.run(
        [figures = m_state.figures(), share = m_state.bottleneckShare()] {
            return makeFindings(figures->session, figures->table, share, figures->budgets);
        },
        [this](std::vector<Finding> findings) { showFindings(std::move(findings)); });
}

void FindingsPanel::showFindings(std::vector<Finding> findings)
{
    m_findings = std::move(findings);
    std::vector<Note> notes;
    for (std::size_t index = 0; index < std::min(m_findings.size(), maxListedFindings); ++index) {
        notes.push_back(noteOfFinding(m_findings[index]));
    }
    const QString count = countText({m_findings.size()});
    setCaption(m_findings.size() > notes.size() ? tr("the first %1 of %2").arg(notes.size()).arg(count)
                                                : (notes.empty() ? QString() : count));
    m_list->setNotes(std::move(notes));
    m_list->setPlaceholder(m_state.figures()->table.calls == 0 && m_state.figures()->table.tasks.empty()
                               ? tr("Bottlenecks, missed budgets and drift will be explained here.")
                               : allClearText(m_state.figures()->table,
                                              tr("Nothing stands out: no bottleneck, no missed budget, no drift.")));
}

void FindingsPanel::follow(int row)
{
    const Finding finding = m_findings.at(row);
    if (const std::optional<TimeRange> during = finding.during) {
        const Seconds margin = during->length() / 2;
        m_state.showMoment(during->middle(), noCounter);
        m_state.holdView({during->from - margin, during->to + margin});
    } else if (finding.at) {
        m_state.showMoment(*finding.at, finding.counter.value_or(noCounter));
    } else if (finding.is<finding::LowStack>()) {
        m_state.showMoment(m_state.session().extent().to, finding.counter.value_or(noCounter));
    } else if (finding.counter) {
        m_state.selectCounter(*finding.counter);
    }
}

} // namespace cyclesight
