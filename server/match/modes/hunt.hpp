#pragma once

#include "server/match/modes/game_mode.hpp"
#include "server/match/modes/monster_respawns.hpp"

namespace stockade {

/// The mode with no waves and no end: a point for each monster, and whoever is killed comes back.
class Hunt final : public GameMode {
public:
    explicit Hunt(World& world) { world.respawn = {world.book.hunt.playerReturnSeconds}; }

    void begin(World& /*world*/, int /*startNight*/) override {}
    void resume(World& world, const SavedMatch& saved) override { monsters_.resume(world, saved); }
    void save(const World& world, SavedMatch& saved) const override { monsters_.save(world, saved); }
    void step(World& world, const WalkMaps& walkMaps) override;

private:
    MonsterRespawns monsters_;
};

} // namespace stockade
