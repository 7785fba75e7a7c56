#pragma once

#include "analysis/profile/profile.h"
#include "charts/model/chart_description.h"

/// Sampled profiles as charts. Any thread may call these.
namespace cyclesight {

/// A profile whose functions have colours. Charts and tables colour by counter, so each function gets a CounterId that
/// stands for no counter of the session. The hottest have clear hues, the others are muted, and idle code is grey.
class ColouredProfile : public Profile {
public:
    explicit ColouredProfile(Profile profile = {});

    /// `noCounter` for what is no code.
    CounterId colourOf(std::uint32_t function) const { return m_colours.at(function); }
    std::optional<std::uint32_t> functionOf(CounterId colour) const;
    /// The rows of all functions, the largest self share first.
    const std::vector<ProfileRow> &ranking() const { return m_ranking; }

private:
    std::vector<ProfileRow> m_ranking;
    std::vector<CounterId> m_colours;
};

/// `zoom` is the key of the node that fills the width. Frames whose names lack `search` fade.
ChartDescription describeSampledFlame(const ColouredProfile &profile, std::uint64_t zoom = 0,
                                      const QString &search = {});
ChartDescription describeFunctionPie(const ColouredProfile &profile, double bottleneckShare);
/// The self shares of the hottest functions, stacked.
ChartDescription describeFunctionHistory(const ColouredProfile &profile, TimeRange range);

} // namespace cyclesight
