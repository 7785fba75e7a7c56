#pragma once

#include "capture/capture.h"
#include "gui/state/query.h"
#include "gui/state/view_state.h"
#include "gui/workspace/replay.h"

#include <QElapsedTimer>

namespace cyclesight {

/// What the window has open: nothing, a running capture, or a finished session with its replay. It alone gives the
/// view state its session. Failures go to the banner, and leave what was open as it was. Whatever needs a file
/// only starts a file job and returns.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Empty, Live, Recorded };

    explicit Workspace(ViewState &state);

    /// A SOURCE or a FILE, as on the command line.
    void openInput(const QString &input, std::optional<int> baud = std::nullopt);
    void connectTo(SourceSpec source);
    void openFile(const QString &file);
    /// Ends the capture and keeps its session open.
    void stopCapture();
    void close();
    /// The window then shows the session in that file, and a running capture carries on in it.
    void saveAs(const QString &file);
    void configure(const SerialSettings &settings);
    /// For the log lines that this session still has to read, and for later sessions. `accepted` is called once the
    /// file has proved to be usable.
    void setLogDictionary(const QString &file, std::function<void()> accepted = {});
    /// Set, it makes the files and streams that are opened from now on read as SWO.
    void setSwo(const std::optional<SwoSettings> &settings) { m_swo = settings; }
    const std::optional<SwoSettings> &swo() const { return m_swo; }
    /// The user's patterns for console text, as valid TOML or blank. They hold for the lines that a capture still has
    /// to read, and for later inputs. A log that is open, or was just refused, is read again.
    void setPatterns(const QString &toml);
    /// The same from a file, before any input. `accepted` is called once the file has proved to be usable.
    void loadPatterns(const QString &file, std::function<void()> accepted);
    const QString &patternText() const { return m_patternText; }
    /// Live, this holds the view while the capture goes on. Otherwise it pauses or plays the replay.
    void setPaused(bool paused);

    /// Hands the view state the snapshot that is due. The window calls it on each frame.
    void advance();

    Mode mode() const { return m_mode; }
    bool isPaused() const;
    /// Of the running or last capture.
    const SourceSpec &source() const { return m_source; }
    /// Only `link`, `diagnosis` and the like; it is the default for an opened file.
    const CaptureState &capture() const { return m_captureState; }
    /// The file that the user knows the session by; empty while it is unsaved.
    const QString &savedFile() const { return m_savedFile; }
    /// The file's name or else the source, for titles.
    QString name() const;
    Replay &replay() { return m_replay; }

signals:
    /// Mode, pause, source or file.
    void changed();
    /// A session was saved after it had been closed.
    void savedAfterClose();

private:
    void reset();
    void showCapture(const SourceSpec &source, std::shared_ptr<Capture> capture);
    void showOpened(const QString &file, const Session &session, bool unsaved);
    void showSaved(const QString &file, const Session &session);
    void advanceCapture();
    void advanceReplay();
    void showReplayPosition();
    void send(const BoardCommand &command);

    ViewState &m_state;
    Query m_seekQuery;
    std::stop_source m_opening;        ///< Of the file or source that is being opened.
    std::uint64_t m_sessionNumber = 0; ///< Grows each time the session is closed or replaced.
    Mode m_mode = Mode::Empty;
    SourceSpec m_source;
    std::shared_ptr<Capture> m_capture; ///< It outlives its source, because it knows how to save its file.
    CaptureState m_captureState;
    bool m_livePaused = false;
    Session m_whole; ///< Of a finished session.
    Replay m_replay;
    std::optional<Seconds> m_shownPosition;
    QElapsedTimer m_sinceFrame;
    QString m_unsavedFile; ///< Of an unsaved capture that was opened from the start page.
    QString m_savedFile;
    QString m_logDictionary;
    std::optional<SwoSettings> m_swo;
    QString m_patternText;
    std::shared_ptr<const LinePatterns> m_patterns;
    QString m_lastLog; ///< The file that was opened last, while other patterns could give it other figures.
};

} // namespace cyclesight
