#include "gui/hot_spots/profile_query.h"

#include "analysis/stats/coverage.h"
#include "gui/state/view_state.h"
#include "text/profile_text.h"

namespace cyclesight {

ProfileQuery::ProfileQuery(ViewState &state) : m_state(state), m_query(state)
{
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_profiler = std::make_shared<Profiler>();
        m_result = std::make_shared<const ShownProfile>();
        m_session.reset();
        m_previewed = false;
        emit changed();
    });
    connect(&state.events(), &WindowEvents::symbolsChanged, this, [this] {
        m_previewed = false;
        if (m_session) {
            m_query.cancel();
            run();
        }
    });
}

void ProfileQuery::refresh(std::optional<SampleContext> context, CounterId counter)
{
    const Figures &figures = *m_state.figures();
    // After a seek back, the session may not know the counter yet.
    const ProfileFilter filter{selectionOf(figures.session, figures.scope), context,
                               indexOf(counter) < figures.session.counterCount() ? counter : noCounter};
    if (m_session == figures.session && m_filter == filter && m_bottleneckShare == m_state.bottleneckShare()) {
        return;
    }
    if (std::exchange(m_filter, filter) != filter) {
        m_previewed = false;
        m_query.cancel();
    }
    m_session = figures.session;
    m_bottleneckShare = m_state.bottleneckShare();
    run();
}

void ProfileQuery::run()
{
    m_query.run(
        [profiler = m_profiler, session = m_session.value_or(Session()), filter = m_filter, share = m_bottleneckShare,
         previewed = m_previewed] {
            ColouredProfile profile(previewed ? profiler->profile(session, filter)
                                              : profiler->preview(session, filter));
            std::vector<ProfileFinding> findings = makeProfileFindings(profile, share);
            QStringList warnings = profileWarnings(profile);
            const TimeRange range = filter.range.value_or(TimeRange::always()).clippedTo(session.extent());
            return std::make_shared<const ShownProfile>(
                ShownProfile{std::move(profile), std::move(findings), std::move(warnings), range});
        },
        [this](std::shared_ptr<const ShownProfile> result) {
            m_result = std::move(result);
            m_previewed = m_result->profile.thinned;
            if (m_previewed) {
                run();
            }
            emit changed();
        });
}

} // namespace cyclesight
