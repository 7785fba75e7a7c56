#include "window_driver.h"

#include "gui/bars/banner.h"

#include <QAbstractButton>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QSettings>
#include <QTabBar>

namespace cyclesight::test {

namespace {

void waitUntil(const std::function<bool()> &condition, const QString &what)
{
    if (!QTest::qWaitFor(condition, 30000)) {
        throw std::runtime_error("Waited in vain for " + what.toStdString());
    }
}

/// No window manager runs here, to hand the focus to a dialog and back.
void activate(QWidget &window)
{
    waitUntil(
        [&] {
            window.activateWindow();
            return QApplication::activeWindow() == &window;
        },
        "a window to be active");
}

void retype(QLineEdit &field, const QString &text)
{
    activate(*field.window());
    field.setFocus();
    QTest::keySequence(&field, QKeySequence::SelectAll);
    QTest::keyClick(&field, Qt::Key_Backspace);
    QTest::keyClicks(&field, text);
}

/// Returns whether the open menu had such an entry, enabled.
bool chooseMenuEntry(const QString &start)
{
    auto *menu = qobject_cast<QMenu *>(QApplication::activePopupWidget());
    for (QAction *action : menu != nullptr ? menu->actions() : QList<QAction *>()) {
        if (action->isEnabled() && action->iconText().startsWith(start)) {
            menu->setActiveAction(action);
            if (action->menu() == nullptr || !action->menu()->isVisible()) {
                QTest::keyClick(menu, Qt::Key_Return);
            }
            return true;
        }
    }
    while (QWidget *popup = QApplication::activePopupWidget()) {
        popup->close();
    }
    return false;
}

} // namespace

IsolatedHome::IsolatedHome()
{
    QCoreApplication::setOrganizationName("cyclesight");
    QCoreApplication::setApplicationName("cyclesight");
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    qputenv("XDG_DATA_HOME", QFile::encodeName(file("data")));
    qputenv("XDG_CONFIG_HOME", QFile::encodeName(file("config")));
    qputenv("CYCLESIGHT_DEMO", CYCLESIGHT_BINARY_DIR "/bin/cyclesight-demo");
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, file("config"));
    QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, file("config"));
}

WindowDriver::WindowDriver(const QString &input, std::function<Ports()> ports) : m_window(std::move(ports))
{
    m_window.resize(1280, 720);
    m_window.show();
    activate(m_window);
    m_window.start({.input = input});
}

WindowDriver::~WindowDriver()
{
    m_window.close();
    // The window stays open until its files are written, and a capture ends after that.
    QVERIFY(QTest::qWaitFor([this] { return !m_window.isVisible() && state().files().isIdle(); }, 30000));
}

void WindowDriver::waitForFiles()
{
    waitUntil([this] { return state().files().isIdle(); }, "the files");
}

void WindowDriver::settle()
{
    waitUntil([] { return BackgroundTask::unfinishedCount() == 0; }, "the queries");
}

QWidget *WindowDriver::visibleWidget(const QString &name) const
{
    for (QWidget *widget : m_window.findChildren<QWidget *>(name)) {
        if (widget->isVisible()) {
            return widget;
        }
    }
    return nullptr;
}

QWidget &WindowDriver::waitForWidget(const QString &name)
{
    waitUntil([&] { return shows(name); }, name);
    return *visibleWidget(name);
}

void WindowDriver::click(const QString &name)
{
    QWidget &widget = find(name);
    waitUntil([&] { return widget.isEnabled(); }, name + " to be enabled");
    QTest::mouseClick(&widget, Qt::LeftButton);
}

void WindowDriver::type(const QString &name, const QString &text)
{
    QWidget &widget = find(name);
    auto *field = qobject_cast<QLineEdit *>(&widget);
    retype(field != nullptr ? *field : *widget.findChild<QLineEdit *>(), text);
}

void WindowDriver::press(const QKeySequence &keys)
{
    QWidget *dialog = QApplication::activeModalWidget();
    QWidget *top = dialog != nullptr ? dialog : &m_window;
    activate(*top);
    QTest::keySequence(top->focusWidget() != nullptr ? top->focusWidget() : top, keys);
}

void WindowDriver::openTab(const QString &title)
{
    auto &tabs = find<QTabBar>("tabs");
    for (int index = 0; index < tabs.count(); ++index) {
        if (tabs.tabText(index) == title) {
            QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(index).center());
            return;
        }
    }
    throw std::runtime_error("No tab is called " + title.toStdString());
}

