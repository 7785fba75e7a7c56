#pragma once

#include "capture/capture.h"
#include "capture/stream_reader.h"
#include "capture/unsaved_captures.h"

namespace cyclesight {

/// The file side of a capture: the session, the name it has, and its last good snapshot. One thread at a time may use
/// it. Whatever writes throws InputError when the disk refuses.
class CaptureFile {
public:
    /// Creates the file.
    explicit CaptureFile(const CaptureOptions &options);

    void setLogFormats(const LogFormats &formats);
    void read(const QByteArray &bytes, std::optional<SessionBuilder::WallTime> arrival);
    void markLinkLost();
    /// A connection ended as it should. What it left unfinished is not joined to the next one's bytes.
    void endConnection();
    /// Renews `session`, and commits if that is due. Without new bytes it does nothing.
    void refresh(std::chrono::steady_clock::time_point now);
    /// An unsaved capture that holds nothing is removed.
    void finish();
    /// Instead of `finish`, after a failed write: `session` goes back to what the file holds, which may be nothing.
    void abandon();
    /// An earlier name that the user chose keeps what it held.
    void saveAs(const std::filesystem::path &file);

    const Session &session() const { return m_session; }
    const std::vector<CounterAddress> &addresses() const { return m_addresses; }
    const std::filesystem::path &file() const { return m_path; }
    bool saved() const { return !m_claim && !m_path.empty(); }

private:
    std::optional<UnsavedClaim> m_claim;
    std::filesystem::path m_path;
    std::optional<SessionBuilder> m_builder; ///< Until the end, as is the reader.
    std::optional<StreamReader> m_reader;
    Session m_session;
    std::vector<CounterAddress> m_addresses;
    char m_lastByte = 0;
    bool m_unseen = true;
    bool m_uncommitted = true;
    std::chrono::steady_clock::time_point m_committedAt;
};

} // namespace cyclesight
