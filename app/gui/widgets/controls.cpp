#include "gui/widgets/controls.h"

#include "gui/widgets/appearance.h"

#include <QPainter>
#include <QShortcut>
#include <QStyledItemDelegate>

namespace cyclesight {

namespace {

class IconPicture : public QWidget {
public:
    explicit IconPicture(QIcon icon) : m_icon(std::move(icon)) {}

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, contentsRect());
    }

private:
    QIcon m_icon;
};

} // namespace

QWidget *iconPicture(const QIcon &icon, int side)
{
    constexpr int margin = 5;
    auto *picture = new IconPicture(icon);
    picture->setContentsMargins(margin, margin, margin, margin);
    picture->setFixedSize(side + 2 * margin, side + 2 * margin);
    return picture;
}

QToolButton *textButton(const QString &name, const QString &text, const QString &purpose)
{
    auto *button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setToolTip(purpose);
    button->setAccessibleDescription(purpose);
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    return button;
}

QToolButton *iconButton(const QString &name, const QString &icon, const QString &purpose)
{
    QToolButton *button = textButton(name, {}, purpose);
    button->setAccessibleName(purpose);
    button->setIcon(themedIcon(icon));
    button->setIconSize({18, 18});
    return button;
}

QToolButton *toggleButton(const QString &name, const QString &text, const QString &purpose)
{
    QToolButton *button = textButton(name, text, purpose);
    button->setCheckable(true);
    return button;
}

void setUpChoiceBox(QComboBox &box, const QString &name, const QString &purpose)
{
    box.setObjectName(name);
    box.setToolTip(purpose);
    box.setAccessibleName(purpose);
    box.setMaxVisibleItems(16);
    // The default delegate ignores the style sheet.
    box.setItemDelegate(new QStyledItemDelegate(&box));
}

QComboBox *choiceBox(const QString &name, const QString &purpose)
{
    auto *box = new QComboBox;
    setUpChoiceBox(*box, name, purpose);
    return box;
}

QLineEdit *searchField(const QString &name, const QString &purpose)
{
    auto *field = new QLineEdit;
    field->setObjectName(name);
    field->setPlaceholderText(purpose);
    field->setAccessibleName(purpose);
    field->addAction(themedIcon("search"), QLineEdit::LeadingPosition);
    QAction *clear = field->addAction(themedIcon("close"), QLineEdit::TrailingPosition);
    clear->setText(QLineEdit::tr("Clear"));
    clear->setVisible(false);
    clear->setShortcut(Qt::Key_Escape);
    clear->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(clear, &QAction::triggered, field, &QLineEdit::clear);
    QObject::connect(field, &QLineEdit::textChanged, clear,
                     [clear](const QString &text) { clear->setVisible(!text.isEmpty()); });
    QObject::connect(new QShortcut(QKeySequence::Find, field), &QShortcut::activated, field, [field] {
        field->setFocus(Qt::ShortcutFocusReason);
        field->selectAll();
    });
    return field;
}

QSplitter *panelSplitter(const QString &name, Qt::Orientation orientation, std::initializer_list<SplitterPart> parts)
{
    auto *splitter = new QSplitter(orientation);
    splitter->setObjectName(name);
    splitter->setHandleWidth(panelGap);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const SplitterPart &part : parts) {
        splitter->addWidget(part.widget);
        // Far above any minimum size, so that only the proportions count.
        sizes.append(part.weight * 1000);
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace cyclesight
