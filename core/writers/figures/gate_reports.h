#pragma once

#include "analysis/gate/gate.h"

/// The gate's result for a CI server, in UTF-8.
namespace cyclesight {

/// A test case a check. What failed is a failure, what cannot be trusted an error, and what is undecided is skipped.
std::string gateAsJUnit(const Gate &gate);

/// For a pull request, in GitHub's and GitLab's dialect. Checks that passed are folded away.
std::string gateAsMarkdown(const Gate &gate);

} // namespace cyclesight
