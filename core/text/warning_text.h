#pragma once

#include "analysis/findings/warnings.h"

#include <QStringList>

namespace cyclesight {

/// What is wrong, its likely cause and its cure.
QString warningText(const Warning &warning);
QStringList warningTexts(const std::vector<Warning> &warnings);

} // namespace cyclesight
