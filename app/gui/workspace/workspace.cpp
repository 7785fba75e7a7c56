#include "gui/workspace/workspace.h"

#include "capture/firmware_file.h"
#include "capture/open_file.h"
#include "capture/unsaved_captures.h"
#include "decoders/patterns/pattern_file.h"
#include "gui/workspace/file_work.h"
#include "gui/workspace/recent_files.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "sources/serial/remembered_settings.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/attached_symbols.h"
#include "symbols/logs/log_dictionary.h"

#include <QFileInfo>

#include <utility>
#include <variant>

namespace cyclesight {

Workspace::Workspace(ViewState &state) : m_state(state), m_seekQuery(state)
{
    connect(&state.events(), &WindowEvents::commandRequested, this, &Workspace::send);
    m_sinceFrame.start();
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
    m_opening.request_stop();
    ++m_sessionNumber;
    if (m_capture) {
        m_state.files().runInOrder([capture = std::exchange(m_capture, nullptr)] { capture->stop(); });
    }
    m_captureState = {};
    m_livePaused = false;
    m_whole = {};
    m_replay = Replay();
    m_shownPosition.reset();
    m_unsavedFile.clear();
    m_savedFile.clear();
    m_lastLog.clear();
}

void Workspace::connectTo(SourceSpec source)
{
    source.swo = source.isDebugger() || source.kind == SourceSpec::Kind::Demo ? std::nullopt : m_swo;
    using CaptureOrError = std::pair<std::shared_ptr<Capture>, QString>;
    m_state.files().read(
        source.name, this,
        [options = CaptureOptions{.source = source, .dictionary = toPath(m_logDictionary), .patterns = m_patterns}]()
            -> CaptureOrError {
            try {
                return {std::make_shared<Capture>(options), {}};
            } catch (const InputError &error) {
                return {nullptr, QString::fromUtf8(error.what())};
            }
        },
        [this, source](CaptureOrError started) {
            if (started.first) {
                showCapture(source, std::move(started.first));
            } else {
                // Only the dictionary can have failed. Without it, the next attempt connects.
                m_logDictionary.clear();
                emit m_state.events().failed(started.second);
            }
        },
        replaceRead(m_opening));
}

void Workspace::showCapture(const SourceSpec &source, std::shared_ptr<Capture> capture)
{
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
    const std::stop_source stop = replaceRead(m_opening);
    m_lastLog = file;
    m_state.files().read(
        file, this,
        [file, dictionary = m_logDictionary, swo = m_swo, patterns = m_patterns, token = stop.get_token()] {
            return openInputFile(file, dictionary, swo, patterns, token);
        },
        [this, file](const OpenedInput &opened) {
            if (opened.session) {
                showOpened(file, *opened.session, opened.unsaved);
                if (!opened.refusal.isEmpty()) {
                    emit m_state.events().failed(opened.refusal);
                }
                m_lastLog = opened.imported && file != "-" ? file : QString();
            } else {
                m_lastLog.clear();
                emit m_state.events().firmwareRequested(file);
            }
        },
        stop);
}

void Workspace::showOpened(const QString &file, const Session &session, bool unsaved)
{
    reset();
    m_mode = Mode::Recorded;
    m_whole = session;
    m_replay = Replay(session.extent().to);
    m_shownPosition = m_replay.position();
    if (unsaved) {
        m_unsavedFile = file;
    } else {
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
    if (holdsNothing(m_capture->state().session)) {
        close();
    } else {
        // A later frame notices that it has finished.
        m_state.files().runInOrder([capture = m_capture] { capture->stop(); });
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
    m_state.files().saveSession(
        file, this,
        [capture = m_capture, unsavedFile = m_unsavedFile, file](const Session &session) {
            const std::shared_ptr<const SessionSymbols> symbols = symbolsOf(session);
            if (capture) {
                capture->saveAs(toPath(file));
            }
            Session saved = capture ? capture->state().session : saveOpenedSession(session, unsavedFile, file);
            // They may have been chosen after the recording.
            keepSymbols(saved, symbols);
            return saved;
        },
        [this, file, sessionNumber = m_sessionNumber](const Session &saved) {
            addRecentFile(file);
            emit m_state.events().announced(tr("Saved %1").arg(QFileInfo(file).fileName()));
            if (sessionNumber == m_sessionNumber) {
                showSaved(file, saved);
            } else {
                emit savedAfterClose();
            }
        });
}

void Workspace::showSaved(const QString &file, const Session &session)
{
    m_savedFile = file;
    if (m_mode == Mode::Recorded) {
        // A capture may have received more between the save and its end.
        m_whole = m_capture ? m_capture->state().session : session;
        m_shownPosition.reset();
    }
    advance();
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

void Workspace::setPatterns(const QString &toml)
{
    m_state.files().read(
        {}, this, [toml] { return toml.trimmed().isEmpty() ? nullptr : patternsFromToml(toml, tr("The text")); },
        [this, toml](std::shared_ptr<const LinePatterns> patterns) {
            m_patternText = toml;
            m_patterns = std::move(patterns);
            if (m_mode == Mode::Live) {
                m_capture->setPatterns(m_patterns);
            } else if (!m_lastLog.isEmpty()) {
                openFile(QString(m_lastLog));
                return;
            }
            emit m_state.events().announced(tr("New console lines are read with these patterns"));
        });
}

void Workspace::loadPatterns(const QString &file, std::function<void()> accepted)
{
    using TextAndPatterns = std::pair<QString, std::shared_ptr<const LinePatterns>>;
    m_state.files().read(
        file, this,
        [file]() -> TextAndPatterns {
            const QString text = readPatternText(toPath(file));
            return {text, patternsFromToml(text, file)};
        },
        [this, accepted = std::move(accepted)](const TextAndPatterns &read) {
            std::tie(m_patternText, m_patterns) = read;
            accepted();
        });
}

void Workspace::setLogDictionary(const QString &file, std::function<void()> accepted)
{
    m_state.files().read(
        file, this,
        [capture = m_mode == Mode::Live ? m_capture : nullptr, session = m_state.session(), file] {
            attachSymbolsFrom(file, session);
            if (capture) {
                capture->setDictionary(toPath(file));
            } else {
                // It is read only to report an unusable file now, and not at the next connection.
                readLogFormats(toPath(file));
            }
            return file;
        },
        [this, accepted = std::move(accepted)](const QString &dictionary) {
            m_logDictionary = dictionary;
            emit m_state.events().symbolsChanged();
            const bool sampled = m_state.session().status().samples != 0;
            emit m_state.events().announced((sampled ? tr("Samples and new log lines take their text from %1")
                                                     : tr("New log lines take their text from %1"))
                                                .arg(QFileInfo(dictionary).fileName()));
            if (accepted) {
                accepted();
            }
        });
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
        m_sinceFrame.restart();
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
    if (m_mode == Mode::Live) {
        advanceCapture();
    } else if (m_mode == Mode::Recorded) {
        advanceReplay();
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
    m_replay.advance(std::chrono::milliseconds(m_sinceFrame.restart()));
    if (m_shownPosition != m_replay.position()) {
        m_shownPosition = m_replay.position();
        showReplayPosition();
    }
    const Feed feed{.advancing = m_replay.isPlaying()};
    if (feed != m_state.feed()) {
        m_state.setFeed(feed);
        emit changed();
    }
}

void Workspace::showReplayPosition()
{
    if (m_replay.atEnd()) {
        m_seekQuery.cancel();
        m_state.setSession(m_whole);
        return;
    }
    using SessionOrError = std::variant<Session, QString>;
    m_seekQuery.run(
        [whole = m_whole, position = m_replay.position()]() -> SessionOrError {
            try {
                return whole.asOf(position);
            } catch (const InputError &error) {
                return QString::fromUtf8(error.what());
            }
        },
        [this](const SessionOrError &found) {
            if (const Session *session = std::get_if<Session>(&found)) {
                m_state.setSession(*session);
            } else {
                m_replay.setPlaying(false);
                emit m_state.events().failed(std::get<QString>(found));
            }
        });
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
        emit m_state.events().announced(tr("Sent to the board"));
    } else {
        emit m_state.events().failed(
            tr("The command was not sent. The link is down, or the board has not named that counter "
               "since it last started."));
    }
}

} // namespace cyclesight
