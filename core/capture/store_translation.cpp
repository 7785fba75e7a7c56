#include "capture/store_translation.h"

#include "store/store_text.h"

#include <QCoreApplication>

namespace cyclesight {

void translateStoreText()
{
    StoreText::translateWith([](const char *english) {
        return QCoreApplication::translate("cyclesight::StoreText", english).toStdString();
    });
}

} // namespace cyclesight
