#include "store/file/plain_tables.h"

#include <cmath>

namespace cyclesight {
namespace {

constexpr const char *plainSchema = R"(
CREATE TABLE session (id INTEGER PRIMARY KEY, source TEXT, started_unix_s REAL, length_s REAL, clock_hz REAL,
    boots INTEGER, written_by TEXT);
CREATE TABLE counters (id INTEGER PRIMARY KEY, name TEXT, kind INTEGER);
CREATE TABLE totals (counter INTEGER PRIMARY KEY REFERENCES counters, calls INTEGER, budget_misses INTEGER,
    total_us REAL, net_us REAL, self_us REAL, mean_us REAL, min_us REAL, max_us REAL);
CREATE TABLE bookmarks (at_s REAL, name TEXT);
)";

/// SQLite stores it as NULL.
constexpr double unknownNumber = NAN;

} // namespace

void createPlainTables(Database &database)
{
    database.runScript(plainSchema);
}

void writePlainFacts(Database &database, const Catalog &catalog, Seconds length)
{
    const double started = Seconds(catalog.startedAt.time_since_epoch()).count();
    const bool rateKnown = catalog.rate.cyclesKnown && catalog.rate.secondsKnown;
    database.run("REPLACE INTO session VALUES (1, ?, ?, ?, ?, ?, 'Cyclesight " CYCLESIGHT_VERSION "')", catalog.source,
                 started != 0 ? started : unknownNumber, length.count(), rateKnown ? catalog.rate.hz : unknownNumber,
                 static_cast<std::int64_t>(catalog.boots.size()));
}

void writePlainCounter(Database &database, const Catalog &catalog, CounterId id, const Totals &totals)
{
    const auto key = static_cast<std::int64_t>(id);
    const Counter &counter = catalog.counters[indexOf(id)];
    database.run("REPLACE INTO counters VALUES (?, ?, ?)", key, counter.name, static_cast<std::int64_t>(counter.kind));
    if (totals.calls == 0) {
        return;
    }
    const auto time = [&](Cycles cycles) {
        return catalog.rate.secondsKnown ? catalog.rate.microseconds(cycles) : unknownNumber;
    };
    database.run("REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", key, static_cast<std::int64_t>(totals.calls),
                 static_cast<std::int64_t>(totals.misses), time(totals.total), time(totals.net), time(totals.self),
                 time(totals.sum / static_cast<double>(totals.calls)), time(totals.min), time(totals.max));
}

void writePlainBookmarks(Database &database, const std::vector<Bookmark> &bookmarks)
{
    database.run("DELETE FROM bookmarks");
    for (const Bookmark &bookmark : bookmarks) {
        database.run("INSERT INTO bookmarks (at_s, name) VALUES (?, ?)", bookmark.at.count(), bookmark.name);
    }
}

} // namespace cyclesight
