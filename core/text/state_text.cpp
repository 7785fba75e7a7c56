#include "text/state_text.h"

#include "text/kernel_text.h"

#include <QObject>

namespace cyclesight {

QString stateIntervalText(const Session &session, const TaskStateInterval &state)
{
    const QString text = stateText(session, state.phase, state.reason, state.object);
    return state.phase != TaskPhase::Blocked || state.holder == noCounter
               ? text
               : QObject::tr("%1, held by %2").arg(text, QString::fromStdString(session.counter(state.holder).name));
}

QString wakerText(const Session &session, const Wakeup &wakeup)
{
    if (wakeup.waker != noCounter) {
        return QString::fromStdString(session.counter(wakeup.waker).name);
    }
    return wakeup.byUnmarkedInterrupt ? QObject::tr("the tick or an unmarked interrupt") : QObject::tr("the main loop");
}

} // namespace cyclesight
