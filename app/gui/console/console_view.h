#pragma once

#include "gui/state/query.h"
#include "gui/state/view_state.h"

#include <QAbstractScrollArea>

namespace cyclesight {

/// The board's text with its times. It reads only the lines on screen, off the GUI thread, so a frame costs the same
/// for any number. Scrolled to the end, it follows new lines.
class ConsoleView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ConsoleView(ViewState &state);

    void setSession(const Session &session);
    /// Shows only the lines given to `addMatches`, with `text` marked in them; all lines if it is empty.
    void setSearch(const QString &text);
    /// Rising line numbers, after those given before.
    void addMatches(const std::vector<std::uint64_t> &lines);
    void setWallClock(bool wallClock);
    void setPlaceholder(const QString &text);

    int rowCount() const;
    const std::vector<Line> &linesOnScreen() const { return m_lines; }
    bool follows() const { return m_follows; }
    void follow();
    /// To that line, or the first shown after it.
    void scrollToLine(std::uint64_t line);

signals:
    void followingChanged();

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int across, int down) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void contextMenuEvent(QContextMenuEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    std::uint64_t lineOfRow(int row) const;
    int rowOfLine(std::uint64_t line) const;
    int rowAt(QPoint position) const;
    std::vector<std::uint64_t> linesOfRows(int first, int count) const;
    QString timeText(Seconds moment) const;
    void layOut();
    void readScreen();
    void showScreen(std::vector<std::uint64_t> numbers, std::vector<Line> lines);
    void describeCurrent();
    void paintLine(QPainter &painter, const QRect &row, int timeWidth, const Line &line) const;
    void moveCursorTo(int row, bool extend);
    void copySelection();
    void goToCurrent();

    ViewState &m_state;
    Query m_screenQuery;
    Query m_copyQuery;
    Query m_momentQuery;
    Session m_session;
    QString m_search;
    std::vector<std::uint64_t> m_matches;
    std::vector<Line> m_lines;                ///< Those on screen. They follow the scroll bar once they have been read.
    std::vector<std::uint64_t> m_lineNumbers; ///< Of `m_lines`.
    QString m_placeholder;
    bool m_wallClock = false;
    bool m_follows = true;
    bool m_layingOut = false;
    std::optional<std::uint64_t> m_current; ///< Line numbers; the selection runs from anchor to current.
    std::uint64_t m_anchor = 0;
    int m_rowHeight;
};

} // namespace cyclesight
