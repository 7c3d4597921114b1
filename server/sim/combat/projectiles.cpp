#include "server/sim/combat/projectiles.hpp"

#include "server/sim/combat/combat.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

enum class Flight { Goes, Hit, Spent };

/// The first enemy that the shot touches on its way to a point, of those that it has not hit yet.
Unit* firstStruck(World& world, const Projectile& shot, Vec2 to) {
    const float size = world.rules[shot.kind].radius;
    const float reach = distance(shot.position, to) / 2 + size + rewindSlack(world, shot.rewindTicks);
    Unit* first = nullptr;
    float soonest = SpatialGrid::refused;
    forEachEnemyAbout(world, shot.attacker, Box::around((shot.position + to) / 2, reach), [&](Unit& unit) {
        const Vec2 seen = world.history.positionOf(unit, shot.rewindTicks);
        if (!within(seen, nearestOnSegment(shot.position, to, seen), size + unit.radius)) return;
        const float along = dot(seen - shot.position, shot.direction);
        const bool struckBefore = std::find(shot.hit.begin(), shot.hit.end(), unit.serial) != shot.hit.end();
        if (struckBefore || along >= soonest) return;
        first = &unit;
        soonest = along;
    });
    return first;
}

void breakBuildingAt(World& world, const Projectile& shot, Tile tile) {
    Structure* building = world.structures.at(tile);
    if (shot.wrecking <= 0 || building == nullptr || building->obstacle == Obstacle::Tree) return;
    const StructureHandle handle = building->handle;
    // Only a marked blow has its full force on a wall.
    const float glancing = building->isBarrier() && shot.fuse == 0 ? world.book.march.shotWallDamage : 1;
    damage(world, *building, shot.harm.damage * shot.wrecking * glancing);
    building = world.structures.find(handle);
    if (building != nullptr && shot.corrodeSeconds > 0 && world.rules[building->kind].stone == 0) {
        building->corrodedUntil = world.now + ticksIn(shot.corrodeSeconds);
    }
}

/// A telegraphed attack hits every unit in its area, and each building once.
void land(World& world, const Projectile& mark) {
    splash(world, mark.position, mark.harm, mark.attacker);
    const Box area = Box::around(mark.position, mark.harm.splash);
    for (int y = tileAt(area.min.y); y <= tileAt(area.max.y); ++y) {
        for (int x = tileAt(area.min.x); x <= tileAt(area.max.x); ++x) {
            const Structure* building = world.structures.at({x, y});
            if (building == nullptr || building->distanceTo(mark.position) > mark.harm.splash) continue;
            const Tile nearest = tileAt(building->footprint.box().grown(-1).nearestTo(mark.position));
            if (nearest == Tile{x, y}) breakBuildingAt(world, mark, nearest);
        }
    }
}

Flight fly(World& world, Projectile& shot) {
    if (++shot.age < shot.fuse) return Flight::Goes;
    if (shot.fuse > 0) {
        land(world, shot);
        return Flight::Hit;
    }
    const float stride = std::min(world.rules[shot.kind].speed * tickSeconds, shot.range);
    Vec2 to = shot.position + shot.direction * stride;
    const auto wall = castRay(world.grid, shot.position, to, shot.mover);
    // Just short of the wall, so that a splash is on this side of it.
    if (wall) to = shot.position + shot.direction * std::max(stride * wall->share - 1, 0.0F);
    while (Unit* victim = firstStruck(world, shot, to)) {
        shot.hit[shot.hitCount++] = victim->serial;
        hurt(world, *victim, shot.harm, shot.attacker, victim->position - shot.direction);
        splash(world, victim->position, shot.harm, shot.attacker, victim->serial);
        if (shot.hitCount >= std::min(shot.targets, Projectile::maxTargets)) return Flight::Hit;
    }
    shot.position = to;
    shot.range -= stride;
    if (!wall && shot.range > 0) return Flight::Goes;
    splash(world, to, shot.harm, shot.attacker);
    if (wall) breakBuildingAt(world, shot, wall->tile);
    return wall || shot.harm.splash > 0 ? Flight::Hit : Flight::Spent;
}

} // namespace

void launch(World& world, Projectile projectile) {
    const int limit = projectile.attacker.player != PlayerId::None ? maxProjectiles : maxProjectiles / 2;
    if (std::ssize(world.projectiles) >= limit) return;
    projectile.serial = world.nextSerial();
    world.projectiles.add(projectile);
}

void stepProjectiles(World& world) {
    for (std::size_t row = 0; row < world.projectiles.size();) {
        Projectile& shot = world.projectiles[row];
        const Flight flight = fly(world, shot);
        if (flight == Flight::Goes) {
            ++row;
            continue;
        }
        world.events.departures.push_back({shot.serial, sightingIndex(shot.handle), flight == Flight::Hit});
        world.projectiles.remove(shot.handle);
    }
}

} // namespace stockade