void WindowDriver::pick(const QString &name, const QString &text)
{
    auto &box = find<QComboBox>(name);
    waitUntil([&] { return box.findText(text) >= 0; }, text + " in " + name);
    QTest::keyClick(&box, Qt::Key_F4);
    QTest::keyClick(box.view(), Qt::Key_Home);
    for (int row = 0; row < box.findText(text); ++row) {
        QTest::keyClick(box.view(), Qt::Key_Down);
    }
    QTest::keyClick(box.view(), Qt::Key_Return);
}

void WindowDriver::useMenu(const QString &button, const QStringList &entries)
{
    // A button's menu may run an event loop of its own, inside the click.
    qsizetype chosen = 0;
    bool found = true;
    QTimer chooser;
    QObject::connect(&chooser, &QTimer::timeout, [&] {
        if (found && chosen < entries.size() && QApplication::activePopupWidget() != nullptr) {
            found = chooseMenuEntry(entries[chosen++]);
        }
    });
    chooser.start(1);
    click(button);
    waitUntil([&] { return !found || chosen == entries.size(); }, "the menu of " + button);
    if (!found) {
        throw std::runtime_error("The menu lacks " + entries[chosen - 1].toStdString());
    }
}

void WindowDriver::useRowMenu(const QString &counter, const QString &entry)
{
    QWidget *viewport = table().viewport();
    const QPoint position = cellCentre(counter);
    QTest::mouseClick(viewport, Qt::RightButton, {}, position);
    QContextMenuEvent request(QContextMenuEvent::Mouse, position, viewport->mapToGlobal(position));
    QApplication::sendEvent(viewport, &request);
    if (!chooseMenuEntry(entry)) {
        throw std::runtime_error("The menu lacks " + entry.toStdString());
    }
}

void WindowDriver::useMenuKey(const QString &name, const QStringList &entries)
{
    QWidget &widget = find(name);
    QContextMenuEvent request(QContextMenuEvent::Keyboard, widget.rect().center(),
                              widget.mapToGlobal(widget.rect().center()));
    QApplication::sendEvent(&widget, &request);
    for (const QString &entry : entries) {
        if (!chooseMenuEntry(entry)) {
            throw std::runtime_error("The menu lacks " + entry.toStdString());
        }
    }
}

void WindowDriver::answerFileDialog(const QString &file)
{
    auto &field = find<QLineEdit>("fileNameEdit");
    field.setCompleter(nullptr);
    retype(field, file);
    QTest::keyClick(&field, Qt::Key_Return);
    waitUntil([this] { return !shows("fileNameEdit"); }, "the file dialog to close");
}

QModelIndexList WindowDriver::rows()
{
    QModelIndexList indexes;
    const CounterView &view = table();
    for (QModelIndex index = view.model()->index(0, 0); index.isValid(); index = view.indexBelow(index)) {
        indexes.append(index);
    }
    return indexes;
}

QModelIndex WindowDriver::rowOf(const QString &counter)
{
    for (const QModelIndex &index : rows()) {
        if (index.data(TableModel::FullNameRole) == counter) {
            return index;
        }
    }
    return {};
}

QStringList WindowDriver::rowNames()
{
    QStringList names;
    for (const QModelIndex &index : rows()) {
        names.append(index.data().toString());
    }
    return names;
}

QString WindowDriver::cell(const QString &counter, int column)
{
    return rowOf(counter).siblingAtColumn(column).data().toString();
}

QPoint WindowDriver::cellCentre(const QString &counter, int column)
{
    waitUntil([&] { return rowOf(counter).isValid(); }, "the row of " + counter);
    table().scrollTo(rowOf(counter));
    return table().visualRect(rowOf(counter).siblingAtColumn(column)).center();
}

QString WindowDriver::label(const QString &name)
{
    return find<QLabel>(name).text();
}

QString WindowDriver::banner() const
{
    const auto *shown = qobject_cast<Banner *>(visibleWidget("banner"));
    return shown != nullptr ? shown->text() : QString();
}

QString readText(const QString &file)
{
    QFile input(file);
    return input.open(QIODevice::ReadOnly) ? QString::fromUtf8(input.readAll()) : QString();
}

} // namespace cyclesight::test
