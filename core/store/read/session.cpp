#include "store/read/session.h"

#include "store/read/stream.h"

namespace cyclesight {
namespace {

/// The last status at or before the moment.
std::optional<Status> statusAt(const Stream<Status> &statuses, Seconds moment)
{
    Stream<Status>::Items block = statuses.tail;
    if (block->empty() || block->front().at > moment) {
        if (statuses.index->levels.empty()) {
            return std::nullopt;
        }
        const BlockIndex::Level &level = statuses.index->levels[0];
        const auto after = std::ranges::upper_bound(level.extents, moment, {}, &Extent::firstEnd);
        if (after == level.extents.begin()) {
            return std::nullopt;
        }
        block = statuses.items(
            {StreamKind::Statuses, 0, level.first + static_cast<std::uint64_t>(after - level.extents.begin()) - 1});
    }
    const auto after = std::ranges::upper_bound(*block, moment, {}, &Status::at);
    return after == block->begin() ? std::nullopt : std::optional(*std::prev(after));
}

} // namespace

Session::Session() : Session(std::make_shared<const Catalog>(), {}, std::make_shared<const Streams>()) {}

Session::Session(std::shared_ptr<const Catalog> catalog, Status status, std::shared_ptr<const Streams> streams)
    : m_catalog(std::move(catalog)), m_status(std::move(status)), m_streams(std::move(streams))
{
}

TimeRange Session::extent() const
{
    return {Seconds{}, std::max(m_status.at, finalSilence().value_or(TimeRange{}).to)};
}

std::optional<TimeRange> Session::finalSilence(Seconds limit) const
{
    if (m_status.boots == 0 || m_status.silence <= limit) {
        return std::nullopt;
    }
    const Seconds lastFrame = std::min(m_catalog->boots.at(m_status.boots - 1).end, m_status.at);
    return TimeRange{lastFrame, lastFrame + m_status.silence};
}

CounterState Session::stateOf(CounterId id) const
{
    const auto found = m_status.board->counters.find(id);
    return found != m_status.board->counters.end() ? found->second : CounterState{};
}

std::optional<CounterId> Session::findCounter(std::string_view name) const
{
    for (std::uint32_t index = 0; index < counterCount(); ++index) {
        if (const Counter &candidate = m_catalog->counters[index]; isTimed(candidate.kind) && candidate.name == name) {
            return CounterId{index};
        }
    }
    return std::nullopt;
}

std::vector<Boot> Session::boots() const
{
    std::vector<Boot> boots = m_catalog->boots;
    boots.resize(std::min<std::size_t>(boots.size(), m_status.boots));
    if (!boots.empty()) {
        Boot &last = boots.back();
        last.end = std::min(last.end, m_status.at);
        last.reportedTo = std::max(last.start, std::min(last.reportedTo, m_status.reportedTo));
        last.rounds = m_status.rounds;
    }
    return boots;
}

record::Capabilities Session::capabilities() const
{
    record::Capabilities common;
    for (const Boot &boot : m_catalog->boots) {
        const record::Capabilities &own = boot.probe.capabilities;
        common = {common.totals && own.totals, common.nesting && own.nesting, common.uptime && own.uptime,
                  common.taskTimes && own.taskTimes};
    }
    return common;
}

std::vector<TimeRange> Session::gaps() const
{
    std::vector<TimeRange> gaps = m_catalog->gaps;
    gaps.resize(std::min<std::size_t>(gaps.size(), m_status.gaps));
    return gaps;
}

std::optional<std::chrono::system_clock::time_point> Session::wallClock(Seconds moment) const
{
    // The system's clock counts only a few centuries.
    constexpr std::chrono::years reach(100);
    if (m_catalog->startedAt == std::chrono::system_clock::time_point{} || abs(moment) > reach ||
        m_catalog->startedAt.time_since_epoch() > reach + reach / 2) {
        return std::nullopt;
    }
    return m_catalog->startedAt + duration_cast<std::chrono::system_clock::duration>(moment);
}

Session Session::asOf(Seconds moment) const
{
    if (moment >= m_status.at) {
        return *this;
    }
    static const Status nothingYet;
    return {m_catalog, statusAt(m_streams->statuses, moment).value_or(nothingYet), m_streams};
}

} // namespace cyclesight
