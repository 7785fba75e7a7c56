#pragma once

#include "gui/state/view_state.h"

#include <QWidget>

class QMenu;

namespace cyclesight {

struct ReportOptions;

/// A tab of the window; window/page_tabs.cpp lists them. Only the visible one is refreshed. A page does its analysis
/// through a Query. Its splitters are remembered if they have object names, and its visible ChartWidgets are offered
/// for export.
class Page : public QWidget {
    Q_OBJECT

public:
    /// `name` is the object name and the group in the settings. `title` is the text of the tab.
    Page(ViewState &state, const QString &name, const QString &title);

    /// After new figures, which come about four times per second, and after any choice but zoom and pan.
    virtual void refreshFigures() {}
    /// After a new snapshot, new figures or any choice; about 30 times per second at most.
    virtual void refreshCharts() {}
    /// Returns whether the page shows that moment, and so becomes visible. Later tabs are asked before earlier ones.
    virtual bool showMoment(Seconds moment, CounterId counter);

    /// Whether a file with that session opens on this page, because the Overview would have little to say.
    virtual bool isFirstPageFor(const Session & /*session*/) const { return false; }
    virtual void addToReport(ReportOptions &options) const;
    /// Asked of the visible page each time the Export menu opens. The menu owns what is added.
    virtual void addExports(QMenu &menu);
    virtual void saveSettings(QSettings &settings) const;
    virtual void restoreSettings(const QSettings &settings);

signals:
    /// Makes this page the visible one.
    void showRequested();

protected:
    ViewState &state() const { return m_state; }

private:
    ViewState &m_state;
};

} // namespace cyclesight
