#pragma once

#include "analysis/calls/call_tree.h"

#include <QString>

#include <filesystem>
#include <string>

namespace cyclesight {

struct Profile;

/// A line `task;outer;inner 123` for each call path of a top-down tree that has self time. The weight is that time in
/// whole cycles, or in nanoseconds where the session knows no cycles. A stack starts with its core and its task where
/// there are several. In a name, `;` becomes `:` and a line end becomes a space.
std::string foldedStacks(const CallTree &tree);

/// The same for samples. The weight is the number of sampling periods.
std::string foldedStacks(const Profile &profile);

/// Replaces `file` whole or, with an InputError, not at all. Returns a warning if calls have no span, or are
/// nested too deep.
QString saveFoldedStacks(const Session &session, const Scope &scope, const std::filesystem::path &file);

} // namespace cyclesight
