#pragma once

#include "shared/os/clock.hpp"

#include <functional>
#include <map>
#include <string>

namespace stockade {

/// Votes to kick, by identity. Each player has one at a time, and it lapses.
class KickBallot {
public:
    static constexpr std::chrono::seconds voteLasts{60};

    /// More than half of the other players, and never just one.
    [[nodiscard]] static int needed(int players) { return std::max(2, (players - 1) / 2 + 1); }

    /// Gives how many who are still `present` now stand against the accused.
    [[nodiscard]] int cast(const std::string& voter, const std::string& accused, Instant now,
                           const std::function<bool(const std::string&)>& present);

private:
    struct Vote {
        std::string accused;
        Instant lapses;
    };

    std::map<std::string, Vote> votes_;
};

} // namespace stockade
