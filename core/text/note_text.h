#pragma once

#include "model/records.h"

#include <QString>

namespace cyclesight {

QString noteText(const record::Note &note);

} // namespace cyclesight
