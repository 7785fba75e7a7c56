#pragma once

#include "analysis/gate/gate.h"

#include <QStringList>

#include <string>

/// The gate's result for a CI server, in UTF-8. `linkWarnings` are those that came up while the input was read.
namespace cyclesight {

/// Each check becomes one test case. A failed check is a failure, an untrusted check is an error, and an undecided
/// check is skipped.
std::string gateAsJUnit(const Gate &gate, const QStringList &linkWarnings = {});

/// For a pull request, in GitHub's and GitLab's dialect. Checks that passed are folded away.
std::string gateAsMarkdown(const Gate &gate, const QStringList &linkWarnings = {});

} // namespace cyclesight
