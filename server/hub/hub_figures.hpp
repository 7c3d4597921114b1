#pragma once

#include <cstddef>
#include <cstdint>

namespace stockade {

/// What a hub holds now, and has done since it started.
struct HubFigures {
    std::size_t servers = 0;
    std::size_t listed = 0;
    std::size_t relays = 0;
    std::uint64_t introductions = 0;
    std::uint64_t relayedBytes = 0;
    std::uint64_t malformed = 0;  ///< Datagrams.
    std::uint64_t overRate = 0;   ///< Datagrams dropped for a limit on rate.
    std::uint64_t turnedAway = 0; ///< Servers and relays that there was no room for.
};

} // namespace stockade
