#include "gui/state/figures.h"

namespace cyclesight {

Figures makeFigures(const Session &session, const Scope &scope, std::optional<int> baud)
{
    Figures figures{.session = session, .scope = scope, .table = makeTable(session, scope)};
    figures.modules = groupByModule(figures.table);
    figures.headline = makeHeadline(figures.table);
    figures.warnings = makeWarnings(session, figures.table);
    figures.health = makeHealth(session, figures.table, baud);
    return figures;
}

} // namespace cyclesight
