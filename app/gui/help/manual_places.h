#pragma once

#include "analysis/findings/warnings.h"
#include "capture/diagnosis.h"

#include <QString>

/// Where the manual explains each thing. A place is a page with an optional anchor: "troubleshooting.md#the-clock".
namespace cyclesight {

QString cureOf(const Warning &warning);
QString cureOf(const Diagnosis &diagnosis);
QString cureOfProfileWarning(bool aboutElfFile);
QString cureOfSizeWarning();
/// Of something that the user asked for, such as opening a file.
QString cureOfFailure();

/// By the page's object name. Without one, it is the start page.
QString manualPlaceOfPage(const QString &page);

} // namespace cyclesight
