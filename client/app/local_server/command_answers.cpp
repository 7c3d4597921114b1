#include "client/app/local_server/command_answers.hpp"

#include "shared/world/tick.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <iomanip>
#include <sstream>

namespace stockade {
namespace {

using nlohmann::json;

/// Of a date in UTC such as "2030-01-31T18:00:00Z". Anything else gives 0.
std::time_t timeOf(const json& date) {
    using namespace std::chrono;
    std::tm parts{};
    std::istringstream text(date.is_string() ? date.get<std::string>() : "");
    if (!(text >> std::get_time(&parts, "%Y-%m-%dT%H:%M:%S"))) return 0;
    const sys_days midnight = year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
    return (midnight.time_since_epoch() + hours(parts.tm_hour) + minutes(parts.tm_min) + seconds(parts.tm_sec)).count();
}

std::string textIn(const json& row, const char* name) {
    const json& value = row.at(name);
    return value.is_string() ? value.get<std::string>() : "";
}

std::vector<ui::PlayerOnServer> playersIn(const json& fields) {
    std::vector<ui::PlayerOnServer> players;
    for (const json& row : fields.at("players")) {
        const bool watching = row.at("spectator").get<bool>();
        const std::string note = watching ? "Watching" : fmt::format("{} ms", row.at("ping_ms").get<int>());
        players.push_back({textIn(row, "identity"), textIn(row, "name"), note});
    }
    for (const json& row : fields.at("away")) players.push_back({textIn(row, "identity"), textIn(row, "name"), "Away"});
    return players;
}

std::vector<ui::BanOnServer> bansIn(const json& rows) {
    std::vector<ui::BanOnServer> bans;
    for (const json& row : rows) bans.push_back({textIn(row, "target"), textIn(row, "name"), timeOf(row.at("until"))});
    return bans;
}

std::vector<ui::SaveOnServer> savesIn(const json& rows) {
    std::vector<ui::SaveOnServer> saves;
    for (const json& row : rows) {
        if (row.at("running").get<bool>()) continue;
        saves.push_back({row.at("id").get<std::int64_t>(), textIn(row, "map"), textIn(row, "mode"),
                         static_cast<int>(row.at("tick").get<std::int64_t>() / ticksPerSecond),
                         timeOf(row.at("saved_at"))});
    }
    return saves;
}

} // namespace

void recordAnswer(const json& event, ui::HostRecords& records) {
    const json& fields = event.at("fields");
    if (!event.at("ok").get<bool>()) {
        records.failure = textIn(fields, "error");
        ++records.failures;
    }
    if (fields.contains("players")) records.players = playersIn(fields);
    if (fields.contains("bans")) records.bans = bansIn(fields.at("bans"));
    if (fields.contains("saves")) records.saves = savesIn(fields.at("saves"));
    if (fields.contains("paused")) records.paused = fields.at("paused").get<bool>();
}

} // namespace stockade
