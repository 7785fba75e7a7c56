#pragma once

#include <QComboBox>
#include <QLineEdit>
#include <QSplitter>
#include <QToolButton>

/// Qt's controls, set up for this window. `name` is the object name; `purpose` is the tooltip, and what a screen reader
/// says of a control without words.
namespace cyclesight {

/// The space between panels, in pixels.
inline constexpr int panelGap = 8;

/// An icon that cannot be clicked.
QWidget *iconPicture(const QIcon &icon, int side);
QToolButton *iconButton(const QString &name, const QString &icon, const QString &purpose);
QToolButton *textButton(const QString &name, const QString &text, const QString &purpose);
QToolButton *toggleButton(const QString &name, const QString &text, const QString &purpose);
void setUpChoiceBox(QComboBox &box, const QString &name, const QString &purpose);
QComboBox *choiceBox(const QString &name, const QString &purpose);
/// Ctrl+F leads to it while it is visible, and Escape empties it.
QLineEdit *searchField(const QString &name, const QString &purpose);

struct SplitterPart {
    QWidget *widget = nullptr;
    int weight = 1;
};
QSplitter *panelSplitter(const QString &name, Qt::Orientation orientation, std::initializer_list<SplitterPart> parts);

} // namespace cyclesight
