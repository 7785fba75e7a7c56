#include "capture/capture.h"

#include "capture/message_translation.h"
#include "capture/recorder.h"
#include "capture/unsaved_captures.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/error_text.h"
#include "platform/paths.h"
#include "platform/process.h"
#include "sources/local/demo_source.h"
#include "store/attachments/attached_firmware.h"
#include "store/read/stored_session.h"
#include "symbols/session_symbols.h"

#include <QFile>
#include <QObject>

#include <cmath>
#include <mutex>
#include <thread>
#include <utility>

namespace cyclesight {

/// What a capture takes from an ELF file or a log dictionary.
struct FirmwareTexts {
    explicit FirmwareTexts(const std::filesystem::path &file)
        : formats(readLogFormats(file)), symbols(SessionSymbols::read(file))
    {
    }

    LogFormats formats;
    std::shared_ptr<const SessionSymbols> symbols;
};

namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds publishPeriod(40);
constexpr std::chrono::milliseconds commitPeriod(500);

std::optional<FirmwareTexts> firmwareTextsOf(const CaptureOptions &options)
{
    if (!options.dictionary.empty()) {
        return FirmwareTexts(options.dictionary);
    }
    // If the demo is missing, its source reports that.
    if (options.source.kind == SourceSpec::Kind::Demo && QFile::exists(elfOfProgram(demoProgram()))) {
        return FirmwareTexts(toPath(elfOfProgram(demoProgram())));
    }
    return std::nullopt;
}

} // namespace

/// The thread between a source and its recorder.
class Capture::Ingest {
public:
    explicit Ingest(CaptureOptions options)
        : m_options(std::move(options)), m_newTexts(firmwareTextsOf(m_options)),
          m_source(m_options.makeSource(m_options.source, m_inbox)), m_thread([this] { run(); })
    {
    }
    ~Ingest() { stop(); }

    CaptureState state() const;
    /// Sends the command to the counter on every core that has it, or without a counter to every core.
    bool send(DeviceCommand command, std::optional<CounterId> counter);
    void configure(const SerialSettings &settings);
    void setTexts(FirmwareTexts texts);
    void setPatterns(std::shared_ptr<const LinePatterns> patterns);
    void saveAs(const std::filesystem::path &file);
    void stop();

private:
    /// Where commands must go, and how they are encoded.
    struct CommandTargets {
        const InputFormat *format = nullptr;
        std::set<std::uint8_t> cores;
        std::vector<CounterAddress> counters;
    };

    void run();
    void ingestAll();
    void closeSource();

    /// These need `m_fileMutex`.
    void takeNewTexts();
    void accept(const Chunk &chunk);
    void accept(const RecordBatch &batch);
    void accept(const Link &link);
    void createFile();
    void refresh(SteadyClock::time_point now);
    void finishFile();
    void abandonFile(const std::exception &error);
    void publish();

    /// Held while the file is in use, and taken before `m_sharedMutex`.
    std::mutex m_fileMutex;
    CaptureOptions m_options;
    std::optional<UnsavedClaim> m_claim;
    std::filesystem::path m_file;
    std::optional<Recorder> m_recorder; ///< From when the source first opens until the capture ends.
    bool m_hasSession = false;
    Session m_session; ///< The latest snapshot.
    int m_commitsDue = 1;
    SteadyClock::time_point m_committedAt;
    LinkWatch m_watch;
    std::uint64_t m_bytesReceived = 0;
    std::optional<Diagnosis> m_failure;
    bool m_finished = false;

    Inbox m_inbox;

    /// Held only to copy.
    mutable std::mutex m_sharedMutex;
    CaptureState m_state;
    CommandTargets m_targets;
    std::optional<SerialSettings> m_newSettings;
    std::optional<FirmwareTexts> m_newTexts;
    std::optional<std::shared_ptr<const LinePatterns>> m_newPatterns = m_options.patterns;
    std::unique_ptr<Source> m_source;

    std::thread m_thread;
};

CaptureState Capture::Ingest::state() const
{
    const std::lock_guard lock(m_sharedMutex);
    return m_state;
}

