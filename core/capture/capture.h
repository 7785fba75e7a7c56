#pragma once

#include "capture/diagnosis.h"
#include "model/footprint.h"
#include "store/read/session.h"

namespace cyclesight {

class Ingest;

struct CaptureOptions {
    enum class Keep : std::uint8_t {
        Unsaved,   ///< In the folder of unsaved captures, until `saveAs`.
        Named,     ///< In `file`, which is replaced once the source has opened.
        Temporary, ///< Gone with its last snapshot.
    };
    SourceSpec source;
    Keep keep = Keep::Unsaved;
    std::filesystem::path file;
    std::filesystem::path dictionary;      ///< An ELF or JSON file with the text of PERF_LOG. The demo brings its own.
    std::optional<std::uint64_t> maxBytes; ///< For SessionBuilder::limitSize.
    std::optional<Footprint> firmware;     ///< Attached to the session from its start.
};

/// A capture at one moment.
struct CaptureState {
    Session session; ///< Renewed up to 25 times a second; equal to the previous one if nothing came.
    Link link;
    std::optional<Diagnosis> diagnosis; ///< Worth a banner. It clears itself when frames come again.
    std::uint64_t bytesReceived = 0;
    std::filesystem::path file; ///< Empty until the source has opened, and for a temporary capture.
    bool saved = false;         ///< The file has a name that the user chose.
    bool takesCommands = false; ///< The link is up, runs both ways, and the probe has a reader.
    bool finished = false;      ///< Stopped, ended or failed: `session` is final.
};

/// Whether a session has neither a frame nor a line of text.
bool holdsNothing(const Session &session);

/// Joins a source to a session file on an ingest thread, and commits twice a second. Nothing is signalled: pull `state`
/// on a timer. One thread owns a capture; `state` may be called from any.
class Capture {
public:
    /// Throws InputError for an unreadable dictionary. What goes wrong later shows in the state's diagnosis.
    explicit Capture(CaptureOptions options);
    ~Capture();
    Capture(const Capture &) = delete;
    Capture &operator=(const Capture &) = delete;

    CaptureState state() const;
    /// Closes the source, and returns when all that it had read is on disk.
    void stop();
    /// Replaces `file`; a live capture carries on in it. After an InputError it carries on where it was.
    void saveAs(const std::filesystem::path &file);
    /// Changes baud rate, lines or flow control without closing the port or leaving the session.
    void configure(const SerialSettings &settings);
    /// For the log lines that come from now on. Throws InputError, and then keeps the one it had.
    void setDictionary(const std::filesystem::path &file);

    /// These go to the running board, whose next report shows the effect. They return false if they cannot be sent.
    bool resetCounters(std::optional<CounterId> only = std::nullopt);
    bool setEnabled(CounterId counter, bool enabled);
    /// A budget of 0 removes it.
    bool setBudget(CounterId counter, Cycles budget);

private:
    std::unique_ptr<Ingest> m_ingest;
};

} // namespace cyclesight
