#include "server/store/schema.hpp"

#include "server/store/save.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <array>
#include <span>

namespace stockade {
namespace {

constexpr std::int64_t applicationId = 0x53544B44; // "STKD"

// Dates are Unix times.

void createVersion1(Sqlite& database) {
    database.script(R"(
    CREATE TABLE records (
        identity TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        matches INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        best_night INTEGER NOT NULL,
        score INTEGER NOT NULL,
        kills INTEGER NOT NULL,
        deaths INTEGER NOT NULL
    ) STRICT, WITHOUT ROWID;
    CREATE INDEX leaderboard ON records (score DESC);

    CREATE TABLE bans (
        target TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        reason TEXT NOT NULL,
        until INTEGER
    ) STRICT, WITHOUT ROWID;

    CREATE TABLE saves (
        id INTEGER PRIMARY KEY,
        running INTEGER NOT NULL,
        saved_at INTEGER NOT NULL,
        map TEXT NOT NULL,
        mode TEXT NOT NULL,
        tick INTEGER NOT NULL,
        body BLOB NOT NULL
    ) STRICT;
    CREATE UNIQUE INDEX one_running_match ON saves (running) WHERE running;
)");
}

void migrateToVersion2(Sqlite& database) {
    database.script(R"(
    CREATE TABLE allowed (
        target TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        reason TEXT NOT NULL,
        until INTEGER
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE history (
        id INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,
        event TEXT NOT NULL,
        target TEXT NOT NULL,
        name TEXT NOT NULL,
        folded_name TEXT NOT NULL,
        address TEXT NOT NULL,
        detail TEXT NOT NULL
    ) STRICT;
    CREATE TABLE former_identities (identity TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    INSERT INTO former_identities
        SELECT identity FROM records UNION SELECT target FROM bans WHERE target NOT LIKE '%.%';
)");
    database.run("SELECT body FROM saves", {}, [&](const SqlRow& row) {
        try {
            for (const SavedSeat& seat : decodeSave(row.bytes(0)).seats) {
                database.run("INSERT OR IGNORE INTO former_identities VALUES (?)", {seat.identity});
            }
        } catch (const BadInput&) { // NOLINT(bugprone-empty-catch): whoever opens that save is told of the damage.
        }
    });
}

/// A database's user_version is the number of these that it has had. Add to the end only.
constexpr std::array migrations{createVersion1, migrateToVersion2};

[[noreturn]] void refuseDatabase(const std::filesystem::path& file, std::string_view fault, std::string_view remedy) {
    throw BadInput(fmt::format("{}: {}. It has been left as it is: {}", file.string(), fault, remedy));
}

[[noreturn]] void refuseDamaged(const std::filesystem::path& file, std::string_view how) {
    refuseDatabase(file, fmt::format("the database is damaged ({})", how),
                   "restore a backup, or move it away to start anew");
}

/// Only reads.
std::int64_t checkedVersion(Sqlite& database, const std::filesystem::path& file) {
    const std::int64_t version = database.number("PRAGMA user_version");
    // SQLite takes an emptied file for a new database.
    if (database.number("SELECT count(*) FROM sqlite_schema") == 0) refuseDamaged(file, "it is empty");
    if (version > std::ssize(migrations)) {
        refuseDatabase(file,
                       fmt::format("the database is from a newer Stockade (schema {}; this one reads up to {})",
                                   version, migrations.size()),
                       "upgrade the server, or choose another --data-dir");
    }
    if (version < 1 || database.number("PRAGMA application_id") != applicationId) {
        refuseDatabase(file, "this is not a Stockade database", "choose another --data-dir");
    }
    database.run("PRAGMA integrity_check(1)", {}, [&](const SqlRow& row) {
        const std::string verdict = row.bytes(0);
        if (verdict != "ok") refuseDamaged(file, verdict.substr(verdict.rfind('\n') + 1));
    });
    return version;
}

Sqlite connectTo(const std::filesystem::path& file) {
    // The default rollback journal keeps everything in one file, and looking at that file never changes it.
    Sqlite database(file);
    database.script("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");
    return database;
}

void migrate(Sqlite& database, std::int64_t from) {
    if (from == std::ssize(migrations)) return;
    database.transact([&] {
        for (const auto step : std::span(migrations).subspan(from)) step(database);
        database.script(
            fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, migrations.size()));
    });
}

/// Under another name, so that a crash or a full disk never leaves an empty file under the real one.
void createDatabase(const std::filesystem::path& file) {
    const std::string draft = file.string() + ".new";
    // A journal whose database has been moved away would be rolled back into the new one.
    for (const std::string& stale : {draft, draft + "-journal", file.string() + "-journal"})
        std::filesystem::remove(stale);
    {
        Sqlite database = connectTo(draft);
        migrate(database, 0);
    }
    std::filesystem::rename(draft, file);
}

} // namespace

Sqlite openDatabase(const std::filesystem::path& file) {
    try {
        if (!exists(symlink_status(file))) createDatabase(file);
        if (!exists(file)) refuseDatabase(file, "the link leads to no file", "put back what it points to");
        Sqlite database = connectTo(file);
        migrate(database, checkedVersion(database, file));
        return database;
    } catch (const SqlError& error) {
        if (error.meansDamage()) refuseDamaged(file, error.what());
        throw std::runtime_error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace stockade
