#include "server/store/letter_json.hpp"

#include <nlohmann/json.hpp>

namespace stockade {
namespace {

using Json = nlohmann::json;

Date dateIn(const Json& json) { return Date(std::chrono::seconds(json.get<std::int64_t>())); }

Json jsonOf(const Letter::Contents& contents) {
    if (const auto* gain = std::get_if<PlayerRecord>(&contents)) return {{"gain", *gain}};
    if (const auto* change = std::get_if<AccessChange>(&contents)) return {{"change", *change}};
    return {{"history", std::get<HistoryEntry>(contents)}};
}

Letter::Contents contentsIn(const Json& json) {
    if (json.contains("gain")) return json.at("gain").get<PlayerRecord>();
    if (json.contains("change")) return json.at("change").get<AccessChange>();
    return json.at("history").get<HistoryEntry>();
}

} // namespace

std::string encodeContents(const Letter::Contents& contents) {
    return jsonOf(contents).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::optional<Letter::Contents> decodeContents(std::string_view text) {
    try {
        return contentsIn(Json::parse(text));
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

void to_json(Json& json, const PlayerRecord& record) {
    json = {{"identity", record.identity},    {"name", record.name},
            {"matches", record.matches},      {"wins", record.wins},
            {"best_night", record.bestNight}, {"score", record.score},
            {"kills", record.kills},          {"deaths", record.deaths}};
}

void from_json(const Json& json, PlayerRecord& record) {
    record = {json.at("identity"),   json.at("name"),  json.at("matches"), json.at("wins"),
              json.at("best_night"), json.at("score"), json.at("kills"),   json.at("deaths")};
}

void to_json(Json& json, const AccessChange& change) {
    const AccessEntry& entry = change.entry;
    json = {{"allow_list", change.list == Access::Allowed},
            {"target", entry.target},
            {"name", entry.name},
            {"reason", entry.reason}};
    if (entry.until) json["until"] = entry.until->time_since_epoch().count();
    if (change.kind == AccessChange::Kind::Add) json["add"] = true;
    if (change.kind == AccessChange::Kind::Remove) json["remove"] = true;
}

void from_json(const Json& json, AccessChange& change) {
    change = {.list = json.at("allow_list").get<bool>() ? Access::Allowed : Access::Banned,
              .entry = {json.at("target"), json.at("name"), json.at("reason")}};
    if (json.contains("until")) change.entry.until = dateIn(json.at("until"));
    if (json.value("add", false)) change.kind = AccessChange::Kind::Add;
    if (json.value("remove", false)) change.kind = AccessChange::Kind::Remove;
}

void to_json(Json& json, const HistoryEntry& entry) {
    json = {{"at", entry.at.time_since_epoch().count()},
            {"event", entry.event},
            {"target", entry.target},
            {"name", entry.name},
            {"folded_name", entry.foldedName},
            {"address", entry.address},
            {"detail", entry.detail}};
}

void from_json(const Json& json, HistoryEntry& entry) {
    entry = {dateIn(json.at("at")),  json.at("event"),   json.at("target"), json.at("name"),
             json.at("folded_name"), json.at("address"), json.at("detail")};
}

void to_json(Json& json, const Letter& letter) {
    json = jsonOf(letter.contents);
    json["sender"] = letter.sender;
    json["number"] = letter.number;
}

void from_json(const Json& json, Letter& letter) { letter = {json.at("sender"), json.at("number"), contentsIn(json)}; }

} // namespace stockade
