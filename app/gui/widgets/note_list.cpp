#include "gui/widgets/note_list.h"

#include "gui/widgets/plain_text.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace cyclesight {

namespace {

constexpr QMargins noteMargins(34, 7, 8, 7);
constexpr int noteLineGap = 2;

class NoteDelegate : public QStyledItemDelegate {
public:
    explicit NoteDelegate(NoteList *list) : QStyledItemDelegate(list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const override
    {
        const int width = m_list->viewport()->width();
        const int titleHeight = titleSize(m_list->notes().at(index.row()), width).height();
        int height = noteMargins.top() + titleHeight + noteMargins.bottom();
        const QString detail = index.data(Qt::AccessibleDescriptionRole).toString();
        if (!detail.isEmpty()) {
            const QRect room = QRect(0, 0, width, 1000).marginsRemoved(noteMargins);
            height += noteLineGap + QFontMetrics(m_detailFont).boundingRect(room, Qt::TextWordWrap, detail).height();
        }
        return {0, height};
    }

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Note &note = m_list->notes().at(index.row());
        const Theme &theme = currentTheme();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        const bool focused = option.state.testFlag(QStyle::State_HasFocus);
        if (focused || option.state.testFlag(QStyle::State_MouseOver)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(focused ? theme.tinted(theme.accent, 0.14) : theme.tinted(theme.text, 0.06));
            painter->drawRoundedRect(option.rect, 6, 6);
        }
        QRect room = option.rect.marginsRemoved(noteMargins);
        const QFontMetrics titleMetrics(m_titleFont);
        const QRect titleLine(room.topLeft(), QSize(room.width(), titleMetrics.height()));
        themedIcon(note.icon, note.colour).paint(painter, option.rect.left() + 8, titleLine.center().y() - 8, 18, 18);

        painter->setFont(m_detailFont);
        painter->setPen(theme.dimText);
        const QRect titleBox(room.topLeft(), titleSize(note, option.rect.width()));
        room.setTop(titleBox.bottom() + 1 + noteLineGap);
        painter->drawText(room, Qt::TextWordWrap, note.detail);
        painter->drawText(titleLine, Qt::AlignRight | Qt::AlignVCenter, note.aside);
        painter->setFont(m_titleFont);
        painter->setPen(theme.text);
        if (titleBox.height() > titleLine.height()) {
            painter->drawText(titleBox, Qt::TextWordWrap, note.title);
        } else {
            painter->drawText(titleBox, Qt::AlignVCenter | Qt::TextSingleLine,
                              titleMetrics.elidedText(note.title, Qt::ElideMiddle, titleBox.width()));
        }
        painter->restore();
    }

private:
    /// A title takes a second line if it then shows in full. Otherwise it is shortened to one.
    QSize titleSize(const Note &note, int rowWidth) const
    {
        const QFontMetrics metrics(m_titleFont);
        const int aside = note.aside.isEmpty() ? 0 : QFontMetrics(m_detailFont).horizontalAdvance(note.aside) + 10;
        const int width = rowWidth - noteMargins.left() - noteMargins.right() - aside;
        const QRect wrapped = metrics.boundingRect({0, 0, width, 1000}, Qt::TextWordWrap, note.title);
        const bool wraps = metrics.horizontalAdvance(note.title) > width && wrapped.width() <= width &&
                           wrapped.height() < 3 * metrics.height() - 2;
        return {width, wraps ? wrapped.height() : metrics.height()};
    }

    NoteList *m_list;
    QFont m_titleFont = interfaceFont(13, QFont::Medium);
    QFont m_detailFont = interfaceFont(12);
};

} // namespace

NoteList::NoteList(const QString &name, const QString &purpose)
{
    setObjectName(name);
    setAccessibleName(purpose);
    setItemDelegate(new NoteDelegate(this));
    setResizeMode(Adjust);
    setWordWrap(true);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_Hover);
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex &index) { emit chosen(index.row()); });
}

void NoteList::setNotes(std::vector<Note> notes)
{
    if (notes == m_notes) {
        return;
    }
    const int wanted = static_cast<int>(notes.size());
    while (count() > wanted) {
        delete takeItem(count() - 1);
    }
    m_notes = std::move(notes);
    while (count() < wanted) {
        addItem(QString());
    }
    for (int row = 0; row < wanted; ++row) {
        item(row)->setText(m_notes[row].title);
        item(row)->setToolTip(plainToolTip(m_notes[row].title));
        item(row)->setData(Qt::AccessibleDescriptionRole, m_notes[row].detail);
    }
    viewport()->setCursor(m_notes.empty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    scheduleDelayedItemsLayout();
}

void NoteList::setPlaceholder(const QString &text)
{
    m_placeholder = text;
    viewport()->update();
}

void NoteList::paintEvent(QPaintEvent *event)
{
    QListWidget::paintEvent(event);
    if (m_notes.empty()) {
        QPainter painter(viewport());
        painter.setPen(currentTheme().dimText);
        painter.drawText(viewport()->rect().adjusted(24, 0, -24, -12), Qt::AlignCenter | Qt::TextWordWrap,
                         m_placeholder);
    }
}

void NoteList::keyPressEvent(QKeyEvent *event)
{
    const bool chooses =
        event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space;
    if (chooses && currentRow() >= 0) {
        emit chosen(currentRow());
    } else {
        QListWidget::keyPressEvent(event);
    }
}

} // namespace cyclesight
