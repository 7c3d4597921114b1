#include "client/link/prediction/shot_prediction.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t maxOwnShots = 256;

bool isTarget(const UnitSighting& unit, PlayerId shooter, const Scene& scene) {
    const Role role = scene.rules[unit.kind].role;
    if (role != Role::Player) return role == Role::Monster || role == Role::Dummy;
    return scene.standing.features.rivals && unit.player != shooter && unit.state != State::Down &&
           unit.state != State::Away;
}

} // namespace

void ShotPrediction::fire(const Weapon& weapon, int extraTargets, const PlayerMotion& from, PlayerId player) {
    for (int shot = 0; shot < weapon.shots && shots_.size() < maxOwnShots; ++shot) {
        shots_.push_back({.unit = {.serial = Serial{--lastSerial_},
                                   .position = from.position,
                                   .facing = wrapAngle(shotAngle(weapon, from.facing, shot)),
                                   .player = player,
                                   .kind = weapon.projectile,
                                   .state = State::Fly},
                          .range = weapon.reach,
                          .targets = static_cast<std::size_t>(std::max(weapon.targets + extraTargets, 1)),
                          .bursts = weapon.splash > 0});
    }
}

void ShotPrediction::fly(float seconds, const Scene& scene, std::vector<DepartedUnit>& departed) {
    float widestBody = scene.rules[KindId{maxTableRows}].radius;
    for (const Kind& kind : scene.rules.kinds) widestBody = std::max(widestBody, kind.radius);
    for (auto shot = shots_.begin(); shot != shots_.end();) {
        const Flight flight = advance(*shot, seconds, scene, widestBody);
        if (flight != Flight::Flying) departed.push_back({shot->unit, flight == Flight::Hit});
        shot = flight == Flight::Flying ? shot + 1 : shots_.erase(shot);
    }
}

ShotPrediction::Flight ShotPrediction::advance(Shot& shot, float seconds, const Scene& scene, float widestBody) {
    const Kind& kind = scene.rules[shot.unit.kind];
    const float stride = std::min(kind.speed * seconds, shot.range);
    const Vec2 from = shot.unit.position;
    Vec2 to = from + directionOf(shot.unit.facing) * stride;
    if (!shot.mover) shot.mover = shotMoverAt(scene.grid, scene.standing.features, from);
    const auto wall = castRay(scene.grid, from, to, *shot.mover);
    if (wall) to = lerp(from, to, wall->share);
    const float reach = stride + kind.radius + widestBody;
    for (const UnitSighting& unit : scene.units) {
        if (!within(from, unit.position, reach)) continue;
        const Vec2 nearest = nearestOnSegment(from, to, unit.position);
        if (!within(nearest, unit.position, kind.radius + scene.rules[unit.kind].radius)) continue;
        const bool hitBefore = std::find(shot.hit.begin(), shot.hit.end(), unit.serial) != shot.hit.end();
        if (hitBefore || !isTarget(unit, shot.unit.player, scene)) continue;
        shot.hit.push_back(unit.serial);
        if (shot.hit.size() < shot.targets) continue;
        shot.unit.position = nearest;
        return Flight::Hit;
    }
    shot.unit.position = to;
    shot.range -= stride;
    if (!wall && shot.range > 0) return Flight::Flying;
    return wall || shot.bursts ? Flight::Hit : Flight::Spent;
}

void ShotPrediction::appendTo(std::vector<UnitSighting>& units) const {
    for (const Shot& shot : shots_) units.push_back(shot.unit);
}

} // namespace stockade
