#include "analysis/compare/sampled_comparison.h"

#include "analysis/profile/profiler.h"
#include "analysis/stats/coverage.h"

#include <algorithm>
#include <deque>

namespace cyclesight {

SampledComparison compareSamples(const RunComparison &comparison, bool quick)
{
    const auto lacksSamples = [](const auto &run) { return run->session.status().samples == 0; };
    if (std::ranges::any_of(comparison.before, lacksSamples) || std::ranges::any_of(comparison.after, lacksSamples)) {
        return {};
    }
    std::deque<Profile> profiles;
    std::vector<const Profile *> before;
    std::vector<const Profile *> after;
    for (const Runs *side : {&comparison.before, &comparison.after}) {
        for (const std::shared_ptr<const MeasuredRun> &run : *side) {
            const ProfileFilter filter{selectionOf(run->session, run->scope)};
            profiles.push_back(quick ? Profiler().preview(run->session, filter) : makeProfile(run->session, filter));
            if (!profiles.back().usesSymbols()) {
                return {{}, std::pair(run->title, std::move(profiles.back()))};
            }
            (side == &comparison.before ? before : after).push_back(&profiles.back());
        }
    }
    return {compareFunctions(before, after), std::nullopt};
}

} // namespace cyclesight
