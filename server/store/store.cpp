#include "server/store/store.hpp"

#include "server/store/letter_json.hpp"
#include "server/store/schema.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SQLiteCpp/Transaction.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/core.h>

#include <utility>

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

AccessEntry entryIn(Statement& row) {
    auto entry = row.getColumns<AccessEntry, 3>();
    if (!row.isColumnNull(3)) entry.until = dateOf(row.getColumn(3));
    return entry;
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
    if (sender_) {
        for (const PlayerRecord& gain : gains) post(gain);
        return;
    }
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
    while (rows.executeStep()) entries.push_back(entryIn(rows));
    return entries;
}

std::optional<AccessEntry> Store::entry(Access list, const std::string& target) {
    Statement row = prepare(
        database_, fmt::format("SELECT target, name, reason, until FROM {} WHERE target = ?", tableOf(list)), target);
    return row.executeStep() ? std::optional(entryIn(row)) : std::nullopt;
}

void Store::add(Access list, const AccessEntry& entry, Date now) {
    change({AccessChange::Kind::Set, list, entry}, now);
}

void Store::remove(Access list, const std::string& target) { change({AccessChange::Kind::Remove, list, {target}}, {}); }

void Store::change(const AccessChange& change, Date now) {
    SQLite::Transaction transaction(database_, immediate);
    sender_ ? post(change) : apply(change, now);
    transaction.commit();
}

void Store::apply(const AccessChange& change, Date now) {
    const std::string_view table = tableOf(change.list);
    const auto& [target, name, reason, until] = change.entry;
    prepare(database_, fmt::format("DELETE FROM {} WHERE until <= ?", table), unixTime(now)).exec();
    if (change.kind == AccessChange::Kind::Remove) {
        prepare(database_, fmt::format("DELETE FROM {} WHERE target = ?", table), target).exec();
        return;
    }
    const auto old = change.kind == AccessChange::Kind::Add ? entry(change.list, target) : std::nullopt;
    if (old && old->until.value_or(Date::max()) > until.value_or(Date::max())) return;
    const std::string replace =
        fmt::format("REPLACE INTO {} (target, name, reason, until) VALUES (?, ?, ?, nullif(?, 0))", table);
    prepare(database_, replace, target, name, reason, unixTime(until.value_or(Date{}))).exec();
}

void Store::addHistory(std::span<const HistoryEntry> entries) {
    SQLite::Transaction transaction(database_, immediate);
    if (sender_) {
        for (const HistoryEntry& entry : entries) post(entry);
        // The ledger would forget these as soon as it had the rest.
        prepare(database_,
                "DELETE FROM outbox WHERE is_history AND number <= "
                "(SELECT number FROM outbox WHERE is_history ORDER BY number DESC LIMIT 1 OFFSET ?)",
                maxHistoryEntries)
            .exec();
    } else {
        append(entries);
    }
    transaction.commit();
}

void Store::append(std::span<const HistoryEntry> entries) {
    Statement insert(database_, "INSERT INTO history (at, event, target, name, folded_name, address, detail) "
                                "VALUES (?, ?, ?, ?, ?, ?, ?)");
    for (const HistoryEntry& entry : entries) {
        SQLite::bind(insert, unixTime(entry.at), entry.event, entry.target, entry.name, entry.foldedName, entry.address,
                     entry.detail);
        insert.exec();
        insert.reset();
    }
    prepare(database_, "DELETE FROM history WHERE id <= (SELECT max(id) FROM history) - ?", maxHistoryEntries).exec();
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

void Store::useOutbox() { sender_ = database_.execAndGet("SELECT hex(randomblob(16))").getString(); }

void Store::post(const Letter::Contents& contents) {
    prepare(database_, "INSERT INTO outbox (sender, is_history, body) VALUES (?, ?, ?)", *sender_,
            std::holds_alternative<HistoryEntry>(contents) ? 1 : 0, encodeContents(contents))
        .exec();
}

std::vector<Letter> Store::outbox(std::int64_t afterNumber, int count) {
    std::vector<Letter> letters;
    Statement rows =
        prepare(database_, "SELECT sender, number, body FROM outbox WHERE number > ? ORDER BY number LIMIT ?",
                afterNumber, count);
    while (rows.executeStep()) {
        const std::int64_t number = rows.getColumn(1).getInt64();
        std::optional<Letter::Contents> contents = decodeContents(rows.getColumn(2).getString());
        if (!contents) throw BadInput(fmt::format("{}: row {} of the outbox is damaged", pathText(file_), number));
        letters.push_back({rows.getColumn(0).getString(), number, std::move(*contents)});
    }
    return letters;
}

void Store::dropLetters(std::int64_t lastNumber) {
    prepare(database_, "DELETE FROM outbox WHERE number <= ?", lastNumber).exec();
}

void Store::receive(std::span<const Letter> letters, Date now) {
    SQLite::Transaction transaction(database_, immediate);
    Statement advance(database_, "INSERT INTO senders (sender, last_number) VALUES (?1, ?2) "
                                 "ON CONFLICT DO UPDATE SET last_number = ?2 WHERE last_number < ?2");
    for (const auto& [sender, number, contents] : letters) {
        SQLite::bind(advance, sender, number);
        const bool isNew = advance.exec() > 0;
        advance.reset();
        if (!isNew) continue;
        if (const auto* gain = std::get_if<PlayerRecord>(&contents)) credit({gain, 1});
        if (const auto* change = std::get_if<AccessChange>(&contents)) apply(*change, now);
        if (const auto* entry = std::get_if<HistoryEntry>(&contents)) append({entry, 1});
    }
    transaction.commit();
}

} // namespace stockade
