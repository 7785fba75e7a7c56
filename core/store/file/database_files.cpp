#include "store/file/database_files.h"

#include "model/input_error.h"
#include "model/messages.h"
#include "platform/file_lock.h"
#include "platform/files.h"

namespace cyclesight {
namespace {

/// A journal left by an older file of this name would be played into the new one.
void removeJournalOf(std::filesystem::path file)
{
    removeFile(file += "-journal");
}

std::error_code renameDatabase(const std::filesystem::path &file, const std::filesystem::path &target)
{
    requireReplaceable(target);
    removeJournalOf(target);
    return replaceFile(file, target);
}

[[noreturn]] void throwCannotReplace(const std::filesystem::path &file, std::error_code cause)
{
    throw InputError(
        withArguments(Messages::tr("%1: cannot be replaced (%2)."), {utf8Of(file), systemErrorText(cause)}));
}

} // namespace

void requireReplaceable(const std::filesystem::path &file)
{
    if (FileLock::isHeld(file)) {
        throw InputError(withArguments(
            Messages::tr("%1 is being recorded right now. Stop that recording first, or choose another file."),
            {utf8Of(file)}));
    }
    if (isHeldOpenElsewhere(file)) {
        throw InputError(withArguments(
            Messages::tr("%1 is open in another program. Close it there, or choose another file."), {utf8Of(file)}));
    }
}

Database openForRecording(const std::filesystem::path &file)
{
    Database database(file, true);
    database.runScript("PRAGMA synchronous = NORMAL; PRAGMA secure_delete = OFF");
    // A commit does not write a temporary file's pages, so without spilling they would all stay in memory.
    database.runScript(file.empty() ? "PRAGMA cache_spill = ON" : "PRAGMA cache_spill = OFF");
    return database;
}

Database createDatabase(const std::filesystem::path &file)
{
    if (!file.empty()) {
        requireReplaceable(file);
        if (std::error_code error; std::filesystem::is_regular_file(file, error) && (error = removeFile(file))) {
            throwCannotReplace(file, error);
        }
        removeJournalOf(file);
    }
    return openForRecording(file);
}

void copyDatabase(Database &source, const std::filesystem::path &target)
{
    requireReplaceable(target);
    const std::filesystem::path partial = std::filesystem::path(target) += ".partial";
    try {
        {
            Database copy = createDatabase(partial);
            copy.setName(utf8Of(target));
            // No reader needs this file whole before the end, so it need not pass through memory in one piece.
            copy.runScript("PRAGMA cache_spill = ON");
            source.copyTo(copy);
        }
        if (const std::error_code error = renameDatabase(partial, target)) {
            throwCannotReplace(target, error);
        }
    } catch (...) {
        removeDatabase(partial);
        throw;
    }
}

void moveDatabase(Database &source, const std::filesystem::path &target, OldFile old)
{
    // Renaming fails for another disk, and for a temporary file.
    if (old == OldFile::Keep || renameDatabase(source.file(), target)) {
        copyDatabase(source, target);
    }
    const std::filesystem::path previous = source.file();
    source = openForRecording(target);
    if (old == OldFile::Remove) {
        removeDatabase(previous);
    }
}

void removeDatabase(const std::filesystem::path &file)
{
    if (!file.empty()) {
        removeFile(file);
        removeJournalOf(file);
    }
}

} // namespace cyclesight
