#pragma once

#include "analysis/budgets/budgets.h"

#include <filesystem>

namespace cyclesight {

/// Throws InputError, which starts with "TITLE, line N:" where a line is at fault. Whatever it does not know is a
/// mistake, so that no misspelt budget goes unchecked; so is a file without any budget.
Budgets budgetsFromToml(const QString &text, const QString &title);
Budgets readBudgets(const std::filesystem::path &file);

std::string budgetsAsToml(const Budgets &budgets);

} // namespace cyclesight
