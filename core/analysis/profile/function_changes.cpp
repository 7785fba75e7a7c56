#include "analysis/profile/function_changes.h"

#include "analysis/profile/profile_findings.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace cyclesight {

std::vector<FunctionChange> compareFunctions(std::span<const Profile *const> before,
                                             std::span<const Profile *const> after)
{
    using Identity = std::tuple<ProfileFunction::Kind, std::string, std::string>;
    std::map<Identity, std::array<SampleSum, 2>> sums;
    std::set<Identity> idle;
    std::array<SampleSum, 2> all;
    for (const std::size_t side : {0, 1}) {
        for (const Profile *profile : side == 0 ? before : after) {
            if (profile == nullptr || profile->all.samples == 0 || !profile->usesSymbols()) {
                return {};
            }
            all[side] += profile->all;
            for (const ProfileFunction &function : profile->functions) {
                if (function.self.samples != 0 && function.kind != ProfileFunction::Kind::Address) {
                    const std::string &path = profile->files[function.file].path;
                    const Identity identity{function.kind, function.name, path.substr(path.rfind('/') + 1)};
                    sums[identity][side] += function.self;
                    if (isIdleFunction(function)) {
                        idle.insert(identity);
                    }
                }
            }
        }
    }

    // Among many functions, some always pass their 95 % margin by chance. So a verdict takes 3.5 standard deviations.
    constexpr double marginsNeeded = 1.8;
    constexpr double leastChange = 0.005;
    std::vector<FunctionChange> changes;
    for (const auto &[identity, sides] : sums) {
        const auto &[kind, name, file] = identity;
        const SampledShare first = shareOf(sides[0], all[0]);
        const SampledShare second = shareOf(sides[1], all[1]);
        const SampledShare change{second.share - first.share,
                                  std::max(std::hypot(first.margin, second.margin) * marginsNeeded, leastChange)};
        const bool certain = std::abs(change.share) > change.margin;
        const auto direction = change.share > 0 ? FunctionChange::Verdict::Grew : FunctionChange::Verdict::Shrank;
        changes.push_back({{kind, name},
                           file,
                           first,
                           second,
                           change,
                           certain ? direction : FunctionChange::Verdict::Same,
                           idle.contains(identity)});
    }
    std::ranges::stable_sort(changes, {}, [](const FunctionChange &each) {
        const bool same = each.verdict == FunctionChange::Verdict::Same;
        return std::tuple(same, each.idle, each.verdict, -std::abs(same ? each.after.share : each.change.share));
    });
    return changes;
}

std::span<const FunctionChange> notableChanges(const std::vector<FunctionChange> &changes)
{
    constexpr std::ptrdiff_t mostUnchanged = 10;
    const auto unchanged = std::ranges::find(changes, FunctionChange::Verdict::Same, &FunctionChange::verdict);
    return {changes.begin(), unchanged + std::min(changes.end() - unchanged, mostUnchanged)};
}

} // namespace cyclesight
