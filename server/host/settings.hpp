#pragma once

#include "server/content/rule_layer.hpp"
#include "server/host/output/log.hpp"
#include "server/match/match.hpp"
#include "shared/net/address.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <filesystem>
#include <map>

namespace stockade {

/// Where each setting that came from a file or a variable stands, such as "server.toml:3: map", for the faults that
/// show only when a value is used.
struct SettingOrigins {
    std::map<std::string_view, std::string> byFlag;

    /// Runs `use`, and puts the setting's origin before any BadInput from it.
    auto blame(std::string_view flag, const auto& use) const {
        try {
            return use();
        } catch (const BadInput& fault) {
            if (!byFlag.contains(flag)) throw;
            throw BadInput(byFlag.at(flag) + ": " + fault.what());
        }
    }
};

/// What to play. Whatever is left open is settled by planMatch, or by the match that is resumed.
struct MatchChoice {
    std::optional<std::string> map;
    std::optional<Mode> mode;
    std::vector<RuleLayer> layers; ///< Over the default rules, in order.
    std::optional<Difficulty> difficulty;
    std::optional<std::uint64_t> seed;
    std::vector<ExtraSpawn> spawns;
    int allies = 0;
    int startNight = 1;
    int threads = 1;
    SettingOrigins origins; ///< Of all settings, not only these.
};

struct Settings {
    MatchChoice match;
    std::vector<std::string> rotation;
    bool lobby = true;
    bool mapVote = true;
    bool fresh = false;
    int oldSavesMegabytes = 256;
    bool attached = false; ///< Started by a window, whose player is the first to join from this computer.

    std::string bind; ///< Empty for all addresses.
    std::uint16_t port = defaultPort;
    bool upnp = false;
    std::optional<ServerAddress> hub;
    bool listed = false; ///< In the hub's public list.
    std::string name = "Stockade";
    int maxPlayers = 16;
    int maxSpectators = 8;
    int maxKbitPerSecond = 0; ///< To each client. 0 is no limit.
    bool allowOverlay = false;
    bool allowList = false;

    std::string password;
    std::optional<std::filesystem::path> passwordFile; ///< Takes the place of `password`.
    std::string emptySecret; ///< A variable for the password or its file that is set, but to nothing.
    std::optional<std::filesystem::path> keyFile;
    std::filesystem::path dataFolder;

    std::optional<Endpoint> http;
    bool agones = false;
    std::optional<ServerAddress> ledger; ///< Of the fleet that the server is part of.
    std::optional<std::filesystem::path> ledgerPasswordFile;
    LogFormat logFormat = LogFormat::Text;
};

} // namespace stockade
