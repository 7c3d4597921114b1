#include "server/store/store.hpp"

#include "server/store/schema.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

std::int64_t unixTime(Date date) { return date.time_since_epoch().count(); }
Date dateIn(const SqlRow& row, int column) { return Date(std::chrono::seconds(row.number(column))); }
std::string_view tableOf(Access list) { return list == Access::Banned ? "bans" : "allowed"; }

/// Of a row with the body and the map. Version 1 of the body mangled a path that was not UTF-8, and the column did not.
Save saveIn(const SqlRow& row) {
    Save save = decodeSave(row.bytes(0));
    save.map = row.bytes(1);
    return save;
}

} // namespace

Store::Store(const std::filesystem::path& folder) : file_(folder / fileName), database_(openDatabase(file_)) {}

std::optional<Save> Store::runningMatch() {
    std::optional<Save> save;
    try {
        database_.run("SELECT body, map FROM saves WHERE running", {}, [&](const SqlRow& row) { save = saveIn(row); });
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("{}: {}. It has been left as it is: --fresh sets it aside and starts anew",
                                   file_.string(), fault.what()));
    }
    return save;
}

std::optional<Save> Store::save(std::int64_t id) {
    std::optional<Save> save;
    database_.run("SELECT body, map FROM saves WHERE id = ?", {id}, [&](const SqlRow& row) { save = saveIn(row); });
    return save;
}

std::vector<SaveHeading> Store::saves() {
    std::vector<SaveHeading> saves;
    database_.run("SELECT id, running, saved_at, map, mode, tick, length(body) FROM saves ORDER BY id DESC", {},
                  [&](const SqlRow& row) {
                      saves.push_back({row.number(0), row.number(1) != 0, dateIn(row, 2), row.bytes(3), row.bytes(4),
                                       row.number(5), row.number(6)});
                  });
    return saves;
}

void Store::saveMatch(const Save& save, std::span<const PlayerRecord> gains, Date now) {
    const std::string body = encodeSave(save);
    const auto write = [&] {
        database_.run("REPLACE INTO saves (id, running, saved_at, map, mode, tick, body) "
                      "VALUES ((SELECT id FROM saves WHERE running), 1, ?, ?, ?, ?, ?)",
                      {unixTime(now), save.map, nameOf(save.mode), countOf(save.match.tick), SqlBlob{body}});
    };
    writeMatch(write, gains);
}

void Store::shelveMatch() {
    shelvingDue_ = true;
    writeMatch([] {}, {});
}

std::vector<SaveHeading> Store::pruneOldSaves(std::int64_t mostBytes) {
    std::vector<SaveHeading> doomed;
    std::int64_t bytes = 0;
    for (SaveHeading& save : saves()) {
        if (save.running) continue;
        const bool newest = bytes == 0;
        bytes += save.bytes;
        if (bytes > mostBytes && !newest) doomed.push_back(std::move(save));
    }
    if (!doomed.empty()) database_.run("DELETE FROM saves WHERE NOT running AND id <= ?", {doomed.front().id});
    return doomed;
}

void Store::finishMatch(std::span<const PlayerRecord> gains) {
    writeMatch([&] { database_.run("DELETE FROM saves WHERE running"); }, gains);
}

void Store::writeMatch(const std::function<void()>& write, std::span<const PlayerRecord> gains) {
    database_.transact([&] {
        if (shelvingDue_) {
            // One that was never played holds nothing that its map does not.
            database_.run("DELETE FROM saves WHERE running AND tick = 0");
            database_.run("UPDATE saves SET running = 0 WHERE running");
        }
        write();
        credit(gains);
    });
    shelvingDue_ = false;
}

void Store::credit(std::span<const PlayerRecord> gains) {
    for (const PlayerRecord& gain : gains) {
        database_.run(
            R"(
            INSERT INTO records (identity, name, matches, wins, best_night, score, kills, deaths)
            VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
            ON CONFLICT DO UPDATE SET name = ?2, matches = matches + ?3, wins = wins + ?4,
                best_night = max(best_night, ?5), score = score + ?6, kills = kills + ?7, deaths = deaths + ?8)",
            {gain.identity, gain.name, gain.matches, gain.wins, gain.bestNight, gain.score, gain.kills, gain.deaths});
    }
}

std::vector<PlayerRecord> Store::leaders(int count) {
    std::vector<PlayerRecord> records;
    database_.run("SELECT identity, name, matches, wins, best_night, score, kills, deaths FROM records "
                  "ORDER BY score DESC LIMIT ?",
                  {count}, [&](const SqlRow& row) {
                      const auto small = [&](int column) { return static_cast<int>(row.number(column)); };
                      records.push_back({row.bytes(0), row.bytes(1), small(2), small(3), small(4), row.number(5),
                                         row.number(6), row.number(7)});
                  });
    return records;
}

std::vector<AccessEntry> Store::entries(Access list) {
    std::vector<AccessEntry> entries;
    database_.run(fmt::format("SELECT target, name, reason, until FROM {}", tableOf(list)), {}, [&](const SqlRow& row) {
        entries.push_back({row.bytes(0), row.bytes(1), row.bytes(2)});
        if (row.number(3) != 0) entries.back().until = dateIn(row, 3);
    });
    return entries;
}

void Store::add(Access list, const AccessEntry& entry, Date now) {
    database_.transact([&] {
        database_.run(fmt::format("DELETE FROM {} WHERE until <= ?", tableOf(list)), {unixTime(now)});
        database_.run(
            fmt::format("REPLACE INTO {} (target, name, reason, until) VALUES (?, ?, ?, nullif(?, 0))", tableOf(list)),
            {entry.target, entry.name, entry.reason, unixTime(entry.until.value_or(Date{}))});
    });
}

void Store::remove(Access list, const std::string& target) {
    database_.run(fmt::format("DELETE FROM {} WHERE target = ?", tableOf(list)), {target});
}

void Store::addHistory(std::span<const HistoryEntry> entries) {
    database_.transact([&] {
        for (const HistoryEntry& entry : entries) {
            database_.run("INSERT INTO history (at, event, target, name, folded_name, address, detail) "
                          "VALUES (?, ?, ?, ?, ?, ?, ?)",
                          {unixTime(entry.at), entry.event, entry.target, entry.name, entry.foldedName, entry.address,
                           entry.detail});
        }
        database_.run("DELETE FROM history WHERE id <= (SELECT max(id) FROM history) - ?", {mostHistoryEntries});
    });
}

std::vector<HistoryEntry> Store::history(const std::string& word, int count) {
    std::vector<HistoryEntry> entries;
    // A name or an address leads to identities, and so to all that they did under other names and from elsewhere.
    database_.run(R"(
        SELECT at, event, target, name, folded_name, address, detail FROM history
        WHERE ?1 = '' OR target IN (SELECT target FROM history WHERE ?1 IN (target, folded_name, address))
        ORDER BY id DESC LIMIT ?2)",
                  {word, count}, [&](const SqlRow& row) {
                      entries.push_back({dateIn(row, 0), row.bytes(1), row.bytes(2), row.bytes(3), row.bytes(4),
                                         row.bytes(5), row.bytes(6)});
                  });
    return entries;
}

std::vector<std::string> Store::formerIdentities() {
    std::vector<std::string> identities;
    database_.run("SELECT identity FROM former_identities", {},
                  [&](const SqlRow& row) { identities.push_back(row.bytes(0)); });
    return identities;
}

} // namespace stockade
