// One night's attack from the east on a small village, too strong to be beaten. How much of it is destroyed measures a
// defence in a fraction of a second, and far more steadily than a whole match does.
#pragma once

#include "server/match/match.hpp"

#include <map>
#include <string_view>

namespace stockade {

struct StagedAttack {
    static constexpr Tile middle{14, 16}; ///< Of the town centre.
    static constexpr int ring = 8;        ///< Tiles from there to the wall.

    std::string_view name;
    std::map<std::string_view, int> monsters;
    int toughness = 3;
};

/// Rock on three sides leaves the horde no way in but by the east, which may have a wall.
[[nodiscard]] Level stagedVillage(bool walled);
/// In place of whatever stood there.
void putOnTile(Level& level, std::string_view kind, Tile tile);

/// Rules under which the match begins at dusk, and the first night is the attack.
[[nodiscard]] std::shared_ptr<const Rulebook> rulesFor(const Rulebook& book, const StagedAttack& attack);

/// Plays the night, until the town centre falls or dawn comes. Monsters that the map has placed count too.
[[nodiscard]] double healthDestroyed(const MatchSetup& setup);

} // namespace stockade
