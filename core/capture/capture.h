#pragma once

#include "capture/diagnosis.h"
#include "model/footprint.h"
#include "sources/source_factory.h"
#include "store/read/session.h"

namespace cyclesight {

class LinePatterns;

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
    std::shared_ptr<const LinePatterns> patterns{}; ///< The user's own for console text.
    std::function<std::unique_ptr<Source>(const SourceSpec &, Inbox &)> makeSource = startSource;
};

/// A capture at one moment.
struct CaptureState {
    Session session; ///< Renewed up to 25 times per second; equal to the previous one if nothing came.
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

/// Records a live source on a thread of its own, and commits twice per second. Nothing is signalled: poll `state` on a
/// timer. Any thread may call it, but only one may call `stop`. Only `stop`, `saveAs` and `setDictionary` wait for a
/// file.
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
    /// Replaces `file`. A live capture continues in it, and every later snapshot refers to it. A file that the user had
    /// named before keeps what it held. After InputError or Cancelled, the capture continues in its old file.
    void saveAs(const std::filesystem::path &file);
    /// Changes baud rate, lines or flow control without closing the port or leaving the session.
    void configure(const SerialSettings &settings);
    /// For the log lines that come from now on, and all samples. Throws InputError, and then keeps the one it had.
    void setDictionary(const std::filesystem::path &file);
    /// For the console text that comes from now on.
    void setPatterns(std::shared_ptr<const LinePatterns> patterns);

    /// These go to the running board, whose next report shows the effect. They return false if they cannot be sent.
    bool resetCounters(std::optional<CounterId> only = std::nullopt);
    bool setEnabled(CounterId counter, bool enabled);
    /// A budget of 0 removes it.
    bool setBudget(CounterId counter, Cycles budget);

private:
    class Ingest;
    std::unique_ptr<Ingest> m_ingest;
};

} // namespace cyclesight
