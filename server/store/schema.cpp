#include "server/store/schema.hpp"

#include "server/store/save.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SQLiteCpp/Transaction.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include <array>
#include <span>

namespace stockade {
namespace {

constexpr std::int64_t applicationId = 0x53544B44; // "STKD"
/// How long a backup that is reading the file may hold up a write.
constexpr int busyTimeoutMs = 5000;

// Dates are Unix times.

void createVersion1(SQLite::Database& database) {
    database.exec(R"(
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

void migrateToVersion2(SQLite::Database& database) {
    database.exec(R"(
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
    CREATE TABLE outbox (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        sender TEXT NOT NULL,
        is_history INTEGER NOT NULL,
        body TEXT NOT NULL
    ) STRICT;
    CREATE TABLE senders (sender TEXT PRIMARY KEY, last_number INTEGER NOT NULL) STRICT, WITHOUT ROWID;
    CREATE TABLE former_identities (identity TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
    INSERT INTO former_identities
        SELECT identity FROM records UNION SELECT target FROM bans WHERE target NOT LIKE '%.%';
)");
    for (SQLite::Statement saves(database, "SELECT body FROM saves"); saves.executeStep();) {
        try {
            for (const SavedSeat& seat : decodeSave(saves.getColumn(0).getString()).seats) {
                SQLite::Statement insert(database, "INSERT OR IGNORE INTO former_identities VALUES (?)");
                insert.bind(1, seat.identity);
                insert.exec();
            }
        } catch (const BadInput&) { // NOLINT(bugprone-empty-catch): whoever opens that save is told of the damage.
        }
    }
}

/// A database's user_version is the number of these migrations that it has had. Add to the end only.
constexpr std::array migrations{createVersion1, migrateToVersion2};

[[noreturn]] void refuseDatabase(const std::filesystem::path& file, std::string_view fault, std::string_view remedy) {
    throw BadInput(fmt::format("{}: {}. It has been left as it is: {}", pathText(file), fault, remedy));
}

[[noreturn]] void refuseDamaged(const std::filesystem::path& file, std::string_view how) {
    refuseDatabase(file, fmt::format("the database is damaged ({})", how),
                   "restore a backup, or move it away to start anew");
}

/// Gives the schema's version, or refuses the database. It writes nothing.
std::int64_t checkedVersion(SQLite::Database& database, const std::filesystem::path& file) {
    const std::int64_t version = database.execAndGet("PRAGMA user_version").getInt64();
    // SQLite takes an emptied file for a new database.
    if (database.execAndGet("SELECT count(*) FROM sqlite_schema").getInt64() == 0) refuseDamaged(file, "it is empty");
    if (version > std::ssize(migrations)) {
        refuseDatabase(file,
                       fmt::format("the database is from a newer Stockade (schema {}; this one reads up to {})",
                                   version, migrations.size()),
                       "upgrade the server, or choose another --data-dir");
    }
    if (version < 1 || database.execAndGet("PRAGMA application_id").getInt64() != applicationId) {
        refuseDatabase(file, "this is not a Stockade database", "choose another --data-dir");
    }
    const std::string verdict = database.execAndGet("PRAGMA integrity_check(1)").getString();
    if (verdict != "ok") refuseDamaged(file, verdict.substr(verdict.rfind('\n') + 1));
    return version;
}

SQLite::Database connectTo(const std::filesystem::path& file) {
    // The default rollback journal keeps everything in one file, and looking at that file never changes it.
    SQLite::Database database(pathText(file), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, busyTimeoutMs);
    database.exec("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");
    return database;
}

void migrate(SQLite::Database& database, std::int64_t from) {
    if (from == std::ssize(migrations)) return;
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    for (const auto step : std::span(migrations).subspan(from)) step(database);
    database.exec(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, migrations.size()));
    transaction.commit();
}

/// Whether the file itself is at fault, and not the disk or another program.
bool meansDamage(const SQLite::Exception& error) {
    const int code = error.getErrorCode();
    return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
}

/// Builds it under another name and renames it, so that a crash or a full disk never leaves an empty file under the
/// real one.
void createDatabase(const std::filesystem::path& file) {
    const std::string draft = pathText(file) + ".new";
    // A journal whose database has been moved away would be rolled back into the new one.
    for (const std::string& stale : {draft, draft + "-journal", pathText(file) + "-journal"})
        std::filesystem::remove(stale);
    {
        SQLite::Database database = connectTo(draft);
        migrate(database, 0);
    }
    std::filesystem::rename(draft, file);
}

} // namespace

SQLite::Database openDatabase(const std::filesystem::path& file) {
    try {
        if (!exists(symlink_status(file))) createDatabase(file);
        if (!exists(file)) refuseDatabase(file, "the link leads to no file", "put back what it points to");
        SQLite::Database database = connectTo(file);
        migrate(database, checkedVersion(database, file));
        return database;
    } catch (const SQLite::Exception& error) {
        if (meansDamage(error)) refuseDamaged(file, error.what());
        throw std::runtime_error(fmt::format("{}: {}", pathText(file), error.what()));
    }
}

} // namespace stockade
