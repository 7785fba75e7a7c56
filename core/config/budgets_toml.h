#pragma once

#include "analysis/budgets/budgets.h"

#include <QString>

#include <filesystem>
#include <string>

namespace cyclesight {

/// Throws InputError, which starts with "TITLE, line N:" where a line is at fault. An unknown key is an error, so
/// that no misspelt budget goes unchecked. A file without any budget is an error too.
Budgets budgetsFromToml(const QString &text, const QString &title);
Budgets readBudgets(const std::filesystem::path &file);

std::string budgetsAsToml(const Budgets &budgets);

} // namespace cyclesight
