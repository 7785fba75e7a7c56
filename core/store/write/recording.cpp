#include "store/write/recording.h"

#include "model/messages.h"
#include "store/file/block_codec.h"
#include "store/file/plain_tables.h"
#include "store/file/session_file.h"

namespace cyclesight {

Recording::Recording(const std::filesystem::path &file, std::string source)
    : m_file(SessionFile::create(file)), spans(m_file, StreamKind::Spans), intervals(m_file, StreamKind::Intervals),
      readings(m_file, StreamKind::Readings), lines(m_file, StreamKind::Lines), statuses(m_file, StreamKind::Statuses)
{
    catalog.source = std::move(source);
    commit();
}

CounterId Recording::counterNamed(const std::string &name, CounterKind kind)
{
    const std::pair key(isTimed(kind) ? CounterKind::Code : kind, name);
    if (const auto found = m_countersByName.find(key); found != m_countersByName.end()) {
        // Setting a budget names a counter before its first span shows what it is.
        if (Counter &counter = catalog.counters[indexOf(found->second)]; counter.kind == CounterKind::Code) {
            counter.kind = kind;
        }
        return found->second;
    }
    if (catalog.counters.size() >= maxCounters) {
        note({record::Note::Kind::TooManyNames});
        return noCounter;
    }
    const auto id = static_cast<CounterId>(catalog.counters.size());
    catalog.counters.push_back({name, kind});
    m_plainRows.emplace_back();
    m_countersByName.emplace(key, id);
    return id;
}

LaneId Recording::laneFor(const Lane &lane)
{
    if (const auto found = m_lanes.find(lane); found != m_lanes.end()) {
        return found->second;
    }
    if (catalog.lanes.size() < maxLanes) {
        catalog.lanes.push_back(lane);
    } else {
        note({record::Note::Kind::TooManyLanes});
    }
    return m_lanes[lane] = static_cast<LaneId>(catalog.lanes.size() - 1);
}

PathId Recording::pathFor(const Path &path)
{
    const std::uint64_t key = indexOf(path.parent) << 32 | indexOf(path.counter) << 16 | indexOf(path.lane);
    if (const auto found = m_paths.find(key); found != m_paths.end()) {
        return found->second;
    }
    if (catalog.paths.size() >= maxPaths) {
        note({record::Note::Kind::TooManyPaths});
        return noPath;
    }
    catalog.paths.push_back(path);
    return m_paths[key] = static_cast<PathId>(catalog.paths.size() - 1);
}

void Recording::note(const record::Note &note)
{
    if (std::ranges::find(catalog.notes, note) == catalog.notes.end()) {
        catalog.notes.push_back(note);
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
    spans.append(span);
}

void Recording::add(const Interval &interval)
{
    PlainRow &row = m_plainRows[indexOf(interval.counter)];
    row.reported.add(interval.totals);
    row.changed = true;
    intervals.append(interval);
}

void Recording::markStatus()
{
    Status status{now,
                  catalog.boots.empty() ? Seconds{} : catalog.boots.back().reportedTo,
                  spans.count(),
                  intervals.count(),
                  readings.count(),
                  lines.count(),
                  catalog.counters.size(),
                  catalog.boots.size(),
                  catalog.totalsBeforeAttach.size(),
                  catalog.gaps.size(),
                  link,
                  board == *m_status.board ? m_status.board : std::make_shared<const BoardState>(board)};
    if (status != m_status) {
        m_status = status;
        statuses.append(std::move(status));
    }
}

Session Recording::snapshot()
{
    markStatus();
    if (m_snapshot.status() != m_status || m_snapshot.catalog().notes != catalog.notes) {
        const Streams streams{spans.snapshot(), intervals.snapshot(), readings.snapshot(),
                              lines.snapshot(), statuses.snapshot(),  pinnedSpans};
        m_snapshot = {std::make_shared<const Catalog>(catalog), m_status, std::make_shared<const Streams>(streams)};
    }
    return m_snapshot;
}

bool Recording::commit()
{
    markStatus();
    spans.writeTail();
    intervals.writeTail();
    readings.writeTail();
    lines.writeTail();
    statuses.writeTail();
    m_file->write(SessionFile::CatalogKey, {}, encodeBlock(catalog));
    m_file->write(SessionFile::StatusKey, {}, encodeBlock(std::vector{m_status}));
    if (std::exchange(m_writtenPinnedSpans, pinnedSpans) != pinnedSpans) {
        m_file->write(SessionFile::PinnedSpansKey, {}, encodeBlock(*pinnedSpans));
    }
    m_file->write([this](Database &database) {
        writePlainFacts(database, catalog, now);
        for (std::uint32_t index = 0; index < m_plainRows.size(); ++index) {
            if (PlainRow &row = m_plainRows[index]; std::exchange(row.changed, false)) {
                writePlainCounter(database, catalog, CounterId{index},
                                  row.reported.calls != 0 ? row.reported : row.received);
            }
        }
    });
    return m_file->tryCommit();
}

} // namespace cyclesight
