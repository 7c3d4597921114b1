#include "server/store/store.hpp"

#include "server/store/schema.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SQLiteCpp/Transaction.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

namespace stockade {
namespace {

using SQLite::Statement;

constexpr auto immediate = SQLite::TransactionBehavior::IMMEDIATE;

std::int64_t unixTime(Date date) { return date.time_since_epoch().count(); }
Date dateOf(const SQLite::Column& column) { return Date(std::chrono::seconds(column.getInt64())); }
std::string_view tableOf(Access list) { return list == Access::Banned ? "bans" : "allowed"; }

/// A statement with a value bound to each `?`.
template <class... Values>
Statement prepare(const SQLite::Database& database, const std::string& sql, const Values&... values) {
    Statement statement(database, sql);
    SQLite::bind(statement, values...);
    return statement;
}

/// The first row of a query for the body and the map. Version 1 of the body mangled a path that was not UTF-8, so the
/// map's own column is used.
std::optional<Save> firstSave(Statement query) {
    if (!query.executeStep()) return std::nullopt;
    Save save = decodeSave(query.getColumn(0).getString());
    save.map = query.getColumn(1).getString();
    return save;
}

} // namespace

Store::Store(const std::filesystem::path& folder) : file_(folder / fileName), database_(openDatabase(file_)) {}

std::optional<Save> Store::runningMatch() {
    try {
        return firstSave(Statement(database_, "SELECT body, map FROM saves WHERE running"));
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("{}: {}. It has been left as it is: --fresh sets it aside and starts anew",
                                   pathText(file_), fault.what()));
    }
}

std::optional<Save> Store::save(std::int64_t id) {
    return firstSave(prepare(database_, "SELECT body, map FROM saves WHERE id = ?", id));
}

std::vector<SaveHeading> Store::saves() {
    std::vector<SaveHeading> saves;
    Statement rows(database_,
                   "SELECT id, running, saved_at, map, mode, tick, length(body) FROM saves ORDER BY id DESC");
    while (rows.executeStep()) {
        saves.push_back({rows.getColumn(0), rows.getColumn(1).getInt() != 0, dateOf(rows.getColumn(2)),
                         rows.getColumn(3), rows.getColumn(4), rows.getColumn(5), rows.getColumn(6)});
    }
    return saves;
}

void Store::saveMatch(const Save& save, std::span<const PlayerRecord> gains, Date now) {
    const std::string body = encodeSave(save);
    const auto write = [&] {
        Statement replace = prepare(database_,
                                    "REPLACE INTO saves (id, running, saved_at, map, mode, tick, body) "
                                    "VALUES ((SELECT id FROM saves WHERE running), 1, ?, ?, ?, ?, :body)",
                                    unixTime(now), save.map, std::string(nameOf(save.mode)), countOf(save.match.tick));
        replace.bindNoCopy(":body", body.data(), static_cast<int>(body.size()));
        replace.exec();
    };
    writeMatch(write, gains);
}

void Store::shelveMatch() {
    shelvingDue_ = true;
    writeMatch([] {}, {});
}

std::vector<SaveHeading> Store::pruneOldSaves(std::int64_t maxBytes) {
    std::vector<SaveHeading> pruned;
    std::int64_t bytes = 0;
    for (SaveHeading& save : saves()) {
        if (save.running) continue;
        const bool newest = bytes == 0;
        bytes += save.bytes;
        if (bytes > maxBytes && !newest) pruned.push_back(std::move(save));
    }
    if (!pruned.empty()) {
        prepare(database_, "DELETE FROM saves WHERE NOT running AND id <= ?", pruned.front().id).exec();
    }
    return pruned;
}

void Store::finishMatch(std::span<const PlayerRecord> gains) {
    writeMatch([&] { database_.exec("DELETE FROM saves WHERE running"); }, gains);
}

void Store::writeMatch(const std::function<void()>& write, std::span<const PlayerRecord> gains) {
    SQLite::Transaction transaction(database_, immediate);
    if (shelvingDue_) {
        // A match that was never played is not worth keeping.
        database_.exec("DELETE FROM saves WHERE running AND tick = 0");
        database_.exec("UPDATE saves SET running = 0 WHERE running");
    }
    write();
    credit(gains);
    transaction.commit();
    shelvingDue_ = false;
}

