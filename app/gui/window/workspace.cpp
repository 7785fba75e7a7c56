#include "gui/window/workspace.h"

#include "capture/firmware_file.h"
#include "capture/unsaved_captures.h"
#include "gui/start/recent_files.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "sources/serial/remembered_settings.h"
#include "symbols/logs/log_dictionary.h"

#include <QFileInfo>

namespace cyclesight {

namespace {

QString savedText(const QString &file)
{
    return Workspace::tr("Saved %1").arg(QFileInfo(file).fileName());
}

} // namespace

Workspace::Workspace(ViewState &state) : m_state(state), m_opener(state), m_writes(state)
{
    connect(&m_opener, &FileOpener::opened, this, &Workspace::showOpened);
    connect(&state, &ViewState::commandRequested, this, &Workspace::send);
    m_sinceBeat.start();
}

void Workspace::openInput(const QString &input, std::optional<int> baud)
{
    if (!namesSource(input)) {
        openFile(input);
        return;
    }
    SourceSpec source = parseSource(input);
    source.serial.baud = baud.value_or(source.serial.baud);
    connectTo(source);
}

void Workspace::reset()
{
    m_capture.reset();
    m_captureState = {};
    m_livePaused = false;
    m_whole = {};
    m_replay = Replay();
    m_shownPosition.reset();
    m_openedFile.clear();
    m_savedFile.clear();
}

void Workspace::connectTo(const SourceSpec &source)
{
    std::unique_ptr<Capture> capture;
    try {
        capture = std::make_unique<Capture>(CaptureOptions{.source = source, .dictionary = toPath(m_logDictionary)});
    } catch (const InputError &error) {
        emit m_state.failed(QString::fromUtf8(error.what()));
        m_logDictionary.clear();
        return;
    }
    m_source = source;
    reset();
    m_capture = std::move(capture);
    if (m_source.kind == SourceSpec::Kind::Serial) {
        rememberSettings(m_source.name, m_source.serial);
    }
    m_mode = Mode::Live;
    m_state.replaceSession({}, {.live = true, .advancing = true});
    emit changed();
}

void Workspace::openFile(const QString &file)
{
    if (isElfFile(file)) {
        emit m_state.firmwareRequested(file);
    } else {
        m_opener.open(file, m_logDictionary);
    }
}

void Workspace::showOpened(const QString &file, const Session &session)
{
    reset();
    m_mode = Mode::Recorded;
    m_whole = session;
    m_replay = Replay(session.extent().to);
    m_shownPosition = m_replay.position();
    m_openedFile = file;
    if (!isUnsaved(toPath(file))) {
        m_savedFile = file;
        addRecentFile(file);
    }
    m_state.replaceSession(session);
    emit changed();
}

void Workspace::stopCapture()
{
    if (m_mode != Mode::Live) {
        return;
    }
    m_capture->stop();
    if (holdsNothing(m_capture->state().session)) {
        close();
    } else {
        advanceCapture();
    }
}

void Workspace::close()
{
    reset();
    m_mode = Mode::Empty;
    m_state.replaceSession({});
    emit changed();
}

void Workspace::saveAs(const QString &file)
{
    if (m_capture) {
        try {
            m_capture->saveAs(toPath(file));
            noteSaved(file);
        } catch (const InputError &error) {
            emit m_state.failed(QString::fromUtf8(error.what()));
        }
        return;
    }
    m_writes.start(file,
                   [this, session = m_whole, opened = m_openedFile, unsaved = m_savedFile.isEmpty(),
                    file]() -> FileWrites::Finish {
                       if (unsaved) {
                           saveUnsavedCapture(toPath(opened), toPath(file));
                       } else {
                           saveSession(session, toPath(file));
                       }
                       return [this, opened, file] {
                           // Another session may have been opened meanwhile.
                           if (m_openedFile == opened) {
                               noteSaved(file);
                           }
                           return savedText(file);
                       };
                   });
}

void Workspace::noteSaved(const QString &file)
{
    m_savedFile = file;
    addRecentFile(file);
    emit m_state.announced(savedText(file));
    emit changed();
}

void Workspace::configure(const SerialSettings &settings)
{
    if (m_mode == Mode::Live && m_source.kind == SourceSpec::Kind::Serial && settings != m_source.serial) {
        m_source.serial = settings;
        m_capture->configure(settings);
        rememberSettings(m_source.name, settings);
    }
}

bool Workspace::setLogDictionary(const QString &file)
{
    try {
        if (m_mode == Mode::Live) {
            m_capture->setDictionary(toPath(file));
        } else {
            // Read only to say now, and not at the next connection, if it is of no use.
            readLogFormats(toPath(file));
        }
        m_logDictionary = file;
        emit m_state.announced(tr("New log lines take their text from %1").arg(QFileInfo(file).fileName()));
        return true;
    } catch (const InputError &error) {
        emit m_state.failed(QString::fromUtf8(error.what()));
        return false;
    }
}

bool Workspace::isPaused() const
{
    return m_mode == Mode::Live ? m_livePaused : !m_replay.isPlaying();
}

void Workspace::setPaused(bool paused)
{
    if (m_mode == Mode::Live) {
        m_livePaused = paused;
    } else {
        m_replay.setPlaying(!paused);
        m_sinceBeat.restart();
    }
    emit changed();
}

QString Workspace::name() const
{
    if (!m_savedFile.isEmpty()) {
        return QFileInfo(m_savedFile).fileName();
    }
    return m_capture ? m_source.name : QString::fromStdString(m_whole.catalog().source);
}

void Workspace::advance()
{
    try {
        if (m_mode == Mode::Live) {
            advanceCapture();
        } else if (m_mode == Mode::Recorded) {
            advanceReplay();
        }
    } catch (const InputError &error) {
        m_replay.setPlaying(false);
        emit m_state.failed(QString::fromUtf8(error.what()));
    }
}

void Workspace::advanceCapture()
{
    m_captureState = m_capture->state();
    if (m_captureState.finished) {
        m_mode = Mode::Recorded;
        m_whole = m_captureState.session;
        m_replay = Replay(m_whole.extent().to);
        advanceReplay();
        emit changed();
        return;
    }
    if (!m_livePaused) {
        m_state.setSession(m_captureState.session);
    }
    Feed feed{.live = true, .advancing = !m_livePaused, .takesCommands = m_captureState.takesCommands};
    if (m_source.kind == SourceSpec::Kind::Serial) {
        feed.baud = m_source.serial.baud;
    }
    m_state.setFeed(feed);
}

void Workspace::advanceReplay()
{
    m_replay.advance(std::chrono::milliseconds(m_sinceBeat.restart()));
    if (m_shownPosition != m_replay.position()) {
        m_shownPosition = m_replay.position();
        m_state.setSession(m_replay.atEnd() ? m_whole : m_whole.asOf(m_replay.position()));
    }
    const Feed feed{.advancing = m_replay.isPlaying()};
    if (feed != m_state.feed()) {
        m_state.setFeed(feed);
        emit changed();
    }
}

void Workspace::send(const BoardCommand &command)
{
    bool sent = false;
    if (m_mode == Mode::Live) {
        const CounterId counter = command.counter.value_or(noCounter);
        switch (command.kind) {
        case BoardCommand::Kind::Reset:
            sent = m_capture->resetCounters(command.counter);
            break;
        case BoardCommand::Kind::Enable:
        case BoardCommand::Kind::Disable:
            sent = m_capture->setEnabled(counter, command.kind == BoardCommand::Kind::Enable);
            break;
        case BoardCommand::Kind::SetBudget:
            sent = m_capture->setBudget(counter, command.budget);
            break;
        }
    }
    if (sent) {
        emit m_state.announced(tr("Sent to the board"));
    } else {
        emit m_state.failed(tr("The command was not sent. The link is down, or the board has not named that counter "
                               "since it last started."));
    }
}

} // namespace cyclesight
