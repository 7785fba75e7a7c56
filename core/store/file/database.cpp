#include "store/file/database.h"

#include "model/cancellation.h"
#include "model/input_error.h"
#include "model/messages.h"
#include "platform/files.h"

#include <sqlite3.h>

#include <system_error>

namespace cyclesight {

std::string utf8Of(const std::filesystem::path &file)
{
    const std::u8string text = file.u8string();
    return {text.begin(), text.end()};
}

Database::Database(const std::filesystem::path &file, bool create)
    : m_file(file), m_name(file.empty() ? Messages::tr("The temporary session file") : utf8Of(file)),
      m_handle(nullptr, sqlite3_close_v2)
{
    // An absolute path cannot be taken for ":memory:" or a URI. Opening for writing lets SQLite undo a commit that
    // was cut short; where the file is protected it reads only.
    const std::string path = file.empty() ? "" : utf8Of(std::filesystem::absolute(file));
    allowRenamingOfOpenDatabases();
    sqlite3 *handle = nullptr;
    const int result =
        sqlite3_open_v2(path.c_str(), &handle,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
    m_handle.reset(handle);
    check(result);
    sqlite3_busy_timeout(handle, create ? 200 : 10'000);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_TRIGGER, 0, nullptr);
    runScript("PRAGMA cell_size_check = ON");
}

void Database::runScript(const std::string &sql)
{
    check(sqlite3_exec(m_handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

std::int64_t Database::integer(const char *sql)
{
    Statement statement = query(sql);
    return statement.next() ? statement.integer(0) : 0;
}

bool Database::tryScript(const char *sql)
{
    const int result = sqlite3_exec(m_handle.get(), sql, nullptr, nullptr, nullptr);
    if (result != SQLITE_BUSY) {
        check(result);
    }
    return result == SQLITE_OK;
}

void Database::copyTo(Database &other)
{
    constexpr int pagesPerStep = 2048;
    // Inside one transaction, so that a recorder's commit cannot restart the copy again and again.
    runScript("BEGIN");
    const std::unique_ptr<Database, void (*)(Database *)> transaction(this, [](Database *self) { self->rollBack(); });
    integer("SELECT count(*) FROM sqlite_schema");
    std::unique_ptr<sqlite3_backup, int (*)(sqlite3_backup *)> backup(
        sqlite3_backup_init(other.m_handle.get(), "main", m_handle.get(), "main"), sqlite3_backup_finish);
    int result = backup ? SQLITE_OK : SQLITE_ERROR;
    while (result == SQLITE_OK && (result = sqlite3_backup_step(backup.get(), pagesPerStep)) == SQLITE_OK) {
        reportProgress(1 - static_cast<double>(sqlite3_backup_remaining(backup.get())) /
                               sqlite3_backup_pagecount(backup.get()));
    }
    backup.reset();
    if (result == SQLITE_CORRUPT || result == SQLITE_NOTADB) {
        check(result);
    }
    other.check(result);
}

void Database::rollBack()
{
    // If even this fails, the journal stays, and the next read or the next program to open the file plays it.
    sqlite3_exec(m_handle.get(), "ROLLBACK", nullptr, nullptr, nullptr);
}

void Database::check(int result)
{
    const auto failure = [this](const std::string &text, const std::string &cause = {}) {
        return InputError(withArguments(text, {m_name, cause}));
    };
    switch (result) {
    case SQLITE_OK:
    case SQLITE_ROW:
    case SQLITE_DONE:
        return;
    case SQLITE_FULL:
        throw failure(Messages::tr("%1: the disk is full."));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
    case SQLITE_ERROR:
    case SQLITE_TOOBIG:
    case SQLITE_CONSTRAINT:
        throw failure(Messages::tr("%1: the session is damaged or cut short (%2)."), sqlite3_errmsg(m_handle.get()));
    case SQLITE_READONLY:
        throw failure(
            Messages::tr("%1: the file or its folder is read-only. Save a copy of the session, and open that."));
    case SQLITE_BUSY:
        throw failure(Messages::tr("%1: another program keeps the file locked."));
    default:
        // For a failed commit, only the file itself remembers the cause.
        int cause = 0;
        sqlite3_file_control(m_handle.get(), "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
        cause = cause != 0 ? cause : sqlite3_system_errno(m_handle.get());
        throw failure(Messages::tr("%1 cannot be used: %2."),
                      cause != 0 ? systemErrorText({cause, std::system_category()}) : sqlite3_errstr(result));
    }
}

Database::Statement::Statement(Database &database, const char *sql)
    : m_database(database), m_handle(nullptr, sqlite3_reset)
{
    auto prepared = database.m_prepared.find(std::string_view(sql));
    if (prepared == database.m_prepared.end()) {
        sqlite3_stmt *handle = nullptr;
        database.check(sqlite3_prepare_v2(database.m_handle.get(), sql, -1, &handle, nullptr));
        prepared = database.m_prepared.emplace(sql, StatementHandle(handle, sqlite3_finalize)).first;
    }
    m_handle.reset(prepared->second.get());
}

bool Database::Statement::next()
{
    const int result = sqlite3_step(m_handle.get());
    m_database.check(result);
    return result == SQLITE_ROW;
}

std::int64_t Database::Statement::integer(int column) const
{
    return sqlite3_column_int64(m_handle.get(), column);
}

double Database::Statement::real(int column) const
{
    return sqlite3_column_double(m_handle.get(), column);
}

std::span<const std::uint8_t> Database::Statement::blob(int column) const
{
    const auto *bytes = static_cast<const std::uint8_t *>(sqlite3_column_blob(m_handle.get(), column));
    return {bytes, static_cast<std::size_t>(sqlite3_column_bytes(m_handle.get(), column))};
}

void Database::Statement::bind(std::int64_t value)
{
    m_database.check(sqlite3_bind_int64(m_handle.get(), ++m_bound, value));
}

void Database::Statement::bind(double value)
{
    m_database.check(sqlite3_bind_double(m_handle.get(), ++m_bound, value));
}

void Database::Statement::bind(const std::string &text)
{
    m_database.check(
        sqlite3_bind_text64(m_handle.get(), ++m_bound, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8));
}

void Database::Statement::bind(std::span<const std::uint8_t> bytes)
{
    m_database.check(sqlite3_bind_blob64(m_handle.get(), ++m_bound, bytes.data(), bytes.size(), SQLITE_STATIC));
}

} // namespace cyclesight
