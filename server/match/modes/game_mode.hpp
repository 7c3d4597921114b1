// Game modes.
//
// A mode is one object that holds all that makes survival, a hunt or versus what it is: how a match begins, what it
// adds to each tick, and when it ends. Nothing else tests which mode is being played. The simulation and the clients
// read what the mode has set instead: Standing::features, and World::respawn.
#pragma once

#include "server/match/commands/refusal.hpp"
#include "server/match/night/night_record.hpp"
#include "server/match/saved_match.hpp"
#include "server/sim/state/world.hpp"

#include <memory>

namespace stockade {

class WalkMaps;

class GameMode {
public:
    GameMode() = default;
    GameMode(const GameMode&) = delete;
    GameMode& operator=(const GameMode&) = delete;
    virtual ~GameMode() = default;

    /// Starts a match in a world that the map has filled. Throws BadInput if the map cannot carry the mode.
    virtual void begin(World& world, int startNight) = 0;
    /// Carries on in a world that `saved` has filled.
    virtual void resume(World& world, const SavedMatch& saved) = 0;
    /// Adds to a save what the world does not hold.
    virtual void save(const World& /*world*/, SavedMatch& /*saved*/) const {}

    /// The mode's part of a tick, which comes after the fighting.
    virtual void step(World& world, const WalkMaps& walkMaps) = 0;

    /// Each night that has fallen since the match began or was resumed.
    [[nodiscard]] virtual std::span<const NightRecord> nights() const { return {}; }

    /// How many upgrades a player who has been here from the start has been given.
    [[nodiscard]] virtual int picksEarned(const World& /*world*/) const { return 0; }
    virtual void equipNewcomer(World& /*world*/, Player& /*player*/) const {}
    [[nodiscard]] virtual OrderRefusal setReady(const World& /*world*/, Player& /*player*/, bool /*ready*/) const {
        return notInThisMode;
    }
};

/// Makes a mode, and sets its features and its respawn rule in a world that is still empty.
[[nodiscard]] std::unique_ptr<GameMode> makeMode(Mode mode, World& world);

} // namespace stockade
