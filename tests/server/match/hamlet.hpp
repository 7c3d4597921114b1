#pragma once

#include "tests/server/arena/arena.hpp"

namespace stockade {

/// A match of survival on a meadow: a town centre in the middle, and a lair 28 tiles east of it.
class Hamlet : public Arena {
public:
    static constexpr Tile middle{32, 16};
    /// Out of the wave's way, and of the hearth's range.
    static constexpr Tile field{10, 16};

    /// Rules under which the first day outlasts any test, and brings no errand.
    static constexpr const char* longDay = "survival.first_day_seconds = 1000\nerrands.offered = false\n";
    /// Rules under which each day and each night passes in a few seconds, before any monster has got far.
    static constexpr const char* brisk =
        "survival = { first_day_seconds = 1, day_seconds = 1, skipped_night_seconds = 0 }\n"
        "waves = { surge_seconds = 1, lull_seconds = 0, linger_seconds = 0, "
        "boss_linger_seconds = 0 }\n";

    [[nodiscard]] static Drawing meadow();
    explicit Hamlet(ArenaOptions options = {.rules = longDay});

    [[nodiscard]] const Standing& standing() const { return match.standing(); }
    [[nodiscard]] KindId kind(std::string_view name) const { return match.rules().kindNamed(name).value(); }
    /// Throws if the phase has not come within ten minutes.
    void runTo(Phase phase);
    /// Replaces the match with one resumed from its save, to which everyone comes back.
    void saveAndResume();

private:
    ArenaOptions options_;
};

/// Gives an order and takes a step. Gives the refusal that the player is told, or else "".
std::string refusalOf(Arena& arena, PlayerId player, const Order& order);

/// Runs, and gives what everyone was told meanwhile, a line for each.
std::string heardOver(Arena& arena, float seconds);

/// A blow from a monster that stands to the west.
void maul(Arena& arena, Unit& victim, float damage);

/// Makes the player pick that upgrade, as if it had been on offer.
void grant(Arena& arena, PlayerId player, std::string_view upgrade);

} // namespace stockade
