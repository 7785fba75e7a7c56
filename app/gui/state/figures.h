#pragma once

#include "analysis/health.h"
#include "analysis/shares.h"

namespace cyclesight {

/// The table of one snapshot and scope, and what follows from it. It is made once for all pages, and never changes.
struct Figures {
    Session session;
    Scope scope;
    Table table;
    std::vector<ModuleRow> modules;
    Headline headline;
    std::vector<Warning> warnings;
    Health health;
};

Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud = std::nullopt);

} // namespace cyclesight
