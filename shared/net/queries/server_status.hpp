#pragma once

#include "shared/net/secure/identity.hpp"

#include <cstdint>
#include <string>

namespace stockade {

/// What a server tells anyone who asks. Texts are cut to fit, and arrive safe to print.
struct ServerStatus {
    std::string name;
    std::string version;
    std::string map;
    std::string mode;
    int players = 0;
    int maxPlayers = 0;
    std::uint32_t tick = 0;
    std::uint32_t lateTicks = 0;
    int night = 0;
    int wood = 0;
    int creatures = 0;
    bool full = false; ///< No seat is free for a newcomer. A player whose seat is being held may still connect.
    bool paused = false;

    // The transport fills in the rest.
    std::uint16_t protocol = 0;
    bool needsPassword = false;
    bool busy = false; ///< Too many are connecting at this moment.
    PublicKey key{};   ///< Only a claim, until a handshake proves it.

    bool operator==(const ServerStatus&) const = default;
};

} // namespace stockade
