#include "server/match/modes/monster_respawns.hpp"

#include "server/ai/agent/proximity.hpp"
#include "server/sim/spawning.hpp"

namespace stockade {
namespace {

constexpr int returnsPerTick = 16;
constexpr int randomTries = 24;
constexpr int maxTilesSurveyed = 4096;

/// A free spot far enough from every player, or else the farthest there is; one from which a player can be reached,
/// or with none about, from which the place where it fell can.
Vec2 placeToReturn(World& world, const WalkMaps& walkMaps, Body body, Vec2 fell) {
    const WalkMap& map = walkMaps[{body.radius, Mover::Breacher}];
    const WalkMap& walkMap = walkMaps[body];
    const Unit* player = nearestPlayerTo(world, fell);
    const bool walks = player != nullptr && walkMap.connected(fell, player->position);
    const Vec2 anchor = player != nullptr ? player->position : fell;
    const float enough = world.book.hunt.monsterReturnDistance;

    Vec2 best = fell;
    float farthest = -1;
    const auto consider = [&](int index) {
        const Tile tile{index % world.grid.width(), index / world.grid.width()};
        if (!walkMap.open(tile) || !(walks ? walkMap : map).connected(centreOf(tile), anchor)) return;
        const Unit* nearest = nearestPlayerTo(world, centreOf(tile), enough);
        const float room = nearest != nullptr ? distance(nearest->position, centreOf(tile)) : enough;
        if (room > farthest) best = centreOf(tile);
        farthest = std::max(farthest, room);
    };
    const auto area = static_cast<int>(world.grid.area());
    for (int tries = 0; tries < randomTries && farthest < enough; ++tries) consider(world.random.below(area));
    // If random tries found no spot far enough, a small map is searched whole, and a large one gets more tries.
    for (int index = 0; area <= maxTilesSurveyed && index < area && farthest < enough; ++index) consider(index);
    for (int tries = 0; area > maxTilesSurveyed && tries < 8 * randomTries && farthest < enough; ++tries) {
        consider(world.random.below(area));
    }
    return nearestFit(world.grid, best, body).value_or(best);
}

} // namespace

void MonsterRespawns::save(const World& world, SavedMatch& saved) const {
    for (const Return& back : returns_) saved.things.push_back({world.rules[back.kind].name, back.fell});
}

void MonsterRespawns::resume(const World& world, const SavedMatch& saved) {
    for (const SavedThing& thing : saved.things) {
        const auto kind = thing.health <= 0 ? world.rules.kindNamed(thing.kind) : std::nullopt;
        if (!kind || world.rules[*kind].role != Role::Monster) continue;
        returns_.push_back({world.now, *kind, world.grid.bounds().nearestTo(thing.position)});
    }
}

void MonsterRespawns::step(World& world, const WalkMaps& walkMaps) {
    for (const Death& death : world.events.deaths) {
        const Unit& unit = *world.units.find(death.unit);
        if (unit.role != Role::Monster) continue;
        const Tick due = world.now + ticksIn(world.book.hunt.monsterReturnSeconds);
        if (!world.detailsOf(unit).summoned) returns_.push_back({due, unit.kind, unit.position});
    }
    for (int count = 0; count < returnsPerTick && !returns_.empty() && returns_.front().due <= world.now; ++count) {
        if (!hasRoom(world)) break;
        const Return back = returns_.front();
        returns_.pop_front();
        spawn(world, {back.kind, placeToReturn(world, walkMaps, bodyOf(world.rules[back.kind]), back.fell)});
    }
}

} // namespace stockade
