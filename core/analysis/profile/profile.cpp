#include "analysis/profile/profile.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace cyclesight {
namespace {

void sortProfileRows(std::vector<ProfileRow> &rows)
{
    std::ranges::stable_sort(rows, std::greater(),
                             [](const ProfileRow &row) { return std::pair(row.self.weight, row.total.weight); });
}

} // namespace

SampledShare shareOf(const SampleSum &part, const SampleSum &whole)
{
    if (whole.weight <= 0) {
        return {0, 1};
    }
    // As in the Agresti-Coull interval, two made-up samples on each side keep the margin of a rare function above 0.
    constexpr double confidence95 = 1.96;
    const double typical = whole.squares / whole.weight;
    const double weight = whole.weight + 4 * typical;
    const double centre = (part.weight + 2 * typical) / weight;
    const double inside = part.squares + 2 * typical * typical;
    const double outside = std::max(whole.squares - part.squares, 0.0) + 2 * typical * typical;
    const double deviation = std::sqrt(inside * (1 - centre) * (1 - centre) + outside * centre * centre) / weight;
    return {std::min(part.weight / whole.weight, 1.0), confidence95 * deviation};
}

std::optional<std::uint32_t> Profile::findFunction(std::uint64_t key) const
{
    const auto found = std::ranges::find(functions, key, &ProfileFunction::key);
    return key != 0 && found != functions.end() ? std::optional<std::uint32_t>(found - functions.begin())
                                                : std::nullopt;
}

SampleSum Profile::sumOf(ProfileFunction::Kind kind) const
{
    SampleSum sum;
    for (const ProfileFunction &function : functions) {
        if (function.kind == kind) {
            sum += kind == ProfileFunction::Kind::Address ? function.self : function.total;
        }
    }
    return sum;
}

std::vector<ProfileRow> profileRows(const Profile &profile, ProfileGrouping grouping)
{
    std::vector<ProfileRow> rows;
    const auto add = [&](const ProfileRow &row) {
        if ((profile.hasCallers ? row.total : row.self).samples != 0) {
            rows.push_back(row);
        }
    };
    switch (grouping) {
    case ProfileGrouping::Function:
        for (std::uint32_t index = 0; index < profile.functions.size(); ++index) {
            if (const ProfileFunction &function = profile.functions[index]; function.takesTime()) {
                add({index, function.file, function.line, function.self, function.total});
            }
        }
        break;
    case ProfileGrouping::Line:
        for (const ProfileLine &line : profile.lines) {
            if (profile.functions[line.function].takesTime()) {
                add({line.function, line.file, line.line, line.self, line.total});
            }
        }
        break;
    case ProfileGrouping::File:
        for (std::uint32_t index = 0; index < profile.files.size(); ++index) {
            add({0, index, 0, profile.files[index].self, profile.files[index].total});
        }
        break;
    }
    sortProfileRows(rows);
    return rows;
}

std::vector<ProfileRow> neighboursOf(const Profile &profile, std::uint32_t function, CallDirection direction)
{
    const auto callOf = [&](std::uint32_t node) {
        return std::pair(profile.nodes[profile.nodes[node].parent].function, profile.nodes[node].function);
    };
    std::map<std::uint32_t, SampleSum> sums;
    for (std::uint32_t node = 1; node < profile.nodes.size(); ++node) {
        const auto call = callOf(node);
        if ((direction == CallDirection::Callers ? call.second : call.first) != function) {
            continue;
        }
        // In a recursion, the outermost such call already holds these samples.
        std::uint32_t above = profile.nodes[node].parent;
        while (above != 0 && callOf(above) != call) {
            above = profile.nodes[above].parent;
        }
        if (above == 0) {
            sums[direction == CallDirection::Callers ? call.first : call.second] += profile.nodes[node].total;
        }
    }
    std::vector<ProfileRow> rows;
    rows.reserve(sums.size());
    for (const auto &[other, sum] : sums) {
        rows.push_back({other, profile.functions[other].file, profile.functions[other].line, {}, sum});
    }
    sortProfileRows(rows);
    return rows;
}

} // namespace cyclesight
