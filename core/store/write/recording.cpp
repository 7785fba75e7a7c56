#include "store/write/recording.h"

#include "store/file/plain_tables.h"
#include "store/file/session_file.h"

namespace cyclesight {

Recording::Recording(const std::filesystem::path &file, std::string source)
    : m_file(SessionFile::create(file)), m_streams{
                                             {m_file, StreamKind::Spans},        {m_file, StreamKind::Intervals},
                                             {m_file, StreamKind::Readings},     {m_file, StreamKind::Lines},
                                             {m_file, StreamKind::KernelEvents}, {m_file, StreamKind::Statuses},
                                             {m_file, StreamKind::Samples},      {m_file, StreamKind::ThinnedSamples}}
{
    m_catalog.source = std::move(source);
}

CounterId Recording::counterFor(const Counter &counter)
{
    CounterKey key(isTimed(counter.kind) ? CounterKind::Code : counter.kind, counter.name);
    if (counter.address) {
        key.second = *counter.address;
    }
    if (const auto found = m_counterIds.find(key); found != m_counterIds.end()) {
        // Setting a budget names a counter before its first span shows what it is.
        if (Counter &known = m_counters[indexOf(found->second)];
            known.kind == CounterKind::Code && counter.kind != known.kind) {
            known.kind = counter.kind;
            m_namesChanged = true;
        }
        return found->second;
    }
    if (m_counters.size() >= maxCounters) {
        note({record::Note::Kind::TooManyNames});
        return noCounter;
    }
    const auto id = static_cast<CounterId>(m_counters.size());
    m_counters.push_back(counter);
    m_namesChanged = true;
    m_plainRows.emplace_back();
    m_counterIds.emplace(key, id);
    return id;
}

LaneId Recording::laneFor(const Lane &lane)
{
    if (const auto found = m_laneIds.find(lane); found != m_laneIds.end()) {
        return found->second;
    }
    if (m_lanes.size() < maxLanes) {
        m_lanes.push_back(lane);
        m_namesChanged = true;
    } else {
        note({record::Note::Kind::TooManyLanes});
    }
    return m_laneIds[lane] = static_cast<LaneId>(m_lanes.size() - 1);
}

PathId Recording::pathFor(const Path &path)
{
    const std::uint64_t key = indexOf(path.parent) << 32 | indexOf(path.counter) << 16 | indexOf(path.lane);
    if (const auto found = m_pathIds.find(key); found != m_pathIds.end()) {
        return found->second;
    }
    if (m_paths.size() >= maxPaths) {
        note({record::Note::Kind::TooManyPaths});
        return noPath;
    }
    m_paths.push_back(path);
    m_namesChanged = true;
    return m_pathIds[key] = static_cast<PathId>(m_paths.size() - 1);
}

void Recording::note(const record::Note &note)
{
    if (std::ranges::find(m_catalog.notes, note) == m_catalog.notes.end()) {
        m_catalog.notes.push_back(note);
    }
}

void Recording::add(const Span &span)
{
    if (span.counter != noCounter) {
        if (PlainRow &row = m_plainRows[indexOf(span.counter)]; row.reported.calls == 0) {
            row.received.add(totalsOf(span));
            row.changed = true;
        }
    }
    m_streams.spans.append(span);
}

void Recording::add(const Interval &interval)
{
    PlainRow &row = m_plainRows[indexOf(interval.counter)];
    row.reported.add(interval.totals);
    row.changed = true;
    m_streams.intervals.append(interval);
}

void Recording::add(const TotalsBeforeAttach &totals)
{
    m_totalsBeforeAttach.push_back(totals);
    m_namesChanged = true;
}

void Recording::add(Sample sample)
{
    // Taking every 64th could fall into step with the work.
    constexpr std::size_t thinning = 64;
    if (NumberHash()(m_streams.samples.count()) % thinning == 0) {
        m_streams.thinnedSamples.append(sample);
    }
    m_streams.samples.append(std::move(sample));
}

void Recording::noteSampling(SamplingMethod method, std::uint64_t newlyLost)
{
    m_samplingMethod = method;
    m_samplesLost += newlyLost;
}

void Recording::publishNames()
{
    if (std::exchange(m_namesChanged, false)) {
        m_catalog.counters = SharedList(m_counters);
        m_catalog.lanes = SharedList(m_lanes);
        m_catalog.paths = SharedList(m_paths);
        m_catalog.totalsBeforeAttach = SharedList(m_totalsBeforeAttach);
        m_namesUnwritten = true;
    }
}

void Recording::markStatus()
{
    Status status{m_now,
                  m_catalog.boots.empty() ? Seconds{} : m_catalog.boots.back().reportedTo,
                  m_streams.spans.count(),
                  m_streams.intervals.count(),
                  m_streams.readings.count(),
                  m_streams.lines.count(),
                  m_counters.size(),
                  m_catalog.boots.size(),
                  m_totalsBeforeAttach.size(),
                  m_catalog.gaps.size(),
                  m_link,
                  m_board == *m_status.board ? m_status.board : std::make_shared<const BoardState>(m_board)};
    status.samples = m_streams.samples.count();
    status.thinnedSamples = m_streams.thinnedSamples.count();
    status.samplesLost = m_samplesLost;
    status.samplingMethod = m_samplingMethod;
    status.kernelEvents = m_streams.kernelEvents.count();
    status.rounds = m_catalog.boots.empty() ? std::nullopt : m_catalog.boots.back().rounds;
    if (status != m_status) {
        m_status = status;
        m_streams.statuses.append(std::move(status));
    }
}

Session Recording::snapshot()
{
    markStatus();
    Status status = m_status;
    status.silence = m_catalog.finalSilence;
    status.ended = m_ended;
    if (m_snapshot.status() != status || m_snapshot.catalog().notes != m_catalog.notes ||
        m_snapshot.catalog().crashes != m_catalog.crashes) {
        publishNames();
        Streams streams{m_streams.spans.snapshot(), m_streams.intervals.snapshot(), m_streams.readings.snapshot(),
                        m_streams.lines.snapshot(), m_streams.statuses.snapshot(),  m_streams.pinnedSpans};
        streams.samples = m_streams.samples.snapshot();
        streams.thinnedSamples = m_streams.thinnedSamples.snapshot();
        streams.kernelEvents = m_streams.kernelEvents.snapshot();
        m_snapshot = {std::make_shared<const Catalog>(m_catalog), status, std::make_shared<const Streams>(streams)};
    }
    return m_snapshot;
}

bool Recording::commit()
{
    markStatus();
    publishNames();
    m_streams.forEach([](auto &stream) { stream.writeTail(); });
    m_file->write(SessionFile::CatalogKey, {}, encodeCatalog(m_catalog));
    if (std::exchange(m_namesUnwritten, false)) {
        m_file->write(SessionFile::NamesKey, {}, encodeNames(m_catalog));
    }
    m_file->write(SessionFile::StatusKey, {}, encodeBlock(std::vector{m_status}));
    if (std::exchange(m_writtenPinnedSpans, m_streams.pinnedSpans) != m_streams.pinnedSpans) {
        m_file->write(SessionFile::PinnedSpansKey, {}, encodeBlock(*m_streams.pinnedSpans));
    }
    m_file->write([this](Database &database) {
        writePlainFacts(database, m_catalog, m_now);
        for (std::uint32_t index = 0; index < m_plainRows.size(); ++index) {
            if (PlainRow &row = m_plainRows[index]; std::exchange(row.changed, false)) {
                writePlainCounter(database, m_catalog, CounterId{index},
                                  row.reported.calls != 0 ? row.reported : row.received);
            }
        }
    });
    return m_file->tryCommit();
}

} // namespace cyclesight
