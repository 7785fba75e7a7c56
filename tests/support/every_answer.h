#pragma once

#include "store/file/archive.h"
#include "store/read/session.h"

namespace cyclesight::test {

/// By the name of a query: the bits of its figures, or unset if it threw InputError.
using Answers = std::map<std::string, std::optional<Bytes>>;

/// Reads every item, and asks what the pages of the window ask: of the whole, of a part, and of a step of the replay.
Answers everyAnswerOf(const Session &session);

/// Whether no query was refused.
bool answersAll(const Answers &answers);

} // namespace cyclesight::test
