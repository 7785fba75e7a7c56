#pragma once

#include "store/read/session.h"
#include "symbols/session_symbols.h"

/// The symbols that name a session's samples. They hold for every snapshot of the same file. Any thread may call these.
namespace cyclesight {

/// Those that `useSymbols` gave, or else those in the file, or else null. Throws InputError.
std::shared_ptr<const SessionSymbols> symbolsOf(const Session &session);
/// Those in the file, or null.
std::shared_ptr<const SessionSymbols> keptSymbolsOf(const Session &session);

/// Whether it has addresses to name: samples, or a crash.
inline bool needsSymbols(const Session &session)
{
    return session.status().samples != 0 || session.status().board->crashes != 0;
}

/// Leaves the file as it is.
void useSymbols(const Session &session, std::shared_ptr<const SessionSymbols> symbols);
/// Also keeps them in the file, in place of any earlier ones. It does nothing if they are null or the session does
/// not need them, so that it holds code only if it must. Throws InputError if the file cannot be written.
void keepSymbols(const Session &session, const std::shared_ptr<const SessionSymbols> &symbols);

} // namespace cyclesight
