#pragma once

#include "analysis/findings/findings.h"

#include <QString>

namespace cyclesight {

struct FindingText {
    QString title;
    QString detail; ///< The evidence.
    QString tag;    ///< One word for its kind: "Budget", "Bottleneck", "Drift", or else "Trouble" or "Note".
};

FindingText findingText(const Finding &finding);
/// What to say in place of an empty list: `claim`, such as "Nothing stands out.", as far as the figures prove it.
QString allClearText(const Table &table, const QString &claim);

} // namespace cyclesight
