#include "server/store/store.hpp"

#include "server/store/schema.hpp"
#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

std::int64_t unixTime(Date date) { return date.time_since_epoch().count(); }
Date dateIn(const SqlRow& row, int column) { return Date(std::chrono::seconds(row.number(column))); }

} // namespace

Store::Store(const std::filesystem::path& folder) : file_(folder / fileName), database_(openDatabase(file_)) {}

std::optional<Save> Store::runningMatch() {
    std::optional<Save> save;
    try {
        database_.run("SELECT body FROM saves WHERE running", {},
                      [&](const SqlRow& row) { save = decodeSave(row.bytes(0)); });
    } catch (const BadInput& fault) {
        throw BadInput(fmt::format("{}: {}. It has been left as it is: --fresh sets it aside and starts anew",
                                   file_.string(), fault.what()));
    }
    return save;
}

std::optional<Save> Store::save(std::int64_t id) {
    std::optional<Save> save;
    database_.run("SELECT body FROM saves WHERE id = ?", {id},
                  [&](const SqlRow& row) { save = decodeSave(row.bytes(0)); });
    return save;
}

std::vector<SaveHeading> Store::saves() {
    std::vector<SaveHeading> saves;
    database_.run("SELECT id, running, saved_at, map, mode, tick FROM saves ORDER BY id DESC", {},
                  [&](const SqlRow& row) {
                      saves.push_back({row.number(0), row.number(1) != 0, dateIn(row, 2), row.bytes(3), row.bytes(4),
                                       row.number(5)});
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

void Store::finishMatch(std::span<const PlayerRecord> gains) {
    writeMatch([&] { database_.run("DELETE FROM saves WHERE running"); }, gains);
}

void Store::writeMatch(const std::function<void()>& write, std::span<const PlayerRecord> gains) {
    database_.transact([&] {
        if (shelvingDue_) {
            // One that was never played must not push a real one off the shelf.
            database_.run("DELETE FROM saves WHERE running AND tick = 0");
            database_.run("UPDATE saves SET running = 0 WHERE running");
            database_.run("DELETE FROM saves WHERE id NOT IN (SELECT id FROM saves ORDER BY id DESC LIMIT ?)",
                          {mostOldSaves});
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

std::vector<Ban> Store::bans() {
    std::vector<Ban> bans;
    database_.run("SELECT target, name, reason, until FROM bans", {}, [&](const SqlRow& row) {
        bans.push_back({row.bytes(0), row.bytes(1), row.bytes(2)});
        if (row.number(3) != 0) bans.back().until = dateIn(row, 3);
    });
    return bans;
}

void Store::addBan(const Ban& ban, Date now) {
    database_.transact([&] {
        database_.run("DELETE FROM bans WHERE until <= ?", {unixTime(now)});
        database_.run("REPLACE INTO bans (target, name, reason, until) VALUES (?, ?, ?, nullif(?, 0))",
                      {ban.target, ban.name, ban.reason, unixTime(ban.until.value_or(Date{}))});
    });
}

void Store::removeBan(const std::string& target) { database_.run("DELETE FROM bans WHERE target = ?", {target}); }

} // namespace stockade
