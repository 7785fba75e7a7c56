#include "gui/state/page.h"

namespace cyclesight {

Page::Page(ViewState &state, const QString &name, const QString &title) : m_state(state)
{
    setObjectName(name);
    setWindowTitle(title);
    setAccessibleName(title);
}

bool Page::showMoment(Seconds, CounterId)
{
    return false;
}

void Page::addToReport(ReportOptions &) const {}

void Page::addExports(QMenu &) {}

void Page::saveSettings(QSettings &) const {}

void Page::restoreSettings(const QSettings &) {}

} // namespace cyclesight
