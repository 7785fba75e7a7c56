#include "capture/ingest.h"

#include "model/input_error.h"
#include "platform/paths.h"
#include "sources/demo_source.h"

#include <QFile>

namespace cyclesight {
namespace {

using SteadyClock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds publishPeriod(40);

std::optional<LogFormats> logFormatsOf(const CaptureOptions &options)
{
    if (!options.dictionary.empty()) {
        return readLogFormats(options.dictionary);
    }
    // That the demo is missing is for its source to say.
    if (options.source.kind == SourceSpec::Kind::Demo && QFile::exists(demoProgram())) {
        return readLogFormats(toPath(demoProgram()));
    }
    return std::nullopt;
}

} // namespace

Ingest::Ingest(CaptureOptions options)
    : m_options(std::move(options)), m_logFormats(logFormatsOf(m_options)),
      m_source(startSource(m_options.source, m_inbox)), m_thread([this] { run(); })
{
}

Ingest::~Ingest()
{
    stop();
}

CaptureState Ingest::state() const
{
    const std::lock_guard lock(m_sharedMutex);
    return m_state;
}

std::vector<CounterAddress> Ingest::addresses() const
{
    const std::lock_guard lock(m_sharedMutex);
    return m_addresses;
}

bool Ingest::sendCommands(const QByteArray &frames)
{
    const std::lock_guard lock(m_sharedMutex);
    if (frames.isEmpty() || !m_source || !m_state.takesCommands) {
        return false;
    }
    m_source->send(frames);
    return true;
}

void Ingest::configure(const SerialSettings &settings)
{
    const std::lock_guard lock(m_sharedMutex);
    m_newSettings = settings;
    if (m_source) {
        m_source->configure(settings);
    }
}

void Ingest::setLogFormats(LogFormats formats)
{
    const std::lock_guard lock(m_fileMutex);
    if (m_file) {
        m_file->setLogFormats(formats);
    }
    m_logFormats = std::move(formats);
}

void Ingest::saveAs(const std::filesystem::path &file)
{
    const std::lock_guard lock(m_fileMutex);
    if (!m_file) {
        throw InputError(QObject::tr("There is nothing to save: the source has not opened.").toStdString());
    }
    m_file->saveAs(file);
    publish();
}

void Ingest::stop()
{
    // The source first, while this thread still takes what it has left.
    closeSource();
    m_inbox.close();
    if (m_thread.joinable()) {
        m_thread.join();
    }
}

void Ingest::run()
{
    std::unique_lock lock(m_fileMutex, std::defer_lock);
    try {
        ingestAll();
        lock.lock();
        if (m_file) {
            m_file->finish();
        }
    } catch (const std::exception &error) {
        if (!lock) {
            lock.lock();
        }
        QString outcome = QObject::tr("Nothing was recorded.");
        if (m_file) {
            m_file->abandon();
            outcome = holdsNothing(m_file->session())
                          ? QObject::tr("The recording has stopped, and nothing of it could be kept.")
                          : QObject::tr("The recording has stopped; what was written still opens.");
        }
        m_failure = Diagnosis{Diagnosis::Kind::CannotWrite, QString::fromUtf8(error.what()), outcome};
    }
    m_inbox.close();
    closeSource();
    m_finished = true;
    publish();
}

void Ingest::ingestAll()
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
            if (m_file) {
                m_file->refresh(now);
            }
            publish();
            due = now + publishPeriod;
        }
    }
}

void Ingest::accept(const Chunk &chunk)
{
    m_bytesReceived += chunk.bytes.size();
    m_file->read(chunk.bytes, chunk.arrival);
}

void Ingest::accept(const Link &link)
{
    const bool wasUp = m_watch.link().state == Link::State::Open;
    m_watch.noteLink(link, SteadyClock::now());
    if (link.state == Link::State::Ended || link.state == Link::State::Failed) {
        m_inbox.close();
    } else if (link.state == Link::State::Open && !m_file) {
        m_file.emplace(m_options);
        if (m_logFormats) {
            m_file->setLogFormats(*m_logFormats);
        }
    } else if (link.state == Link::State::Listening && wasUp) {
        m_file->endConnection();
    } else if (link.state != Link::State::Open && wasUp) {
        m_file->markLinkLost();
    }
}

void Ingest::publish()
{
    const SteadyClock::time_point now = SteadyClock::now();
    CaptureState state{.link = m_watch.link(), .bytesReceived = m_bytesReceived, .finished = m_finished};
    if (m_file) {
        state.session = m_file->session();
        state.file = m_file->file();
        state.saved = m_file->saved();
        m_watch.noteTraffic(m_bytesReceived, state.session.status().link, now);
        if (!state.session.capabilities().uptime) {
            // Firmware may print its report once a minute.
            m_watch.restart(now);
        }
    }
    if (m_finished && state.link.state != Link::State::Failed) {
        state.link.state = Link::State::Ended;
    }
    const std::vector<Boot> &boots = state.session.catalog().boots;
    state.takesCommands = state.link.state == Link::State::Open && !boots.empty() && boots.back().probe.takesCommands &&
                          m_options.source.kind != SourceSpec::Kind::StandardInput;

    const std::lock_guard lock(m_sharedMutex);
    if (m_newSettings) {
        m_options.source.serial = *std::exchange(m_newSettings, std::nullopt);
        m_watch.restart(now);
    }
    if (m_failure) {
        state.diagnosis = m_failure;
    } else {
        state.diagnosis = m_finished ? m_watch.conclude(m_options.source) : m_watch.diagnose(m_options.source, now);
    }
    if (m_file) {
        m_addresses = m_file->addresses();
    } else {
        state.session = m_state.session;
    }
    m_state = std::move(state);
}

void Ingest::closeSource()
{
    std::unique_lock lock(m_sharedMutex);
    const std::unique_ptr<Source> source = std::move(m_source);
    // Closing waits for the source's thread, which may be waiting for room in the inbox.
    lock.unlock();
}

} // namespace cyclesight
