#include "gui/help/manual_view.h"

#include "gui/help/manual_document.h"
#include "gui/widgets/appearance.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QResizeEvent>
#include <QScrollBar>

namespace cyclesight {

ManualView::ManualView()
{
    setObjectName("manual");
    setAccessibleName(tr("Manual"));
    setOpenLinks(false);
    // Otherwise its coming and going would change the width of the pictures.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
}

void ManualView::load(const QString &page)
{
    m_page = page;
    setExtraSelections({});
    loadManualPage(*document(), page, currentTheme());
    fitManualPictures(*document(), viewport()->width(), devicePixelRatio());
}

bool ManualView::showPlace(const QString &place, const QString &message)
{
    const QString page = place.startsWith('#') ? m_page : place.section('#', 0, 0);
    if (!isManualPage(page)) {
        return false;
    }
    if (!m_page.isEmpty()) {
        m_history.push_back({m_page, topPosition()});
    }
    load(page);
    const QString anchor = place.section('#', 1);
    const QTextBlock heading = anchor.isEmpty() ? document()->begin() : headingWithAnchor(*document(), anchor);
    scrollTo(heading.isValid() ? heading.position() : 0);
    if (const QTextCursor row = rowAboutMessage(heading, message); !row.isNull()) {
        ExtraSelection mark{row, {}};
        mark.format.setBackground(currentTheme().tinted(currentTheme().caution, 0.2));
        setExtraSelections({mark});
        const int below = cursorRect(QTextCursor(row.block())).top() - viewport()->height() / 2;
        verticalScrollBar()->setValue(verticalScrollBar()->value() + std::max(below, 0));
    }
    emit placeChanged();
    return heading.isValid();
}

void ManualView::goBack()
{
    if (canGoBack()) {
        const Visit visit = m_history.back();
        m_history.pop_back();
        load(visit.page);
        scrollTo(visit.position);
        emit placeChanged();
    }
}

void ManualView::follow(const QUrl &link)
{
    if (link.isRelative()) {
        showPlace(link.toString());
    } else {
        QDesktopServices::openUrl(link);
    }
}

void ManualView::search(const QString &text, bool next)
{
    const QTextCursor selection = textCursor();
    QTextCursor found = document()->find(text, next ? selection.selectionEnd() : selection.selectionStart());
    if (found.isNull()) {
        found = document()->find(text);
    }
    setTextCursor(found.isNull() ? QTextCursor(document()->findBlock(topPosition())) : found);
}

int ManualView::topPosition() const
{
    constexpr int firstLine = 14;
    return verticalScrollBar()->value() == 0 ? 0 : cursorForPosition({firstLine, firstLine}).position();
}

void ManualView::scrollTo(int position)
{
    constexpr int marginAbove = 8;
    // A long page is laid out bit by bit, and the scroll bar knows only what is done.
    const QAbstractTextDocumentLayout *layout = document()->documentLayout();
    verticalScrollBar()->setMaximum(qRound(layout->documentSize().height()) - viewport()->height());
    const QTextBlock block = document()->findBlock(position);
    setTextCursor(QTextCursor(block));
    verticalScrollBar()->setValue(position == 0 ? 0 : qRound(layout->blockBoundingRect(block).top()) - marginAbove);
}

void ManualView::resizeEvent(QResizeEvent *event)
{
    const int top = topPosition();
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width()) {
        fitManualPictures(*document(), viewport()->width(), devicePixelRatio());
        scrollTo(top);
    }
}

void ManualView::changeEvent(QEvent *event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_page.isEmpty()) {
        const int top = topPosition();
        load(m_page);
        scrollTo(top);
    }
}

} // namespace cyclesight
