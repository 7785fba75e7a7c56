#pragma once

#include "capture/capture_file.h"
#include "capture/link_watch.h"
#include "sources/source.h"

#include <thread>

namespace cyclesight {

/// The thread between a source and its file. Its calls come from other threads.
class Ingest {
public:
    explicit Ingest(CaptureOptions options);
    ~Ingest();

    /// These never wait for the disk.
    CaptureState state() const;
    std::vector<CounterAddress> addresses() const;
    /// False if there are none, or the board does not take them now.
    bool sendCommands(const QByteArray &frames);
    void configure(const SerialSettings &settings);

    void setLogFormats(LogFormats formats);
    void saveAs(const std::filesystem::path &file);
    void stop();

private:
    void run();
    void ingestAll();
    void accept(const Chunk &chunk);
    void accept(const Link &link);
    void publish();
    void closeSource();

    /// Held while the file is in use, and taken before `m_sharedMutex`.
    std::mutex m_fileMutex;
    CaptureOptions m_options;
    std::optional<LogFormats> m_logFormats;
    std::optional<CaptureFile> m_file; ///< From when the source first opens.
    LinkWatch m_watch;
    std::uint64_t m_bytesReceived = 0;
    std::optional<Diagnosis> m_failure;
    bool m_finished = false;

    Inbox m_inbox;

    /// Held only to copy.
    mutable std::mutex m_sharedMutex;
    CaptureState m_state;
    std::vector<CounterAddress> m_addresses;
    std::optional<SerialSettings> m_newSettings;
    std::unique_ptr<Source> m_source;

    std::thread m_thread;
};

} // namespace cyclesight
