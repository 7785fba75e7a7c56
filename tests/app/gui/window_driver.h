#pragma once

#include "gui/overview/counter_view.h"
#include "gui/window/main_window.h"

#include <QMenu>
#include <QTemporaryDir>
#include <QTest>

#include <future>

/// Waits long enough for a loaded machine.
#define EVENTUALLY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, 30000)
#define EVENTUALLY_EQUAL(actual, expected) QTRY_COMPARE_WITH_TIMEOUT(actual, expected, 30000)

namespace cyclesight::test {

/// Settings and data folders of a test's own, for as long as it lives. It also holds the test's files.
class IsolatedHome {
public:
    IsolatedHome();

    QString file(const QString &name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
};

/// While it lives, no query or file job gets a thread.
class StalledQueries {
public:
    StalledQueries()
    {
        for (int thread = 0; thread < queryThreads().maxThreadCount(); ++thread) {
            queryThreads().start([released = m_released] { released.wait(); });
        }
    }
    ~StalledQueries() { m_release.set_value(); }

private:
    std::promise<void> m_release;
    std::shared_future<void> m_released = m_release.get_future();
};

/// The real window at 1280×720, worked by clicks and keys. A step that cannot be done throws, which fails the test.
class WindowDriver {
public:
    /// `input` is as on the command line.
    explicit WindowDriver(
        const QString &input = {}, std::function<Ports()> ports = [] { return Ports(); });
    /// Closes the window as its user would.
    ~WindowDriver();

    MainWindow &window() { return m_window; }
    ViewState &state() { return m_window.state(); }

    /// Waits for a visible widget of that object name.
    template <typename Widget = QWidget>
    Widget &find(const QString &name)
    {
        return dynamic_cast<Widget &>(waitForWidget(name));
    }
    bool shows(const QString &name) const { return visibleWidget(name) != nullptr; }

    void click(const QString &name);
    /// Replaces what a field or an editable box holds.
    void type(const QString &name, const QString &text);
    /// A shortcut, or a key for the widget that has the focus.
    void press(const QKeySequence &keys);
    void openTab(const QString &title);
    /// From the list of a combo box.
    void pick(const QString &name, const QString &text);
    /// Opens a button's menu and follows the entries that start with these texts.
    void useMenu(const QString &button, const QStringList &entries);
    /// The same from a counter's row.
    void useRowMenu(const QString &counter, const QString &entry);
    /// The same with the menu key, on a widget.
    void useMenuKey(const QString &name, const QStringList &entries);
    void answerFileDialog(const QString &file);

    /// Waits until no file is being read or written.
    void waitForFiles();
    /// Waits until all queries and file jobs have shown their results. With a live session that may never happen.
    void settle();

    CounterView &table() { return find<CounterView>("counters"); }
    /// Top to bottom, modules too.
    QStringList rowNames();
    /// Empty while there is no such row.
    QString cell(const QString &counter, int column);
    /// In the table's viewport.
    QPoint cellCentre(const QString &counter, int column = CounterModel::Name);
    QString label(const QString &name);
    /// Empty while it is hidden.
    QString banner() const;

private:
    QWidget *visibleWidget(const QString &name) const;
    QWidget &waitForWidget(const QString &name);
    QModelIndexList rows();
    QModelIndex rowOf(const QString &counter);

    MainWindow m_window;
};

QString readText(const QString &file);

} // namespace cyclesight::test
