#include "gui/workspace/file_work.h"

#include "capture/firmware_file.h"
#include "capture/unsaved_captures.h"
#include "model/cancellation.h"
#include "model/input_error.h"
#include "platform/paths.h"
#include "store/attachments/attached_firmware.h"
#include "store/attachments/attached_symbols.h"
#include "symbols/logs/log_dictionary.h"
#include "text/profile_text.h"

#include <QFileInfo>
#include <QScopeGuard>

namespace cyclesight {

OpenedInput openInputFile(const QString &file, const QString &logDictionary, const std::optional<SwoSettings> &swo,
                          std::shared_ptr<const LinePatterns> patterns, std::stop_token stop)
{
    if (isElfFile(file)) {
        return {};
    }
    bool imported = true;
    OpenOptions options;
    options.stop = std::move(stop);
    options.swo = swo;
    options.dictionary = toPath(logDictionary);
    options.patterns = std::move(patterns);
    options.openedSession = [&imported](bool) { imported = false; };
    options.progress = [](std::uint64_t read, std::optional<std::uint64_t> total) {
        if (total && *total > 0) {
            reportProgress(static_cast<double>(read) / static_cast<double>(*total));
        }
    };
    const Session session = openFile(toPath(file), options);
    if (imported && isElfFile(logDictionary)) {
        attachFirmware(session, footprintOf(logDictionary));
    }
    if (!imported && isElfFile(logDictionary) && session.status().samples == 0) {
        // They still tell where the markers are.
        useSymbols(session, SessionSymbols::read(toPath(logDictionary)));
    }
    QString refusal;
    if (!imported && isElfFile(logDictionary) && keptSymbolsOf(session)) {
        // The file may still be the one chosen for an earlier session. This session's own symbols then serve.
        refusal = symbolsRefusalText(session);
        if (!refusal.isEmpty()) {
            useSymbols(session, nullptr);
        }
    }
    return {session, isUnsaved(toPath(file)), refusal, imported};
}

void attachSymbolsFrom(const QString &file, const Session &session)
{
    const auto symbols = SessionSymbols::read(toPath(file));
    if (!symbols) {
        return;
    }
    auto restore = qScopeGuard([&session, before = symbolsOf(session)] { useSymbols(session, before); });
    useSymbols(session, symbols);
    if (const QString refusal = symbolsRefusalText(session); !refusal.isEmpty()) {
        throw InputError(refusal.toStdString());
    }
    restore.dismiss();
}

Session saveOpenedSession(const Session &session, const QString &unsavedFile, const QString &file)
{
    if (QFileInfo::exists(unsavedFile)) {
        saveUnsavedCapture(toPath(unsavedFile), toPath(file));
    } else {
        saveSession(session, toPath(file));
    }
    // The file has been replaced, so it is too late to cancel.
    const CancellationScope uncancellable({});
    return openSession(toPath(file));
}

} // namespace cyclesight
