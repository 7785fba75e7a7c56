#include "charts/model/counter_colours.h"

#include "analysis/stats/coverage.h"
#include "store/read/session.h"
#include "store/read/stream.h"

#include <algorithm>
#include <bitset>
#include <span>
#include <tuple>

namespace cyclesight {
namespace {

constexpr std::uint32_t standInBit = 0x80000000;
constexpr std::uint32_t outlineBit = 0x40000000;

using TakenSlots = std::bitset<colourSlots::idle>;
using SlotsByName = std::map<std::string, std::uint8_t, std::less<>>;

struct ColourClaim {
    CounterId counter{};
    std::string_view name;
    double busy = 0;
};

/// How well a slot suits a name. It is FNV-1a with a final mix, because it must not change between runs or systems.
std::uint32_t affinityOf(std::string_view name, std::uint8_t slot)
{
    std::uint32_t hash = 2166136261U;
    for (const char letter : name) {
        hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
    }
    hash = (hash ^ (slot * 0x9E3779B9U)) * 0x85EBCA6BU;
    return (hash ^ (hash >> 15U)) * 0xC2B2AE35U;
}

/// The counters of a session, by the kind of colour that they should get.
struct ColourClaims {
    std::vector<ColourClaim> recurring;
    std::vector<ColourClaim> oneOffs;
    std::vector<ColourClaim> tasks;
    std::vector<ColourClaim> values;
};

ColourClaims colourClaimsOf(const Session &session)
{
    const bool reported = session.status().intervals != 0;
    std::vector<Totals> totals = reported ? intervalsOf(session).totals() : spansOf(session).totals();
    totals.resize(session.catalog().counters.size());
    for (const TotalsBeforeAttach &before : totalsBeforeAttachOf(session)) {
        totals.at(indexOf(before.counter)).calls += before.totals.calls;
    }
    const std::uint64_t boots = std::max<std::uint64_t>(session.status().boots, 1);
    ColourClaims claims;
    for (std::uint32_t index = 0; index < session.counterCount(); ++index) {
        const CounterId id{index};
        const Counter &counter = session.counter(id);
        const Totals &own = totals[index];
        if (isTimed(counter.kind)) {
            (own.calls > boots ? claims.recurring : claims.oneOffs).push_back({id, counter.name, own.self.count});
        } else if (counter.kind == CounterKind::Value || counter.kind == CounterKind::Heap) {
            claims.values.push_back({id, counter.name});
        } else if (!session.stateOf(id).idleTask) {
            claims.tasks.push_back({id, counter.name, own.net.count});
        }
    }
    return claims;
}

/// Hands out the slots, so that the counters of one chart differ for as long as there are colours left.
class SlotDealer {
public:
    SlotDealer(std::vector<std::uint8_t> &byCounter, SlotsByName &byName) : m_byCounter(byCounter), m_byName(byName) {}

    /// `group` keeps a task apart from a counter of the same name. Returns the slots that are then taken.
    TakenSlots dealClear(std::vector<ColourClaim> claims, char group, TakenSlots taken)
    {
        m_group = group;
        m_taken = taken;
        keepRemembered(claims, 0, colourSlots::firstMuted);
        std::span<const ColourClaim> rest = busiestFirst(claims);
        // Those that fill the charts choose first, so that a small counter cannot change their colours.
        constexpr double leastLargeShare = 0.02;
        double sum = 0;
        for (const ColourClaim &claim : rest) {
            sum += claim.busy;
        }
        const auto isSmall = [&](const ColourClaim &claim) { return claim.busy < sum * leastLargeShare; };
        const auto large = static_cast<std::size_t>(std::ranges::find_if(rest, isSmall) - rest.begin());
        rest = rest.subspan(large - matchClearest(rest.first(large)).size());
        rest = matchClearest(rest);
        rest = match(rest, colourSlots::clearestHues, colourSlots::hues);
        rest = match(rest, colourSlots::hues, colourSlots::firstMuted);
        share(rest, colourSlots::hues, colourSlots::firstMuted);
        return m_taken;
    }

    void dealMuted(std::vector<ColourClaim> claims, char group)
    {
        m_group = group;
        m_taken = {};
        keepRemembered(claims, colourSlots::firstMuted, colourSlots::idle);
        share(match(busiestFirst(claims), colourSlots::firstMuted, colourSlots::idle), colourSlots::firstMuted,
              colourSlots::idle);
    }

    bool remembersClear(const ColourClaim &claim, char group) const
    {
        const auto found = m_byName.find(group + std::string(claim.name));
        return found != m_byName.end() && found->second < colourSlots::firstMuted;
    }

private:
    static std::span<const ColourClaim> busiestFirst(std::vector<ColourClaim> &claims)
    {
        const auto sorted = std::min<std::ptrdiff_t>(std::ssize(claims), colourSlots::firstMuted);
        std::ranges::partial_sort(claims, claims.begin() + sorted, {},
                                  [](const ColourClaim &claim) { return std::pair(-claim.busy, claim.name); });
        return claims;
    }

    /// Removes the claims that it could serve.
    void keepRemembered(std::vector<ColourClaim> &claims, std::uint8_t from, std::uint8_t to)
    {
        // A name that occurs twice is a function of two builds, and both get its colour.
        std::map<std::uint8_t, std::string_view> owners;
        std::erase_if(claims, [&](const ColourClaim &claim) {
            const auto found = m_byName.find(m_group + std::string(claim.name));
            if (found == m_byName.end() || found->second < from || found->second >= to ||
                owners.try_emplace(found->second, claim.name).first->second != claim.name) {
                return false;
            }
            m_taken.set(found->second);
            m_byCounter[indexOf(claim.counter)] = found->second;
            return true;
        });
    }

