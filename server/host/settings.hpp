#pragma once

#include "server/host/output/log.hpp"
#include "server/match/match.hpp"
#include "shared/net/address.hpp"

#include <filesystem>

namespace stockade {

/// What to play. Whatever is left open is settled by planMatch, or by the match that is resumed.
struct MatchChoice {
    std::optional<std::string> map;
    std::optional<Mode> mode;
    std::optional<std::filesystem::path> rules;
    std::optional<Difficulty> difficulty;
    std::optional<std::uint64_t> seed;
    std::vector<ExtraSpawn> spawns;
    int allies = 0;
    int startNight = 1;
    int threads = 1;
};

struct Settings {
    MatchChoice match;
    std::vector<std::string> rotation;
    bool fresh = false;
    bool attached = false; ///< Started by a window, whose player is the first to join.

    std::string bind; ///< Empty for all addresses.
    std::uint16_t port = defaultPort;
    std::string name = "Stockade";
    int maxPlayers = 16;
    int maxSpectators = 8;
    bool allowOverlay = false;

    std::string password;
    std::optional<std::filesystem::path> passwordFile; ///< Takes the place of `password`.
    std::optional<std::filesystem::path> keyFile;
    std::filesystem::path dataFolder;

    std::optional<Endpoint> http;
    bool agones = false;
    LogFormat logFormat = LogFormat::Text;
};

} // namespace stockade
