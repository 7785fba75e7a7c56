#include "capture/message_translation.h"

#include "model/messages.h"

#include <QCoreApplication>

namespace cyclesight {

void translateMessages()
{
    Messages::translateWith(
        [](const char *english) { return QCoreApplication::translate("cyclesight::Messages", english).toStdString(); });
}

} // namespace cyclesight
