#include "gui/console/console_view.h"

#include "analysis/system/console.h"
#include "gui/hot_spots/source_dialog.h"
#include "gui/widgets/appearance.h"
#include "text/wall_clock.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace cyclesight {

namespace {

constexpr int consoleMargin = 8;
constexpr int maxCopiedLines = 100000;

QString shownText(const Line &line)
{
    return QString::fromStdString(line.text).replace('\t', "    ");
}

/// `numbers` rise.
std::vector<Line> readNumberedLines(const Session &session, const std::vector<std::uint64_t> &numbers)
{
    if (!numbers.empty() && numbers.back() - numbers.front() + 1 == numbers.size()) {
        return readLines(session, numbers.front(), numbers.size());
    }
    std::vector<Line> lines;
    lines.reserve(numbers.size());
    for (const std::uint64_t number : numbers) {
        lines.push_back(readLines(session, number, 1).at(0));
    }
    return lines;
}

} // namespace

ConsoleView::ConsoleView(ViewState &state)
    : m_state(state), m_screenQuery(state), m_copyQuery(state), m_momentQuery(state),
      m_rowHeight(QFontMetrics(codeFont()).height() + 5)
{
    setObjectName("consoleLines");
    setAccessibleName(tr("The board's text"));
    horizontalScrollBar()->setSingleStep(24);
    connect(&state, &ViewState::sessionReplaced, this, [this] {
        m_current.reset();
        m_matches.clear();
        horizontalScrollBar()->setMaximum(0);
        m_session = {};
        showScreen({}, {});
        follow();
    });
}

void ConsoleView::setSession(const Session &session)
{
    m_session = session;
    layOut();
}

void ConsoleView::setSearch(const QString &text)
{
    m_search = text;
    m_matches.clear();
    layOut();
    if (text.isEmpty() && m_current) {
        scrollToLine(*m_current);
    }
}

void ConsoleView::addMatches(const std::vector<std::uint64_t> &lines)
{
    m_matches.insert(m_matches.end(), lines.begin(), lines.end());
    layOut();
}

void ConsoleView::setWallClock(bool wallClock)
{
    m_wallClock = wallClock;
    readScreen();
}

void ConsoleView::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

int ConsoleView::rowCount() const
{
    return rowOfLine(m_session.status().lines);
}

std::uint64_t ConsoleView::lineOfRow(int row) const
{
    return m_search.isEmpty() ? static_cast<std::uint64_t>(row) : m_matches.at(row);
}

int ConsoleView::rowOfLine(std::uint64_t line) const
{
    const std::uint64_t row = m_search.isEmpty() ? line : std::ranges::lower_bound(m_matches, line) - m_matches.begin();
    return static_cast<int>(std::min<std::uint64_t>(row, std::numeric_limits<int>::max() / 2));
}

int ConsoleView::rowAt(QPoint position) const
{
    return verticalScrollBar()->value() + static_cast<int>(std::floor(position.y() / double(m_rowHeight)));
}

void ConsoleView::follow()
{
    m_follows = true;
    layOut();
    emit followingChanged();
}

void ConsoleView::scrollToLine(std::uint64_t line)
{
    verticalScrollBar()->setValue(rowOfLine(line) - verticalScrollBar()->pageStep() / 3);
}

void ConsoleView::layOut()
{
    {
        const QScopedValueRollback layingOut(m_layingOut, true);
        const int screenful = std::max(viewport()->height() / m_rowHeight, 1);
        QScrollBar *bar = verticalScrollBar();
        bar->setPageStep(screenful);
        bar->setMaximum(std::max(rowCount() - screenful, 0));
        if (m_follows) {
            bar->setValue(bar->maximum());
        }
    }
    readScreen();
}

std::vector<std::uint64_t> ConsoleView::linesOfRows(int first, int count) const
{
    std::vector<std::uint64_t> numbers;
    for (int row = first; row < std::min(first + count, rowCount()); ++row) {
        numbers.push_back(lineOfRow(row));
    }
    return numbers;
}