bool Capture::Ingest::send(DeviceCommand command, std::optional<CounterId> counter)
{
    const std::lock_guard lock(m_sharedMutex);
    if (!m_source || !m_state.takesCommands) {
        return false;
    }
    QByteArray bytes;
    const auto append = [&](std::uint8_t core, std::optional<record::Key> key) {
        command.core = core;
        command.key = key;
        std::ranges::copy(m_targets.format->encodeCommand(command), std::back_inserter(bytes));
    };
    if (counter) {
        for (const CounterAddress &address : m_targets.counters) {
            if (address.counter == counter) {
                append(address.core, address.key);
            }
        }
    } else {
        for (const std::uint8_t core : m_targets.cores) {
            append(core, std::nullopt);
        }
    }
    if (!bytes.isEmpty()) {
        m_source->send(bytes);
    }
    return !bytes.isEmpty();
}

void Capture::Ingest::configure(const SerialSettings &settings)
{
    const std::lock_guard lock(m_sharedMutex);
    m_newSettings = settings;
    if (m_source) {
        m_source->configure(settings);
    }
}

void Capture::Ingest::setTexts(FirmwareTexts texts)
{
    const std::lock_guard lock(m_sharedMutex);
    m_newTexts = std::move(texts);
}

void Capture::Ingest::setPatterns(std::shared_ptr<const LinePatterns> patterns)
{
    const std::lock_guard lock(m_sharedMutex);
    m_newPatterns = std::move(patterns);
}

void Capture::Ingest::saveAs(const std::filesystem::path &file)
{
    const std::lock_guard lock(m_fileMutex);
    if (!m_hasSession) {
        throw InputError(QObject::tr("There is nothing to save: the source has not opened.").toStdString());
    }
    if (std::error_code ignored; std::filesystem::equivalent(file, m_file, ignored)) {
        return;
    }
    const bool wasNamed = !m_claim && !m_file.empty();
    if (m_recorder) {
        m_recorder->builder().moveTo(file, wasNamed ? OldFile::Keep : OldFile::Remove);
    } else {
        saveSession(m_session, file);
    }
    // From here on the capture is in the new file, so the remaining steps must not be cancelled.
    const CancellationScope uncancellable({});
    m_session = m_recorder ? m_recorder->builder().snapshot() : openSession(file);
    const std::filesystem::path previous = std::exchange(m_file, file);
    if (m_claim && !m_recorder) {
        removeSession(previous);
    }
    m_claim.reset();
    publish();
}

