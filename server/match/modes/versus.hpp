#pragma once

#include "server/match/modes/game_mode.hpp"
#include "server/match/modes/monster_respawns.hpp"

namespace stockade {

/// Players against each other: a point for each rival downed and an upgrade for that rival, until the score limit or
/// the time limit. Whoever is killed comes back, monsters too.
class Versus final : public GameMode {
public:
    explicit Versus(World& world) { world.respawn = {world.book.hunt.playerReturnSeconds}; }

    void begin(World& world, int startNight) override;
    void resume(World& world, const SavedMatch& saved) override;
    void save(const World& world, SavedMatch& saved) const override { monsters_.save(world, saved); }
    void step(World& world, const WalkMaps& walkMaps) override;

private:
    MonsterRespawns monsters_;
};

} // namespace stockade