void ConsoleView::readScreen()
{
    const std::vector<std::uint64_t> numbers =
        linesOfRows(verticalScrollBar()->value(), verticalScrollBar()->pageStep() + 1);
    m_screenQuery.run([session = m_session, numbers] { return readNumberedLines(session, numbers); },
                      [this, numbers](std::vector<Line> lines) { showScreen(numbers, std::move(lines)); });
}

void ConsoleView::describeCurrent()
{
    const auto index = std::find(m_lineNumbers.begin(), m_lineNumbers.end(), m_current) - m_lineNumbers.begin();
    if (index < std::ssize(m_lines)) {
        const QString description = timeText(m_lines[index].at) + u' ' + shownText(m_lines[index]);
        if (description != accessibleDescription()) {
            setAccessibleDescription(description);
        }
    }
}

void ConsoleView::showScreen(std::vector<std::uint64_t> numbers, std::vector<Line> lines)
{
    m_lineNumbers = std::move(numbers);
    m_lines = std::move(lines);
    describeCurrent();
    qsizetype longest = 0;
    for (const Line &line : m_lines) {
        longest = std::max(longest, timeText(line.at).size() + shownText(line).size() + 6);
    }
    // The range only grows, or the bar would come and go as lines scroll by.
    const int width = static_cast<int>(QFontMetricsF(codeFont()).horizontalAdvance('0') * double(longest));
    QScrollBar *bar = horizontalScrollBar();
    bar->setPageStep(viewport()->width());
    bar->setMaximum(std::max(bar->maximum(), width - viewport()->width()));
    viewport()->update();
}

QString ConsoleView::timeText(Seconds moment) const
{
    const QString clock = m_wallClock ? wallClockText(m_session, moment) : QString();
    return clock.isEmpty() ? momentText(moment) : clock;
}

void ConsoleView::paintEvent(QPaintEvent *)
{
    const Theme &theme = currentTheme();
    QPainter painter(viewport());
    if (m_lines.empty()) {
        painter.setPen(theme.dimText);
        painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                         rowCount() == 0 ? m_placeholder : QString());
        return;
    }
    painter.setFont(codeFont());
    const int timeWidth = painter.fontMetrics().horizontalAdvance(timeText(m_session.extent().to));
    for (int index = 0; index < std::ssize(m_lines); ++index) {
        const QRect row(0, index * m_rowHeight, viewport()->width(), m_rowHeight);
        const std::uint64_t number = m_lineNumbers[index];
        const std::optional<TimeRange> &range = m_state.scope().range;
        if (m_current && number >= std::min(*m_current, m_anchor) && number <= std::max(*m_current, m_anchor)) {
            painter.fillRect(row, theme.tinted(theme.accent, 0.18));
        }
        if (range && range->contains(m_lines[index].at)) {
            painter.fillRect(0, row.top(), 2, row.height(), theme.accent);
        }
        paintLine(painter, row.adjusted(consoleMargin - horizontalScrollBar()->value(), 0, 0, 0), timeWidth,
                  m_lines[index]);
    }
}

void ConsoleView::paintLine(QPainter &painter, const QRect &row, int timeWidth, const Line &line) const
{
    const Theme &theme = currentTheme();
    painter.setPen(theme.dimText);
    painter.drawText(QRect(row.topLeft(), QSize(timeWidth, row.height())), Qt::AlignVCenter | Qt::AlignRight,
                     timeText(line.at));
    const QRect room = row.adjusted(timeWidth + 2 * consoleMargin, 0, 0, 0);
    const QString text = shownText(line);
    const QFontMetricsF metrics(painter.font());
    qsizetype found = m_search.isEmpty() ? -1 : text.indexOf(m_search, 0, Qt::CaseInsensitive);
    while (found >= 0) {
        const double left = room.left() + metrics.horizontalAdvance(text.left(found));
        if (left > room.right()) {
            break;
        }
        const QRectF mark(left, room.top() + 2, metrics.horizontalAdvance(m_search), room.height() - 4);
        painter.fillRect(mark, theme.tinted(theme.caution, 0.35));
        found = text.indexOf(m_search, found + m_search.size(), Qt::CaseInsensitive);
    }
    painter.setPen(theme.text);
    painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine, text);
}

