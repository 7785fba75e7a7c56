#include "analysis/budgets/nearest_name.h"

#include <algorithm>
#include <numeric>

namespace cyclesight {
namespace {

/// One element per character, which holds that character's UTF-8 bytes.
std::u32string lowerCaseCharacters(std::string_view text)
{
    std::u32string characters;
    for (const char letter : text) {
        const char32_t byte = static_cast<unsigned char>(letter);
        if ((byte & 0xC0) == 0x80 && !characters.empty()) {
            characters.back() = characters.back() << 8 | byte;
        } else {
            characters.push_back(byte >= U'A' && byte <= U'Z' ? byte - U'A' + U'a' : byte);
        }
    }
    return characters;
}

/// Levenshtein's distance, or `limit` if it is larger.
std::size_t editDistance(std::u32string_view first, std::u32string_view second, std::size_t limit)
{
    if (first.size() >= second.size() + limit || second.size() >= first.size() + limit) {
        return limit;
    }
    std::vector<std::size_t> edits(second.size() + 1);
    std::iota(edits.begin(), edits.end(), 0);
    for (const char32_t character : first) {
        std::size_t diagonal = edits[0]++;
        for (std::size_t index = 0; index < second.size(); ++index) {
            const std::size_t replaced = diagonal + (character == second[index] ? 0 : 1);
            diagonal = edits[index + 1];
            edits[index + 1] = std::min({replaced, edits[index] + 1, diagonal + 1});
        }
        if (std::ranges::min(edits) >= limit) {
            return limit;
        }
    }
    return std::min(edits.back(), limit);
}

} // namespace

std::optional<std::string> nearestName(std::string_view typed, const std::vector<std::string> &names)
{
    const std::u32string wanted = lowerCaseCharacters(typed);
    std::optional<std::string> nearest;
    std::size_t editsToBeat = std::max<std::size_t>(2, wanted.size() / 2) + 1;
    for (const std::string &name : names) {
        const std::u32string candidate = lowerCaseCharacters(name);
        // People leave out the module, or the end of a long name.
        const std::u32string_view withoutModule = std::u32string_view(candidate).substr(candidate.rfind(U'/') + 1);
        const std::size_t edits =
            std::min({editDistance(wanted, candidate, editsToBeat), editDistance(wanted, withoutModule, editsToBeat),
                      candidate.find(wanted) != std::u32string::npos ? std::size_t{2} : editsToBeat});
        if (edits < editsToBeat) {
            nearest = name;
            editsToBeat = edits;
        }
    }
    return nearest;
}

} // namespace cyclesight