void Capture::Ingest::stop()
{
    // The source is closed first, while the ingest thread still takes its last bytes.
    closeSource();
    m_inbox.close();
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void Capture::Ingest::run()
{
    std::unique_lock lock(m_fileMutex, std::defer_lock);
    try {
        ingestAll();
        lock.lock();
        finishFile();
    } catch (const std::exception &error) {
        if (!lock) {
            lock.lock();
        }
        abandonFile(error);
    }
    m_inbox.close();
    closeSource();
    m_finished = true;
    publish();
}

void Capture::Ingest::ingestAll()
{
    SteadyClock::time_point due = SteadyClock::now();
    while (!m_inbox.drained()) {
        const std::optional<Delivery> delivery =
            m_inbox.take(std::chrono::ceil<std::chrono::milliseconds>(due - SteadyClock::now()));
        const std::lock_guard lock(m_fileMutex);
        if (delivery) {
            std::visit([this](const auto &content) { accept(content); }, *delivery);
        }
        if (const SteadyClock::time_point now = SteadyClock::now(); now >= due) {
            refresh(now);
            publish();
            due = now + publishPeriod;
        }
    }
}

void Capture::Ingest::closeSource()
{
    std::unique_lock lock(m_sharedMutex);
    const std::unique_ptr<Source> source = std::move(m_source);
    // Closing waits for the source's thread, which may be waiting for room in the inbox.
    lock.unlock();
}

void Capture::Ingest::takeNewTexts()
{
    std::unique_lock lock(m_sharedMutex);
    const std::optional<FirmwareTexts> texts = std::exchange(m_newTexts, std::nullopt);
    const auto patterns = std::exchange(m_newPatterns, std::nullopt);
    lock.unlock();
    if (patterns) {
        m_recorder->setPatterns(*patterns);
    }
    if (texts) {
        m_recorder->setLogFormats(texts->formats);
        m_recorder->setSymbols(texts->symbols);
    }
}

void Capture::Ingest::accept(const Chunk &chunk)
{
    takeNewTexts();
    m_bytesReceived += chunk.bytes.size();
    m_recorder->feed({chunk.bytes.constData(), static_cast<std::size_t>(chunk.bytes.size())}, chunk.arrival);
}

void Capture::Ingest::accept(const RecordBatch &batch)
{
    takeNewTexts();
    m_bytesReceived += batch.bytesRead;
    m_recorder->add(batch.records, batch.arrival);
}

void Capture::Ingest::accept(const Link &link)
{
    const bool wasUp = m_watch.link().state == Link::State::Open;
    m_watch.noteLink(link, SteadyClock::now());
    if (link.state == Link::State::Ended || link.state == Link::State::Failed) {
        m_inbox.close();
    } else if (link.state == Link::State::Open && !m_recorder) {
        createFile();
    } else if (link.state == Link::State::Listening && wasUp) {
        m_recorder->endConnection();
    } else if (link.state != Link::State::Open && wasUp) {
        m_recorder->markLinkLost();
    }
}

void Capture::Ingest::createFile()
{
    std::filesystem::path file;
    if (m_options.keep == CaptureOptions::Keep::Unsaved) {
        file = m_claim.emplace().file();
    } else if (m_options.keep == CaptureOptions::Keep::Named) {
        file = m_options.file;
    }
    const std::string name = m_options.source.name.toStdString();
    const InputInfo input{
        .name = name, .live = true, .swo = m_options.source.swo, .systemView = m_options.source.isSystemView()};
    SessionBuilder &builder = m_recorder.emplace(input, name, file).builder();
    try {
        const Session session = builder.snapshot();
        if (m_options.firmware) {
            attachFirmware(session, *m_options.firmware);
        }
        m_session = session;
    } catch (const InputError &) {
        // An empty file would stand in the way of the next try.
        m_recorder.reset();
        removeSession(file);
        throw;
    }
    if (m_options.maxBytes) {
        builder.limitSize(*m_options.maxBytes);
    }
    m_file = file;
    m_hasSession = true;
}

/// Renews the snapshot, and commits if that is due. Without new records it does nothing.
void Capture::Ingest::refresh(SteadyClock::time_point now)
{
    if (!m_recorder) {
        return;
    }
    SessionBuilder &builder = m_recorder->builder();
    // On a busy host the bytes may be seconds old, which does not mean that the board has fallen silent since.
    if (m_recorder->tick(m_inbox.takenUntil(std::chrono::system_clock::now()))) {
        m_session = builder.snapshot();
        // What waits for more input, such as an unfinished line, is stored by the second commit without any.
        m_commitsDue = 2;
        CommandTargets targets{m_recorder->decoder().format(), m_recorder->cores(), builder.addresses()};
        const std::lock_guard lock(m_sharedMutex);
        m_targets = std::move(targets);
    }
    if (m_commitsDue > 0 && now - m_committedAt >= commitPeriod) {
        m_commitsDue -= builder.commit() ? 1 : 0;
        m_session = builder.snapshot();
        m_committedAt = now;
    }
}

void Capture::Ingest::finishFile()
{
    if (!m_recorder) {
        return;
    }
    m_session = m_recorder->finish();
    m_recorder.reset();
    if (m_claim && holdsNothing(m_session)) {
        removeSession(std::exchange(m_file, {}));
        m_claim.reset();
    }
}

/// After a failure, the snapshot goes back to what the file holds, which may be nothing.
void Capture::Ingest::abandonFile(const std::exception &error)
{
    m_recorder.reset();
    QString outcome = QObject::tr("Nothing was recorded.");
    if (m_hasSession) {
        try {
            m_session = backToLastCommit(m_session);
        } catch (const std::exception &) {
            // The commits of a temporary file need not have reached the disk. The first error is the one to report.
            m_session = {};
        }
        outcome = holdsNothing(m_session) ? QObject::tr("The recording has stopped, and nothing of it could be kept.")
                                          : QObject::tr("The recording has stopped; what was written still opens.");
    }
    m_failure = Diagnosis{Diagnosis::Kind::CannotWrite, errorText(error), outcome};
}

void Capture::Ingest::publish()
{
    const SteadyClock::time_point now = SteadyClock::now();
    CaptureState state{.session = m_session,
                       .link = m_watch.link(),
                       .bytesReceived = m_bytesReceived,
                       .file = m_file,
                       .saved = !m_claim && !m_file.empty(),
                       .finished = m_finished};
    m_watch.noteTraffic(m_bytesReceived, m_session.status().link, now);
    if (!m_session.capabilities().uptime) {
        // Firmware may print its report only once per minute.
        m_watch.restart(now);
    }
    if (m_finished && state.link.state != Link::State::Failed) {
        state.link.state = Link::State::Ended;
    }

    const std::lock_guard lock(m_sharedMutex);
    const std::vector<Boot> &boots = m_session.catalog().boots;
    state.takesCommands = state.link.state == Link::State::Open && !boots.empty() && boots.back().probe.takesCommands &&
                          m_targets.format != nullptr && m_targets.format->encodeCommand != nullptr &&
                          m_options.source.kind != SourceSpec::Kind::StandardInput;
    if (m_newSettings) {
        m_options.source.serial = *std::exchange(m_newSettings, std::nullopt);
        m_watch.restart(now);
    }
    if (m_failure) {
        state.diagnosis = m_failure;
    } else {
        state.diagnosis = m_finished ? m_watch.conclude(m_options.source) : m_watch.diagnose(m_options.source, now);
    }
    m_state = std::move(state);
}

bool holdsNothing(const Session &session)
{
    return session.status().link.frames == 0 && session.status().lines == 0;
}

Capture::Capture(CaptureOptions options)
{
    translateMessages();
    m_ingest = std::make_unique<Ingest>(std::move(options));
}

Capture::~Capture() = default;

CaptureState Capture::state() const
{
    return m_ingest->state();
}

void Capture::stop()
{
    m_ingest->stop();
}

void Capture::saveAs(const std::filesystem::path &file)
{
    m_ingest->saveAs(file);
}

void Capture::configure(const SerialSettings &settings)
{
    m_ingest->configure(settings);
}

void Capture::setDictionary(const std::filesystem::path &file)
{
    m_ingest->setTexts(FirmwareTexts(file));
}

void Capture::setPatterns(std::shared_ptr<const LinePatterns> patterns)
{
    m_ingest->setPatterns(std::move(patterns));
}

bool Capture::resetCounters(std::optional<CounterId> only)
{
    return m_ingest->send({.kind = DeviceCommand::Kind::Reset}, only);
}

bool Capture::setEnabled(CounterId counter, bool enabled)
{
    return m_ingest->send({.kind = DeviceCommand::Kind::SetEnabled, .value = enabled ? 1U : 0U}, counter);
}

bool Capture::setBudget(CounterId counter, Cycles budget)
{
    const Session session = state().session;
    if (session.status().boots == 0) {
        return false;
    }
    // The running boot's clock need not be that of the first, in which Cycles count.
    const double speedUp = static_cast<double>(session.boots().back().probe.clockHz) / session.rate().hz;
    const double ticks = budget.count > 0 ? std::max(1.0, std::round(budget.count * speedUp)) : budget.count;
    const bool fits = ticks >= 0 && ticks <= std::numeric_limits<std::uint32_t>::max();
    return fits && m_ingest->send({.kind = DeviceCommand::Kind::SetBudget, .value = static_cast<std::uint32_t>(ticks)},
                                  counter);
}

} // namespace cyclesight
