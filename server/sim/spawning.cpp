#include "server/sim/spawning.hpp"

#include "shared/math/angle.hpp"

namespace stockade {
namespace {

/// The first name that nobody bears, from a random place in the list.
std::string freshName(World& world) {
    const std::vector<std::string>& names = world.book.village.names;
    const auto first = static_cast<std::size_t>(world.random.below(static_cast<int>(names.size())));
    for (std::size_t n = 0; n < names.size() && world.villagerNames.size() < names.size(); ++n) {
        const std::string& name = names[(first + n) % names.size()];
        const auto bears = [&](const VillagerName& villager) { return villager.name == name; };
        if (std::none_of(world.villagerNames.begin(), world.villagerNames.end(), bears)) return name;
    }
    return names[first];
}

void moveAside(World& world, Unit& unit) {
    if (unit.flies || fits(world.grid, unit.position, unit.body())) return;
    if (const auto spot = nearestFit(world.grid, unit.position, unit.body())) relocate(world, unit, *spot);
}

} // namespace

Unit& spawn(World& world, const Spawn& what) {
    const Kind& kind = world.rules[what.kind];
    Unit& unit = world.units.add({.position = what.position,
                                  .facing = wrapAngle(what.facing.value_or(world.random.between(0, 360))),
                                  .radius = kind.radius,
                                  .health = what.health.value_or(kind.health),
                                  .serial = world.nextSerial(),
                                  .lastThought = world.now,
                                  .kind = what.kind,
                                  .role = kind.role,
                                  .flies = kind.flies,
                                  .inWave = what.inWave});
    world.details.resize(world.units.indexLimit());
    world.detailsOf(unit) = {
        .seed = world.random.next(), .home = what.position, .born = world.now, .summoned = what.summoned};
    world.setMaxHealth(unit, std::max(unit.health, kind.health));
    unit.setFlag(UnitFlag::Boss, !what.inWave && !what.summoned && world.bossKinds[rowOf(what.kind)]);
    world.newcomers.push_back(unit.handle);
    world.creatures += unit.isPlayer() ? 0 : 1;
    world.minions += what.summoned ? 1 : 0;
    world.waveMonsters += unit.inWave ? 1 : 0;
    if (shoves(unit)) world.shovers.push_back(unit.handle);
    if (unit.inWave && world.book.tuningOf<BruteRules>(unit.kind) != nullptr) world.waveBrutes.push_back(unit.handle);
    if (unit.role == Role::Villager) {
        world.villagers.push_back(unit.handle);
        world.villagerNames.push_back({unit.serial, what.name.empty() ? freshName(world) : what.name});
    }
    return unit;
}

Unit* spawnAbout(World& world, Spawn what, float radius, float strength) {
    if (!hasRoom(world) || (what.summoned && world.minions >= maxMinions)) return nullptr;
    const Body body = bodyOf(world.rules[what.kind]);
    const auto middle = nearestFit(world.grid, what.position, body);
    if (!middle) return nullptr;
    const Vec2 direction = directionOf(world.random.between(0, 360));
    what.position = slide(world.grid, *middle, direction * (radius * std::sqrt(world.random.fraction())), body);
    Unit& unit = spawn(world, what);
    world.detailsOf(unit).strength = strength;
    return &unit;
}

void despawn(World& world, Unit& unit) {
    unit.present = false;
    world.creatures -= unit.isPlayer() ? 0 : 1;
    world.minions -= world.detailsOf(unit).summoned ? 1 : 0;
    world.waveMonsters -= unit.inWave ? 1 : 0;
    world.events.leavers.push_back(unit.handle);
}

Body bodyOf(const Kind& kind) { return Unit{.radius = kind.radius, .role = kind.role}.body(); }

std::optional<Vec2> nearestFit(const Grid& grid, Vec2 point, Body body) {
    if (grid.bounds().contains(point) && fits(grid, point, body)) return point;
    point = grid.bounds().nearestTo(point);
    const Tile middle = tileAt(point);
    std::optional<Vec2> best;
    const auto consider = [&](Tile offset) {
        const Vec2 spot = centreOf(middle + offset);
        if (grid.blocks(middle + offset, body.mover) || !fits(grid, spot, body)) return;
        if (!best || lengthSquared(spot - point) < lengthSquared(*best - point)) best = spot;
    };
    for (int ring = 0; ring <= std::max(grid.width(), grid.height()); ++ring) {
        if (best && static_cast<float>(ring - 1) * tileSize > distance(*best, point)) break;
        for (int along = -ring; along <= ring; ++along) {
            for (const Tile offset : {Tile{along, -ring}, Tile{along, ring}, Tile{-ring, along}, Tile{ring, along}}) {
                consider(offset);
            }
        }
    }
    return best;
}

bool isClear(const Grid& grid, Footprint footprint) {
    bool clear = true;
    footprint.forEachTile([&](Tile tile) {
        clear = clear && !grid.blocks(tile, Mover::Monster) && grid.obstacle(tile) == Obstacle::None;
    });
    return clear;
}

Structure& placeStructure(World& world, KindId kind, Tile corner, std::optional<float> health) {
    const Kind& plan = world.rules[kind];
    const Footprint footprint{corner, plan.side};
    world.grid.setObstacle(footprint, plan.obstacle);
    const Box site = grownByBodies(world, footprint.box()).grown(world.indexSlack);
    world.index.units.forEachAbout(site,
                                   [&](const SpatialGrid::Entry& entry) { moveAside(world, world.units[entry.row]); });
    // The index does not know of those spawned or put elsewhere since the last step.
    for (std::size_t row = world.index.units.entries().size(); row < world.units.size(); ++row) {
        moveAside(world, world.units[row]);
    }
    for (const UnitHandle handle : std::vector(world.events.displaced)) moveAside(world, *world.units.find(handle));
    return world.structures.add({.serial = world.nextSerial(),
                                 .kind = kind,
                                 .obstacle = plan.obstacle,
                                 .footprint = footprint,
                                 .health = health.value_or(plan.health),
                                 .maxHealth = std::max(health.value_or(0), plan.health)});
}

void removeStructure(World& world, StructureHandle handle) {
    const Structure& structure = *world.structures.find(handle);
    world.grid.setObstacle(structure.footprint, Obstacle::None);
    world.events.ruins.push_back({structure.kind, structure.footprint});
    world.structures.remove(handle);
}

void relocate(World& world, Unit& unit, Vec2 position) {
    unit.position = position;
    if (Player* player = world.player(unit.player)) player->motion.position = position;
    world.events.displaced.push_back(unit.handle);
}

} // namespace stockade
