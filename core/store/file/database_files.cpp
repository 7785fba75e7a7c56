#include "store/file/database_files.h"

#include "model/input_error.h"
#include "model/messages.h"
#include "platform/file_lock.h"

namespace cyclesight {
namespace {

/// A journal left by an older file of this name would be played into the new one.
void removeJournalOf(std::filesystem::path file)
{
    std::error_code ignored;
    std::filesystem::remove(file += "-journal", ignored);
}

std::error_code renameDatabase(const std::filesystem::path &file, const std::filesystem::path &target)
{
    requireNotBeingRecorded(target);
    std::error_code error;
    removeJournalOf(target);
    std::filesystem::rename(file, target, error);
    return error;
}

[[noreturn]] void throwCannotReplace(const std::filesystem::path &file, std::error_code cause)
{
    throw InputError(withArguments(Messages::tr("%1: cannot be replaced (%2)."), {utf8Of(file), cause.message()}));
}

} // namespace

void requireNotBeingRecorded(const std::filesystem::path &file)
{
    if (FileLock::isHeld(file)) {
        throw InputError(withArguments(
            Messages::tr("%1 is being recorded right now. Stop that recording first, or choose another file."),
            {utf8Of(file)}));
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
        requireNotBeingRecorded(file);
        if (std::error_code error;
            std::filesystem::is_regular_file(file, error) && !std::filesystem::remove(file, error)) {
            throwCannotReplace(file, error);
        }
        removeJournalOf(file);
    }
    return openForRecording(file);
}

void copyDatabase(Database &source, const std::filesystem::path &target)
{
    requireNotBeingRecorded(target);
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
        std::error_code ignored;
        std::filesystem::remove(file, ignored);
        removeJournalOf(file);
    }
}

} // namespace cyclesight
