#pragma once

#include "server/match/commands/building.hpp"
#include "server/match/modes/announcements.hpp"
#include "server/match/modes/wave.hpp"

namespace stockade {

/// By day for the night, and at the summary of a won match for endless play.
[[nodiscard]] Refusal setReady(const World& world, Player& player, bool ready);

/// Days to build and nights to fight, until the town centre falls or the last night is over.
class Survival {
public:
    /// Begins the day before that night, with the supplies that go with it. Throws BadInput if the world has no town
    /// centre or no lair.
    static Survival begin(World& world, std::uint64_t seed, int night);
    /// Carries on in a world that a save has filled.
    static Survival resume(World& world, std::uint64_t seed);

    /// Gives a new player as many upgrades as there have been dawns.
    void welcome(World& world, Player& player) const;
    void step(World& world);

private:
    Survival(World& world, std::uint64_t seed);

    void stepDay(World& world);
    void stepNight(World& world);
    /// Counts the monsters that are left, and works out when dawn is due.
    void reckonNight(World& world);
    void dawn(World& world);

    std::uint64_t seed_;
    Wave wave_;
    LossAlerts lossAlerts_;
    std::optional<Tick> earlyDawn_; ///< Set when the wave is all but beaten.
};

} // namespace stockade