    /// Gives the free slots of the range to the first claims, and returns the other claims. The best-suited pairs
    /// go first, so the order of those claims does not matter, and one more claim changes few of them.
    std::span<const ColourClaim> match(std::span<const ColourClaim> claims, std::uint8_t from, std::uint8_t to)
    {
        std::vector<std::uint8_t> open;
        for (std::uint8_t slot = from; slot < to; ++slot) {
            if (!m_taken.test(slot)) {
                open.push_back(slot);
            }
        }
        const std::size_t count = std::min(open.size(), claims.size());
        std::vector<std::tuple<std::uint32_t, std::size_t, std::uint8_t>> pairs;
        for (std::size_t claim = 0; claim < count; ++claim) {
            for (const std::uint8_t slot : open) {
                pairs.emplace_back(affinityOf(claims[claim].name, slot), claim, slot);
            }
        }
        std::ranges::sort(pairs);
        std::map<std::string_view, std::uint8_t> served;
        for (const auto &[affinity, claim, slot] : pairs) {
            if (!m_taken.test(slot) && served.try_emplace(claims[claim].name, slot).second) {
                m_taken.set(slot);
                m_byName[m_group + std::string(claims[claim].name)] = slot;
            }
        }
        for (const ColourClaim &claim : claims.first(count)) {
            m_byCounter[indexOf(claim.counter)] = served.at(claim.name);
        }
        return claims.subspan(count);
    }

    std::span<const ColourClaim> matchClearest(std::span<const ColourClaim> claims)
    {
        const std::size_t open = (~m_taken << (m_taken.size() - colourSlots::mostDistinctHues)).count();
        return match(claims, 0, claims.size() <= open ? colourSlots::mostDistinctHues : colourSlots::clearestHues);
    }

    void share(std::span<const ColourClaim> claims, std::uint8_t from, std::uint8_t to)
    {
        for (const ColourClaim &claim : claims) {
            const std::uint32_t place = (affinityOf(claim.name, 0) >> 16U) % static_cast<std::uint32_t>(to - from);
            m_byCounter[indexOf(claim.counter)] = static_cast<std::uint8_t>(from + place);
        }
    }

    std::vector<std::uint8_t> &m_byCounter;
    SlotsByName &m_byName;
    char m_group = 0;
    TakenSlots m_taken;
};

} // namespace

CounterId standInCounter(std::uint32_t number)
{
    return CounterId{number | standInBit};
}

std::uint32_t numberOfStandIn(CounterId standIn)
{
    return static_cast<std::uint32_t>(standIn) & ~standInBit;
}

CounterId outlineOf(CounterId counter)
{
    return CounterId{static_cast<std::uint32_t>(counter) | outlineBit};
}

bool isOutline(CounterId counter)
{
    return counter != noCounter && (static_cast<std::uint32_t>(counter) & outlineBit) != 0;
}

CounterColours CounterColours::forSession(const Session &session) const
{
    Choice choice{std::vector(session.counterCount(), colourSlots::idle), m_choice ? m_choice->byName : SlotsByName()};
    ColourClaims claims = colourClaimsOf(session);
    SlotDealer dealer(choice.byCounter, choice.byName);

    // What has recurred before stays clear, although a new boot has only just begun.
    const auto known = std::partition(claims.oneOffs.begin(), claims.oneOffs.end(),
                                      [&](const auto &claim) { return !dealer.remembersClear(claim, 'c'); });
    claims.recurring.insert(claims.recurring.end(), known, claims.oneOffs.end());
    claims.oneOffs.erase(known, claims.oneOffs.end());

    TakenSlots taken;
    if (claims.recurring.empty()) {
        // A trace of a start-up has nothing else to show. This is not remembered, as a live board's loop may follow.
        SlotsByName forgotten;
        taken = SlotDealer(choice.byCounter, forgotten).dealClear(claims.oneOffs, 'c', {});
    } else {
        taken = dealer.dealClear(claims.recurring, 'c', {});
        dealer.dealMuted(claims.oneOffs, 'c');
    }

    // Tasks and values have charts of their own, so a counter's hue is better for them than a shade.
    TakenSlots ofInterrupts;
    for (const ColourClaim &claim : claims.recurring) {
        if (session.counter(claim.counter).kind == CounterKind::Interrupt) {
            ofInterrupts.set(choice.byCounter[indexOf(claim.counter)]);
        }
    }
    // The timeline draws a task that is ready in amber, so orange and brown would mislead.
    const TakenSlots likeAmber = TakenSlots().set(1).set(6);
    const auto hasRoom = [](const TakenSlots &used, const std::vector<ColourClaim> &more) {
        return used.count() + more.size() <= colourSlots::clearestHues;
    };
    const TakenSlots notForTasks = likeAmber | (hasRoom(taken | likeAmber, claims.tasks) ? taken : ofInterrupts);
    const TakenSlots ofTasks = dealer.dealClear(claims.tasks, 't', notForTasks) & ~notForTasks;
    taken |= ofTasks;
    dealer.dealClear(claims.values, 'v', hasRoom(taken, claims.values) ? taken : ofTasks);

    CounterColours colours;
    colours.m_choice = m_choice && *m_choice == choice ? m_choice : std::make_shared<const Choice>(std::move(choice));
    return colours;
}

std::uint8_t CounterColours::slotOf(CounterId counter) const
{
    counter = CounterId{static_cast<std::uint32_t>(counter) & ~outlineBit};
    if (!m_choice || indexOf(counter) >= standInBit) {
        return static_cast<std::uint8_t>(numberOfStandIn(counter) % colourSlots::count);
    }
    return indexOf(counter) < m_choice->byCounter.size() ? m_choice->byCounter[indexOf(counter)] : colourSlots::idle;
}

} // namespace cyclesight
