#include "store/write/crash_ingest.h"

namespace cyclesight {
namespace {

constexpr std::size_t maxKeptCrashes = 32;

template <typename Piece>
void insertByAge(std::vector<Piece> &pieces, Piece piece, Seconds Piece::*age)
{
    const auto place = std::ranges::upper_bound(pieces, piece.*age, std::greater(), age);
    pieces.insert(place, std::move(piece));
}

} // namespace

void CrashIngest::add(const record::Crash &crash)
{
    m_timebase = {static_cast<double>(crash.clockHz)};
    const auto [entry, isNew] = m_heard.try_emplace({crash.id, crash.afterReset});
    m_present = &entry->second;
    if (!isNew) {
        return;
    }
    const Crash heard{.at = crash.afterReset ? m_clock.start : std::max(m_clock.start, m_clock.moment(crash.at)),
                      .uptime = m_timebase.moment(static_cast<std::int64_t>(crash.at)),
                      .core = m_clock.core,
                      .afterReset = crash.afterReset,
                      .site = crash.site};
    std::vector<Crash> &crashes = m_recording.catalog().crashes;
    const std::vector<Boot> &boots = m_recording.catalog().boots;
    if (crash.afterReset && !crashes.empty() && boots.size() > 1) {
        // It was heard at the time too. This copy replaces its pieces, in case the reset cut them short.
        if (Crash &last = crashes.back(); !last.afterReset && last.at >= boots[boots.size() - 2].start &&
                                          last.uptime == heard.uptime && last.site == heard.site) {
            m_present->index = crashes.size() - 1;
            return;
        }
    }
    ++m_recording.board().crashes;
    if (crashes.size() < maxKeptCrashes) {
        m_present->index = crashes.size();
        crashes.push_back(heard);
    }
}

Crash *CrashIngest::crashThatLacks(std::uint8_t piece)
{
    if (m_present == nullptr || !m_present->index || std::ranges::count(m_present->pieces, piece) != 0) {
        return nullptr;
    }
    Crash &crash = m_recording.catalog().crashes[*m_present->index];
    if (m_present->pieces.empty()) {
        crash.spans.clear();
        crash.lines.clear();
    }
    m_present->pieces.push_back(piece);
    return &crash;
}

void CrashIngest::add(const record::CrashSpan &span)
{
    if (Crash *const crash = crashThatLacks(span.piece)) {
        insertByAge(crash->spans,
                    {span.name, span.context, span.kind, span.open,
                     m_timebase.moment(static_cast<std::int64_t>(span.startedBefore)),
                     m_timebase.moment(static_cast<std::int64_t>(span.elapsed))},
                    &CrashSpan::startedBefore);
    }
}

void CrashIngest::addLine(std::uint8_t piece, record::Ticks before, std::string text)
{
    if (Crash *const crash = crashThatLacks(piece)) {
        insertByAge(crash->lines, {m_timebase.moment(static_cast<std::int64_t>(before)), std::move(text)},
                    &CrashLine::before);
    }
}

} // namespace cyclesight
