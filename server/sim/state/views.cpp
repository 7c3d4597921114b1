#include "server/sim/state/views.hpp"

#include "shared/math/angle.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {
namespace {

float healthShare(const World& world, const Unit& unit) {
    const float whole =
        unit.ownMaxHealth ? world.detailsOf(unit).maxHealth : world.rules.kinds[rowOf(unit.kind)].health;
    STOCKADE_HOT_ASSERT(whole == world.detailsOf(unit).maxHealth);
    return std::min(unit.health / whole, 1.0F);
}

UnitSighting sightingOf(const World& world, const Unit& unit) {
    return {.serial = unit.serial,
            .index = sightingIndex(unit.handle),
            .position = unit.position,
            .facing = unit.facing,
            .health = healthShare(world, unit),
            .player = unit.player,
            .kind = unit.kind,
            .state = unit.state,
            .attacks = unit.attacks,
            .flags = unit.flags};
}

UnitSighting sightingOf(const Projectile& shot) {
    const bool mark = shot.fuse > 0;
    return {.serial = shot.serial,
            .index = sightingIndex(shot.handle),
            .position = shot.position,
            .facing = angleOf(shot.direction),
            .health = mark ? 1 - static_cast<float>(shot.age) / static_cast<float>(shot.fuse) : 1,
            .player = shot.attacker.player,
            .kind = shot.kind,
            .state = mark ? State::WindUp : State::Fly};
}

/// Players who are down or away are still to be seen. One who has left keeps a row until the match goes on.
bool visible(const World& world, const Unit& unit) {
    if (unit.present || unit.role != Role::Player) return unit.present;
    const Player* const player = world.player(unit.player);
    return player != nullptr && player->unit == unit.handle;
}

/// Their rows, in order.
std::vector<std::uint32_t> projectilesIn(const World& world, Box area) {
    std::vector<std::uint32_t> rows;
    world.index.projectiles.forEachAbout(area, [&](const SpatialGrid::Entry& entry) {
        if (area.contains(entry.position)) rows.push_back(entry.row);
    });
    std::ranges::sort(rows);
    for (auto row = static_cast<std::uint32_t>(world.index.projectiles.entries().size());
         row < world.projectiles.size(); ++row) {
        if (area.contains(world.projectiles[row].position)) rows.push_back(row);
    }
    return rows;
}

template <class Visit>
void forEachSightingIn(const World& world, Box area, Visit visit) {
    const auto offer = [&](const Unit& unit) {
        if (visible(world, unit) && area.contains(unit.position)) visit(sightingOf(world, unit));
    };
    const std::span<const SpatialGrid::Entry> entries = world.index.units.entries();
    world.index.units.forEachAbout(area.grown(world.indexSlack), [&](const SpatialGrid::Entry& entry) {
        // Neighbours in the index are far apart in memory.
        constexpr std::ptrdiff_t lookAhead = 10;
        prefetch(world.units[entries[std::min(&entry - entries.data() + lookAhead, std::ssize(entries) - 1)].row]);
        offer(world.units[entry.row]);
    });
    // The index does not know of those who have joined while the match is paused.
    for (std::size_t row = entries.size(); row < world.units.size(); ++row) offer(world.units[row]);

    for (const std::uint32_t row : projectilesIn(world, area)) visit(sightingOf(world.projectiles[row]));
}

/// push_back() would copy a struct whose fields were only just written, which stalls the processor.
void append(const UnitSighting& unit, std::vector<UnitSighting>& seen) { seen.emplace_back() = unit; }

} // namespace

[[gnu::flatten]] void collectSightingsIn(const World& world, Box area, std::vector<UnitSighting>& seen) {
    forEachSightingIn(world, area, [&](const UnitSighting& unit) { append(unit, seen); });
}

[[gnu::flatten]] void visitSightingsIn(const World& world, Box area, const SightingsVisitor& visit) {
    SightingBatch batch;
    forEachSightingIn(world, area, [&](const UnitSighting& unit) { batch.add(unit, visit); });
    visit(batch);
}

[[gnu::flatten]] void collectThreatsAbout(const World& world, Vec2 centre, std::vector<UnitSighting>& seen) {
    constexpr std::size_t enoughFoes = 16;
    constexpr std::size_t maxFoes = 256;
    constexpr std::size_t maxShots = 32;
    constexpr float shotRange = 200;
    const bool rivals = world.standing.features.rivals;

    // Ring by ring, so that a horde further out cannot crowd out the nearest.
    seen.clear();
    Box searched{centre + Vec2{1, 1}, centre};
    for (float reach = viewSize.x / 16; reach <= viewSize.x / 2 && seen.size() < enoughFoes; reach *= 2) {
        const auto offer = [&](const Unit& unit) {
            if (seen.size() < maxFoes && unit.role != Role::Villager && !searched.contains(unit.position))
                append(sightingOf(world, unit), seen);
        };
        const Box ring = Box::around(centre, {reach, std::min(reach, viewSize.y / 2)});
        forEachUnitIn(world, ring, offer, rivals ? Among::All : Among::NotPlayers);
        searched = ring;
    }
    const std::size_t full = seen.size() + maxShots;
    const SpatialGrid& shots = rivals ? world.index.projectiles : world.index.hostileShots;
    shots.forEachAbout(Box::around(centre, shotRange), [&](const SpatialGrid::Entry& shot) {
        if (seen.size() < full && within(shot.position, centre, shotRange))
            seen.push_back(sightingOf(world.projectiles[shot.row]));
    });
}

OwnCharacter characterOf(const World& world, const Player& player) {
    const Unit& unit = *world.units.find(player.unit);
    return {player.id,        unit.serial,    player.motion, player.abilities, unit.health,
            player.downUntil, player.revival, player.offers, player.upgrades};
}

std::vector<RosterEntry> rosterOf(const World& world) {
    std::vector<RosterEntry> roster;
    roster.reserve(world.players.size());
    for (const Player& player : world.players) {
        roster.push_back({.id = player.id,
                          .name = player.name,
                          .computer = player.computer,
                          .away = player.away,
                          .down = player.downUntil.has_value(),
                          .ready = player.ready,
                          .position = player.motion.position,
                          .health = healthShare(world, *world.units.find(player.unit)),
                          .strike = player.abilities.strike,
                          .shoot = player.abilities.shoot,
                          .tally = player.tally,
                          .role = player.abilities.role});
    }
    return roster;
}

Density densityOf(const World& world) {
    const int cell = (std::max(world.grid.width(), world.grid.height()) + Density::maxCells - 1) / Density::maxCells;
    const int columns = (world.grid.width() + cell - 1) / cell;
    const int rows = (world.grid.height() + cell - 1) / cell;
    Density density{cell, columns, std::vector<std::uint8_t>(static_cast<std::size_t>(columns * rows))};
    const float perPixel = 1 / (static_cast<float>(cell) * tileSize);
    for (const Unit& unit : world.units) {
        // Scouts and guards must be found by eye.
        if (unit.role != Role::Monster || unit.state == State::Probe || unit.state == State::Watch) continue;
        const int column = std::min(static_cast<int>(unit.position.x * perPixel), columns - 1);
        const int row = std::min(static_cast<int>(unit.position.y * perPixel), rows - 1);
        std::uint8_t& count = density.monsters[row * columns + column];
        if (count < 255) ++count;
    }
    return density;
}

} // namespace stockade
