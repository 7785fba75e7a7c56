#pragma once

#include "store/file/database_files.h"
#include "store/types/catalog.h"
#include "store/types/status.h"

#include <filesystem>
#include <optional>
#include <string_view>

namespace cyclesight {

struct Streams;

/// An immutable view of a recording up to one moment. It is cheap to copy, safe to use from any thread, and keeps its
/// file open. Bulk data is read on demand through a capped cache, so whatever reads it may throw InputError.
class Session {
public:
    /// An empty session.
    Session();
    Session(std::shared_ptr<const Catalog> catalog, Status status, std::shared_ptr<const Streams> streams);

    /// It may hold names and boots from after this view's end; the accessors below do not.
    const Catalog &catalog() const { return *m_catalog; }
    const Status &status() const { return m_status; }
    const Streams &streams() const { return *m_streams; }
    const ClockRate &rate() const { return m_catalog->rate; }

    /// From 0 to the newest moment, or to the end of a final silence.
    TimeRange extent() const;
    /// The time since the board's last frame, if that is over `limit`. Only a live source can tell.
    std::optional<TimeRange> finalSilence(Seconds limit) const;
    std::optional<TimeRange> finalSilence() const { return finalSilence(usualSilenceLimit()); }
    /// Three times the board's longest pause, and at least three seconds.
    Seconds usualSilenceLimit() const { return 3 * std::max(Seconds(1), m_catalog->longestPause); }
    /// Whether no report is expected soon: the recording is over, or the board has stopped sending.
    bool isAtRest() const { return m_status.ended || m_status.silence > Seconds{}; }

    std::size_t counterCount() const { return m_status.counters; }
    const Counter &counter(CounterId id) const { return m_catalog->counters.at(indexOf(id)); }
    CounterState stateOf(CounterId id) const;
    /// A row of the counter table, by its name.
    std::optional<CounterId> findCounter(std::string_view name) const;
    std::vector<Boot> boots() const;
    std::vector<TimeRange> gaps() const;
    /// What the input of every boot could tell.
    record::Capabilities capabilities() const;
    std::optional<std::chrono::system_clock::time_point> wallClock(Seconds moment) const;

    /// The session as it was seen live at that moment.
    Session asOf(Seconds moment) const;

    /// Whether both show the same data, so that a query need not run again.
    bool operator==(const Session &) const = default;

private:
    std::shared_ptr<const Catalog> m_catalog;
    Status m_status;
    std::shared_ptr<const Streams> m_streams;
};

/// Whether a file that starts with these bytes is an SQLite database, as every session is.
bool looksLikeSession(std::string_view firstBytes);

/// Reads only the index. Throws InputError for a file that is foreign, damaged or from a newer version.
Session openSession(const std::filesystem::path &file);

/// Copies the session's whole file, as of its last commit. What is at `file` is replaced whole or not at all.
/// It reports its progress, and can be cancelled.
void saveSession(const Session &session, const std::filesystem::path &file);

/// Removes a session file, and the journal that a killed recorder may have left beside it.
void removeSession(const std::filesystem::path &file);

} // namespace cyclesight
