#pragma once

#include "capture/capture.h"
#include "gui/state/view_state.h"
#include "gui/window/file_opener.h"
#include "gui/window/file_writes.h"
#include "gui/window/replay.h"

#include <QElapsedTimer>

namespace cyclesight {

/// What the window has open: nothing, a running capture, or a finished session with its replay. It alone gives the
/// view state its session. Failures go to the banner, and leave what was open as it was.
class Workspace : public QObject {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Empty, Live, Recorded };

    explicit Workspace(ViewState &state);

    /// A SOURCE or a FILE, as on the command line.
    void openInput(const QString &input, std::optional<int> baud = std::nullopt);
    void connectTo(const SourceSpec &source);
    void openFile(const QString &file);
    /// Ends the capture and keeps its session open.
    void stopCapture();
    void close();
    /// A running capture carries on in that file.
    void saveAs(const QString &file);
    void configure(const SerialSettings &settings);
    /// For this session, as far as its text is still to be read, and for those after it. False if it is refused.
    bool setLogDictionary(const QString &file);
    /// Live, this holds the view while the capture goes on. Otherwise it pauses or plays the replay.
    void setPaused(bool paused);

    /// Hands the view state the snapshot that is due. The window calls it on each beat.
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
    FileOpener &opener() { return m_opener; }
    FileWrites &writes() { return m_writes; }

signals:
    /// Mode, pause, source or file.
    void changed();

private:
    void reset();
    void showOpened(const QString &file, const Session &session);
    void advanceCapture();
    void advanceReplay();
    void noteSaved(const QString &file);
    void send(const BoardCommand &command);

    ViewState &m_state;
    FileOpener m_opener;
    FileWrites m_writes;
    Mode m_mode = Mode::Empty;
    SourceSpec m_source;
    std::unique_ptr<Capture> m_capture; ///< It outlives its source, because it knows how to save its file.
    CaptureState m_captureState;
    bool m_livePaused = false;
    Session m_whole; ///< Of a finished session.
    Replay m_replay;
    std::optional<Seconds> m_shownPosition;
    QElapsedTimer m_sinceBeat;
    QString m_openedFile;
    QString m_savedFile;
    QString m_logDictionary;
};

} // namespace cyclesight
