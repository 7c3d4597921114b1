#pragma once

#include "server/match/saved_match.hpp"
#include "server/sim/state/world.hpp"
#include "shared/nav/map/walk_map.hpp"

#include <deque>

namespace stockade {

/// Brings each monster that is killed back after a while, far from the players.
class MonsterRespawns {
public:
    void step(World& world, const WalkMaps& walkMaps);

    /// The monsters that are waiting to come back.
    void save(const World& world, SavedMatch& saved) const;
    void resume(const World& world, const SavedMatch& saved);

private:
    struct Return {
        Tick due{};
        KindId kind{};
        Vec2 fell;
    };

    std::deque<Return> returns_; ///< Soonest first.
};

} // namespace stockade
