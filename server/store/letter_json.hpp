#pragma once

#include "server/store/store.hpp"

#include <nlohmann/json_fwd.hpp>

// Letters and their parts as JSON, for the outbox and for the way to the ledger. An outbox outlasts an upgrade, so
// what it holds must stay readable.
namespace stockade {

[[nodiscard]] std::string encodeContents(const Letter::Contents& contents);
[[nodiscard]] std::optional<Letter::Contents> decodeContents(std::string_view text);

// Each from_json throws nlohmann::json::exception for a value of the wrong shape.
void to_json(nlohmann::json& json, const PlayerRecord& record);
void from_json(const nlohmann::json& json, PlayerRecord& record);
void to_json(nlohmann::json& json, const AccessChange& change);
void from_json(const nlohmann::json& json, AccessChange& change);
void to_json(nlohmann::json& json, const HistoryEntry& entry);
void from_json(const nlohmann::json& json, HistoryEntry& entry);
void to_json(nlohmann::json& json, const Letter& letter);
void from_json(const nlohmann::json& json, Letter& letter);

} // namespace stockade
