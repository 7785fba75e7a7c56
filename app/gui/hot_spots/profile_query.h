#pragma once

#include "analysis/profile/profile_findings.h"
#include "analysis/profile/profiler.h"
#include "charts/describe/profile_charts.h"
#include "gui/state/query.h"

namespace cyclesight {

/// A profile and what follows from it. It never changes.
struct ShownProfile {
    ColouredProfile profile;
    std::vector<ProfileFinding> findings{};
    QStringList warnings{};
    TimeRange range{}; ///< What it covers of the session.
};

/// Keeps a page's profile up to date. A large session first gets a quick, thinned one.
class ProfileQuery : public QObject {
    Q_OBJECT

public:
    explicit ProfileQuery(ViewState &state);

    /// Of the view state's figures and time range. It does nothing if nothing has changed.
    void refresh(std::optional<SampleContext> context = std::nullopt, CounterId counter = noCounter);
    /// Never null.
    const std::shared_ptr<const ShownProfile> &result() const { return m_result; }

signals:
    void changed();

private:
    void run();

    ViewState &m_state;
    Query m_query;
    std::shared_ptr<Profiler> m_profiler = std::make_shared<Profiler>();
    std::shared_ptr<const ShownProfile> m_result = std::make_shared<const ShownProfile>();
    std::optional<Session> m_session; ///< Of the last request.
    ProfileFilter m_filter;
    double m_bottleneckShare = 0;
    bool m_previewed = false; ///< For this filter.
};

} // namespace cyclesight
