#pragma once

#include "capture/open_file.h"

#include <QString>

namespace cyclesight {

// The workspace's work on files, which runs off the window's thread.

struct OpenedInput {
    std::optional<Session> session; ///< Unset for an ELF file.
    bool unsaved = false;
    QString refusal{};     ///< Of the ELF file that was given.
    bool imported = false; ///< It was decoded, and is no saved session.
};

OpenedInput openInputFile(const QString &file, const QString &logDictionary, const std::optional<SwoSettings> &swo,
                          std::shared_ptr<const LinePatterns> patterns, std::stop_token stop);

/// Names the session's samples from that file. If it is from another build, the session keeps the symbols that it had.
void attachSymbolsFrom(const QString &file, const Session &session);

/// Returns the session as it is stored in `file`. `unsavedFile` is removed, if there is one.
Session saveOpenedSession(const Session &session, const QString &unsavedFile, const QString &file);

} // namespace cyclesight
