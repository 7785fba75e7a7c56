#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

struct sqlite3;
struct sqlite3_stmt;

namespace cyclesight {

std::string utf8Of(const std::filesystem::path &file);

/// An SQLite connection whose failures are InputErrors that name the file and the cause. One thread at a time.
class Database {
    using StatementHandle = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)>;

public:
    class Statement {
    public:
        /// Steps to the next row; false after the last.
        bool next();
        std::int64_t integer(int column) const;
        double real(int column) const;
        /// Valid until the next step.
        std::span<const std::uint8_t> blob(int column) const;

    private:
        friend class Database;
        Statement(Database &database, const char *sql);
        void bind(std::int64_t value);
        void bind(double value);
        void bind(const std::string &text);
        void bind(std::span<const std::uint8_t> bytes);

        Database &m_database;
        StatementHandle m_handle; ///< It resets the statement, which the database keeps for the next use.
        int m_bound = 0;
    };

    /// The file must exist, unless `create` is set. An empty path is a temporary file that goes with the connection.
    Database(const std::filesystem::path &file, bool create);

    /// Text and blobs among the arguments must outlive the statement. Two statements with the same SQL must not live at
    /// the same time.
    template <typename... Arguments>
    Statement query(const char *sql, const Arguments &...arguments)
    {
        Statement statement(*this, sql);
        (statement.bind(arguments), ...);
        return statement;
    }
    template <typename... Arguments>
    void run(const char *sql, const Arguments &...arguments)
    {
        query(sql, arguments...).next();
    }
    void runScript(const std::string &sql);
    std::int64_t integer(const char *sql);
    /// False if another program has the file locked; an open transaction then stays open.
    bool tryScript(const char *sql);
    /// Needs all transactions ended.
    void copyTo(Database &other);
    /// Ends a transaction, if one is open.
    void rollBack();

    const std::filesystem::path &file() const { return m_file; }
    /// For messages.
    const std::string &name() const { return m_name; }
    void setName(std::string name) { m_name = std::move(name); }

private:
    void check(int result);

    std::filesystem::path m_file;
    std::string m_name;
    std::unique_ptr<sqlite3, int (*)(sqlite3 *)> m_handle;
    std::map<std::string, StatementHandle, std::less<>> m_prepared; ///< By their SQL.
};

} // namespace cyclesight