void Store::credit(std::span<const PlayerRecord> gains) {
    Statement upsert(database_, R"(
        INSERT INTO records (identity, name, matches, wins, best_night, score, kills, deaths)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
        ON CONFLICT DO UPDATE SET name = ?2, matches = matches + ?3, wins = wins + ?4,
            best_night = max(best_night, ?5), score = score + ?6, kills = kills + ?7, deaths = deaths + ?8)");
    for (const PlayerRecord& gain : gains) {
        SQLite::bind(upsert, gain.identity, gain.name, gain.matches, gain.wins, gain.bestNight, gain.score, gain.kills,
                     gain.deaths);
        upsert.exec();
        upsert.reset();
    }
}

std::vector<PlayerRecord> Store::leaders(int count) {
    std::vector<PlayerRecord> records;
    Statement rows = prepare(database_,
                             "SELECT identity, name, matches, wins, best_night, score, kills, deaths FROM records "
                             "ORDER BY score DESC LIMIT ?",
                             count);
    while (rows.executeStep()) records.push_back(rows.getColumns<PlayerRecord, 8>());
    return records;
}

std::vector<AccessEntry> Store::entries(Access list) {
    std::vector<AccessEntry> entries;
    Statement rows(database_, fmt::format("SELECT target, name, reason, until FROM {}", tableOf(list)));
    while (rows.executeStep()) {
        entries.push_back(rows.getColumns<AccessEntry, 3>());
        if (!rows.isColumnNull(3)) entries.back().until = dateOf(rows.getColumn(3));
    }
    return entries;
}

void Store::add(Access list, const AccessEntry& entry, Date now) {
    SQLite::Transaction transaction(database_, immediate);
    prepare(database_, fmt::format("DELETE FROM {} WHERE until <= ?", tableOf(list)), unixTime(now)).exec();
    const std::string replace =
        fmt::format("REPLACE INTO {} (target, name, reason, until) VALUES (?, ?, ?, nullif(?, 0))", tableOf(list));
    prepare(database_, replace, entry.target, entry.name, entry.reason, unixTime(entry.until.value_or(Date{}))).exec();
    transaction.commit();
}

void Store::remove(Access list, const std::string& target) {
    prepare(database_, fmt::format("DELETE FROM {} WHERE target = ?", tableOf(list)), target).exec();
}

void Store::addHistory(std::span<const HistoryEntry> entries) {
    SQLite::Transaction transaction(database_, immediate);
    Statement insert(database_, "INSERT INTO history (at, event, target, name, folded_name, address, detail) "
                                "VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (const HistoryEntry& entry : entries) {
        SQLite::bind(insert, unixTime(entry.at), entry.event, entry.target, entry.name, entry.foldedName, entry.address,
                     entry.detail);
        insert.exec();
        insert.reset();
    }
    prepare(database_, "DELETE FROM history WHERE id <= (SELECT max(id) FROM history) - ?", maxHistoryEntries).exec();
    transaction.commit();
}

std::vector<HistoryEntry> Store::history(const std::string& word, int count) {
    std::vector<HistoryEntry> entries;
    // A name or an address leads to identities, and so to all that they did under other names and from elsewhere.
    Statement rows(database_, R"(
        SELECT at, event, target, name, folded_name, address, detail FROM history
        WHERE ?1 = '' OR target IN (SELECT target FROM history WHERE ?1 IN (target, folded_name, address))
        ORDER BY id DESC LIMIT ?2)");
    SQLite::bind(rows, word, count);
    while (rows.executeStep()) {
        entries.push_back({dateOf(rows.getColumn(0)), rows.getColumn(1), rows.getColumn(2), rows.getColumn(3),
                           rows.getColumn(4), rows.getColumn(5), rows.getColumn(6)});
    }
    return entries;
}

std::vector<std::string> Store::formerIdentities() {
    std::vector<std::string> identities;
    Statement rows(database_, "SELECT identity FROM former_identities");
    while (rows.executeStep()) identities.push_back(rows.getColumn(0).getString());
    return identities;
}

} // namespace stockade
