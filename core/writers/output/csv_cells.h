#pragma once

#include "writers/output/fields.h"

namespace cyclesight {

/// Quoted, and with an apostrophe in front if a spreadsheet would run it as a formula.
std::string textCell(const std::string &name);
/// That part of each field, with a comma in front.
std::string fieldCells(const Fields &fields, std::string Field::*part);

} // namespace cyclesight
