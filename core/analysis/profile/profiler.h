#pragma once

#include "analysis/profile/profile.h"
#include "store/read/session.h"

#include <mutex>

namespace cyclesight {

struct Table;

/// Makes the profiles of a growing session. While the session, its symbols and the filter stay the same, each call
/// reads only the new samples. Any thread may call it, and calls wait for each other.
class Profiler {
public:
    /// From this many unread samples on, `preview` reads a random few.
    static constexpr std::uint64_t manySamples = 250'000;

    Profiler();
    ~Profiler();

    /// Of all samples that pass the filter. Throws InputError or Cancelled.
    Profile profile(const Session &session, const ProfileFilter &filter = {});
    /// The same if that is quick, and otherwise a thinned one.
    Profile preview(const Session &session, const ProfileFilter &filter = {});

private:
    class Pass;

    std::mutex m_mutex;
    std::unique_ptr<Pass> m_pass;
};

/// Whether the samples are all that tells where the time goes. Interrupts and tasks may be measured without a marker.
bool hasOnlySamples(const Session &session, const Table &table);

inline Profile makeProfile(const Session &session, const ProfileFilter &filter = {})
{
    return Profiler().profile(session, filter);
}

} // namespace cyclesight