void ConsoleView::resizeEvent(QResizeEvent *)
{
    horizontalScrollBar()->setMaximum(0);
    layOut();
}

void ConsoleView::scrollContentsBy(int, int)
{
    if (m_layingOut) {
        return;
    }
    const bool atEnd = verticalScrollBar()->value() == verticalScrollBar()->maximum();
    if (m_follows != atEnd) {
        m_follows = atEnd;
        emit followingChanged();
    }
    readScreen();
}

void ConsoleView::moveCursorTo(int row, bool extend)
{
    if (rowCount() == 0) {
        return;
    }
    row = std::clamp(row, 0, rowCount() - 1);
    if (!extend || !m_current) {
        m_anchor = lineOfRow(row);
    }
    m_current = lineOfRow(row);
    QScrollBar *bar = verticalScrollBar();
    bar->setValue(std::clamp(bar->value(), row - bar->pageStep() + 1, row));
    describeCurrent();
    // A line that the user has picked should not scroll away.
    m_follows = false;
    emit followingChanged();
    viewport()->update();
}

void ConsoleView::mousePressEvent(QMouseEvent *event)
{
    if (event->button() == Qt::LeftButton) {
        moveCursorTo(rowAt(event->pos()), event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void ConsoleView::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons().testFlag(Qt::LeftButton)) {
        moveCursorTo(rowAt(event->pos()), true);
    }
}

void ConsoleView::mouseDoubleClickEvent(QMouseEvent *)
{
    goToCurrent();
}

void ConsoleView::contextMenuEvent(QContextMenuEvent *event)
{
    if (event->reason() == QContextMenuEvent::Mouse) {
        moveCursorTo(rowAt(event->pos()), false);
    }
    const auto index = std::find(m_lineNumbers.begin(), m_lineNumbers.end(), m_current) - m_lineNumbers.begin();
    if (index >= std::ssize(m_lines)) {
        return;
    }
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(
        tr("Show the line in the &source"), this, [this, text = QString::fromStdString(m_lines[index].text)] {
            showInSource(this, m_state, text, [text](const QString &source) { return findLogCall(source, text); });
        });
    menu->popup(event->globalPos());
}

void ConsoleView::keyPressEvent(QKeyEvent *event)
{
    const int row = m_current ? rowOfLine(*m_current) : verticalScrollBar()->value();
    const bool extend = event->modifiers().testFlag(Qt::ShiftModifier);
    if (event->matches(QKeySequence::Copy)) {
        copySelection();
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        moveCursorTo(row + (event->key() == Qt::Key_Up ? -1 : 1), extend);
    } else if (event->key() == Qt::Key_Home) {
        moveCursorTo(0, extend);
    } else if (event->key() == Qt::Key_End) {
        moveCursorTo(rowCount() - 1, extend);
        follow();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        goToCurrent();
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void ConsoleView::copySelection()
{
    if (!m_current) {
        return;
    }
    const int first = rowOfLine(std::min(*m_current, m_anchor));
    const int count = rowOfLine(std::max(*m_current, m_anchor) + 1) - first;
    if (count > maxCopiedLines) {
        emit m_state.events().failed(
            tr("Nothing was copied: select at most %1 lines.").arg(countText({maxCopiedLines})));
        return;
    }
    m_copyQuery.run(
        [session = m_session, numbers = linesOfRows(first, count)] { return readNumberedLines(session, numbers); },
        [this](const std::vector<Line> &lines) {
            QString text;
            for (const Line &line : lines) {
                text += timeText(line.at) + '\t' + QString::fromStdString(line.text) + '\n';
            }
            QGuiApplication::clipboard()->setText(text);
        });
}

void ConsoleView::goToCurrent()
{
    if (!m_current) {
        return;
    }
    m_momentQuery.run([session = m_session,
                       numbers = linesOfRows(rowOfLine(*m_current), 1)] { return readNumberedLines(session, numbers); },
                      [this](const std::vector<Line> &lines) {
                          if (!lines.empty()) {
                              m_state.showMoment(lines.front().at);
                          }
                      });
}

} // namespace cyclesight
