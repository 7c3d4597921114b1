#include "server/store/schema.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <array>

namespace stockade {
namespace {

constexpr std::int64_t applicationId = 0x53544B44; // "STKD"

/// A database's user_version is the number of these that it has had. Add to the end only. Dates are Unix times.
constexpr std::array migrations{R"(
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
)"};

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
    const bool blank = version == 0 && database.number("SELECT count(*) FROM sqlite_schema") == 0;
    if (version > std::ssize(migrations)) {
        refuseDatabase(file,
                       fmt::format("the database is from a newer Stockade (schema {}; this one reads up to {})",
                                   version, migrations.size()),
                       "upgrade the server, or choose another --data-dir");
    }
    if (!blank && (version < 1 || database.number("PRAGMA application_id") != applicationId)) {
        refuseDatabase(file, "this is not a Stockade database", "choose another --data-dir");
    }
    database.run("PRAGMA integrity_check(1)", {}, [&](const SqlRow& row) {
        const std::string verdict = row.bytes(0);
        if (verdict != "ok") refuseDamaged(file, verdict.substr(verdict.rfind('\n') + 1));
    });
    return version;
}

} // namespace

Sqlite openDatabase(const std::filesystem::path& file) {
    try {
        // The default rollback journal keeps everything in one file, and looking at that file never changes it.
        Sqlite database(file);
        database.script("PRAGMA synchronous = EXTRA; PRAGMA temp_store = MEMORY");
        for (std::int64_t version = checkedVersion(database, file); version < std::ssize(migrations); ++version) {
            database.transact([&] {
                database.script(migrations[version]);
                database.script(
                    fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, version + 1));
            });
        }
        return database;
    } catch (const SqlError& error) {
        if (error.meansDamage()) refuseDamaged(file, error.what());
        throw std::runtime_error(fmt::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace stockade
