#pragma once

#include "server/sim/state/world.hpp"

// What the players are told, in words.
namespace stockade {

/// `withBoss` says that the first kind in the forecast is a boss.
void announceDusk(World& world, std::string_view title, bool withBoss);
void announceSurge(World& world, std::span<const Vec2> lairs, bool last);
void announceBoss(World& world, const Unit& boss);
void announceDawn(World& world, int wood);

/// Tells of the village's losses, but not so often that a long siege drowns everything else.
class LossAlerts {
public:
    /// Call it after the fighting of each step. `centre` is the town centre.
    void watch(World& world, const Structure& centre);

private:
    float centreHealth_ = 0;
    Tick nextAlarm_{};
    Tick nextBreach_{};
};

} // namespace stockade
