#pragma once

#include "model/records.h"
#include "store/read/session.h"

namespace cyclesight {

/// Where a probe's command must go to reach a counter.
struct CounterAddress {
    CounterId counter{};
    std::uint8_t core = 0;
    record::Key key{};
};

/// Turns records into a session file. One thread owns it; the snapshots may go to any.
/// A failed write throws InputError and ends the builder's use. What was committed before still opens.
class SessionBuilder {
public:
    using WallTime = std::chrono::system_clock::time_point;

    /// Creates or replaces `file`. With an empty path the session lives in a temporary file that goes with its last
    /// snapshot. `source` is shown to the user.
    SessionBuilder(const std::filesystem::path &file, std::string source);
    ~SessionBuilder();

    static constexpr std::uint64_t smallestSizeLimit = 8 << 20;
    /// Keeps the file under that size. The oldest spans go first; totals, summaries and the worst moments stay.
    void limitSize(std::uint64_t maxBytes);

    /// `arrival` is when the bytes were read from a live source; a file has none. It places boots and text in time and
    /// checks the board's clock.
    void add(const Records &records, std::optional<WallTime> arrival = std::nullopt);
    /// Call it often while a live source is open. True if the session has changed, because the board is silent.
    bool noteListening(WallTime now);
    /// The link went down. The time until the next frame is marked as a gap.
    void markLinkLost();

    /// All that was added so far. `Session::asOf` gives the same view again later.
    Session snapshot();
    /// Makes all that was added durable. A live capture calls it twice per second. False if another program's
    /// reading held it up.
    bool commit();
    /// Commits, gives the file another name, replacing what is there, and carries on in it. If that fails, the
    /// recording goes on under the old name.
    void moveTo(const std::filesystem::path &file, OldFile old = OldFile::Remove);
    /// Commits, with an unfinished console line too. Nothing may be added afterwards.
    Session finish();

    /// Of the running boot.
    std::vector<CounterAddress> addresses() const;

private:
    bool write();

    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace cyclesight
