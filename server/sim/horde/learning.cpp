#include "server/sim/horde/learning.hpp"

#include "server/sim/village/directions.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

using Topic = Announcement::Topic;

constexpr float forgottenBelow = 0.2F; ///< The certainty at which a tower is forgotten.
constexpr std::size_t maxKnownTowers = 256;
constexpr float newsworthyShare = 0.15F; ///< Of a wave, whose deaths in one place the players are told of.

/// A map of the right shape, with no cells yet.
DangerMap blankMapOf(const Grid& grid) {
    const int side = std::max(grid.width(), grid.height());
    const int cellTiles = std::max((side + DangerMap::maxCells - 1) / DangerMap::maxCells, 2);
    return {cellTiles, (grid.width() + cellTiles - 1) / cellTiles};
}

/// How the cells of the horde's maps lie on the ground.
class Cells {
public:
    explicit Cells(const Grid& grid)
        : grid_(grid), side_(static_cast<float>(blankMapOf(grid).cellTiles) * tileSize),
          columns_(blankMapOf(grid).columns), rows_(static_cast<int>(std::ceil(grid.bounds().max.y / side_))) {}

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(columns_ * rows_); }
    [[nodiscard]] std::size_t at(Vec2 point) const {
        return static_cast<std::size_t>(rowAt(point.y) * columns_ + columnAt(point.x));
    }
    [[nodiscard]] Vec2 centreOf(std::size_t cell) const {
        const auto index = static_cast<int>(cell);
        return (cornerOf({index % columns_, index / columns_}) / tileSize + Vec2{0.5F, 0.5F}) * side_;
    }

    /// Adds to the point's own cell, and to those within the radius that no rock hides from it.
    void spread(std::vector<float>& map, Vec2 point, float radius, float amount) const {
        for (int row = rowAt(point.y - radius); row <= rowAt(point.y + radius); ++row) {
            for (int column = columnAt(point.x - radius); column <= columnAt(point.x + radius); ++column) {
                const auto cell = static_cast<std::size_t>(row * columns_ + column);
                const Vec2 centre = centreOf(cell);
                if (cell == at(point) || (within(centre, point, radius) && isExposed(point, centre)))
                    map[cell] += amount;
            }
        }
    }

private:
    /// A cell's centre is the corner of four tiles, and may be in the rock beside a pass. Any of them will do.
    [[nodiscard]] bool isExposed(Vec2 point, Vec2 centre) const {
        constexpr float half = tileSize / 2;
        return std::ranges::any_of(std::array<Vec2, 4>{{{-half, -half}, {half, -half}, {-half, half}, {half, half}}},
                                   [&](Vec2 offset) { return !castRay(grid_, point, centre + offset, Mover::Lob); });
    }
    [[nodiscard]] int columnAt(float x) const { return std::clamp(static_cast<int>(x / side_), 0, columns_ - 1); }
    [[nodiscard]] int rowAt(float y) const { return std::clamp(static_cast<int>(y / side_), 0, rows_ - 1); }

    const Grid& grid_;
    float side_;
    int columns_;
    int rows_;
};

/// Roughly the damage a second that a tower does to a crowd.
float menaceOf(const TowerRules& tower) {
    const Harm& harm = tower.harm;
    return (harm.damage + harm.burn * harm.burnSeconds + 4 * harm.slow) * (1 + harm.splash / 24) / tower.cooldown;
}

/// Gives whether the tower is news.
bool learnOf(std::vector<KnownTower>& known, const KnownTower& tower) {
    const auto same = std::ranges::find(known, tower.position, &KnownTower::position);
    if (same != known.end()) {
        *same = tower;
        return false;
    }
    if (known.size() == maxKnownTowers) known.erase(std::ranges::min_element(known, {}, &KnownTower::certainty));
    known.push_back(tower);
    return true;
}

/// Adds towers to the memory, and gives the places of those that are news.
std::vector<Vec2> learnOfAll(HordeMemory& memory, std::span<const KnownTower> towers) {
    std::vector<Vec2> news;
    for (const KnownTower& tower : towers) {
        if (learnOf(memory.towers, tower)) news.push_back(tower.position);
    }
    return news;
}

std::string towersAt(const World& world, std::span<const Vec2> places) {
    return (places.size() == 1 ? "the tower in " : "the towers in ") + directionsOf(world, places);
}

void tell(World& world, Topic topic, std::string text, std::optional<Vec2> place = {}) {
    world.events.announcements.push_back({topic, std::move(text), place});
}

bool isWitnessed(const World& world, Vec2 place) {
    const float range = world.book.horde.witnessRange;
    return world.index.units.nearest(place, range, world.indexSlack, [&](const SpatialGrid::Entry& entry) {
        const Unit& unit = world.units[entry.row];
        const bool sees = unit.present && unit.inWave && within(unit.position, place, range) &&
                          hasLineOfSight(world.grid, unit.position, place, Mover::Lob);
        return sees ? 0 : SpatialGrid::refused;
    }) != nullptr;
}

/// Adds the night's deaths to the memory, and gives the worst place if it is worth telling of.
std::optional<Vec2> mournDeaths(World& world) {
    HordeMemory& memory = world.memory;
    if (memory.witnessedDeaths.empty()) return std::nullopt;
    const HordeRules& rules = world.book.horde;
    const Cells cells(world.grid);
    std::vector<float> shares(cells.count());
    for (std::size_t cell = 0; cell < cells.count(); ++cell) {
        const float share = memory.witnessedDeaths[cell] / static_cast<float>(std::max(memory.waveSize, 1));
        if (share > 0) cells.spread(shares, cells.centreOf(cell), rules.deathRadius, share);
    }
    memory.deaths.resize(cells.count());
    for (std::size_t cell = 0; cell < cells.count(); ++cell) {
        memory.deaths[cell] = std::min(memory.deaths[cell] + shares[cell] * rules.deathDanger, rules.maxDanger);
    }
    const auto worst = std::ranges::max_element(shares);
    if (*worst < newsworthyShare) return std::nullopt;
    return cells.centreOf(static_cast<std::size_t>(worst - shares.begin()));
}

} // namespace

void noteTowers(World& world, const Unit& scout, float sight) {
    HordeMemory& memory = world.memory;
    auto notes = std::ranges::find(memory.notes, scout.handle, &ScoutNotes::scout);
    if (notes == memory.notes.end()) {
        notes = memory.notes.insert(notes, {scout.handle});
        tell(world, Topic::Scout, "A scout is spying from " + directionsOf(world, std::array{scout.position}),
             scout.position);
    }
    const auto sees = [&](Vec2 place) {
        return within(place, scout.position, sight) && hasLineOfSight(world.grid, scout.position, place, Mover::Lob);
    };
    world.structures.forEachWithin(scout.position, sight, [&](const Structure& structure) {
        const Vec2 place = structure.footprint.centre();
        if (world.book.seemingTower(structure.kind) != nullptr && sees(place))
            learnOf(notes->towers, {structure.kind, place});
    });
    for (const KnownTower& known : memory.towers) {
        if (!sees(known.position) || std::ranges::count(notes->emptyPlaces, known.position) > 0) continue;
        const Structure* there = world.structures.at(tileAt(known.position));
        if (there == nullptr || world.book.seemingTower(there->kind) == nullptr)
            notes->emptyPlaces.push_back(known.position);
    }
}

void reportNotes(World& world, const Unit& scout) {
    HordeMemory& memory = world.memory;
    const auto notes = std::ranges::find(memory.notes, scout.handle, &ScoutNotes::scout);
    if (notes == memory.notes.end() || !world.book.horde.learns) return;
    std::erase_if(memory.towers,
                  [&](const KnownTower& known) { return std::ranges::count(notes->emptyPlaces, known.position) > 0; });
    const std::vector<Vec2> news = learnOfAll(memory, notes->towers);
    memory.notes.erase(notes);
    refreshBelief(world);
    if (news.empty()) return tell(world, Topic::Learned, "A scout got away, but it saw no new tower");
    tell(world, Topic::Learned, "A scout got away: they know of " + towersAt(world, news), news.front());
}

void witnessDeaths(World& world) {
    HordeMemory& memory = world.memory;
    if (!world.book.horde.learns) return;
    for (const Death& death : world.events.deaths) {
        const Unit& unit = *world.units.find(death.unit);
        if (std::erase_if(memory.notes, [&](const ScoutNotes& notes) { return notes.scout == unit.handle; }) > 0) {
            tell(world, Topic::Notice, "The scout is dead, and will tell nothing");
        }
        const bool scout = world.book.tuningOf<ScoutRules>(unit.kind) != nullptr;
        if (!unit.inWave || scout || !isWitnessed(world, unit.position)) continue;
        const Cells cells(world.grid);
        memory.witnessedDeaths.resize(cells.count());
        ++memory.witnessedDeaths[cells.at(unit.position)];
        const Structure* killer =
            death.killer.unit == UnitHandle{} ? world.structures.at(tileAt(death.killer.position)) : nullptr;
        if (killer != nullptr && world.book.tuningOf<TowerRules>(killer->kind) != nullptr) {
            learnOf(memory.witnessedTowers, {killer->kind, killer->footprint.centre()});
        }
    }
}

void drawLessons(World& world) {
    HordeMemory& memory = world.memory;
    if (!world.book.horde.learns) return;
    const float fade = world.book.horde.fade;
    for (float& danger : memory.deaths) danger *= fade;
    for (KnownTower& tower : memory.towers) tower.certainty *= fade;
    const std::vector<Vec2> news = learnOfAll(memory, memory.witnessedTowers);
    std::erase_if(memory.towers, [](const KnownTower& tower) { return tower.certainty < forgottenBelow; });
    const std::optional<Vec2> grave = mournDeaths(world);
    memory.witnessedDeaths.clear();
    memory.witnessedTowers.clear();
    memory.notes.clear();
    memory.waveSize = 0;
    refreshBelief(world);

    if (grave)
        tell(world, Topic::Learned,
             "The horde will shun " + directionsOf(world, std::array{*grave}) + ", where many of it died", grave);
    if (!news.empty()) tell(world, Topic::Learned, "The horde has learned of " + towersAt(world, news), news.front());
}

void refreshBelief(World& world) {
    HordeMemory& memory = world.memory;
    const HordeRules& rules = world.book.horde;
    const Cells cells(world.grid);
    // A damaged save may hold maps of another size.
    for (std::vector<float>* map : {&memory.deaths, &memory.witnessedDeaths}) {
        if (!map->empty()) map->resize(cells.count());
    }
    std::vector<float> danger = memory.deaths;
    danger.resize(cells.count());
    HordeBelief belief{blankMapOf(world.grid)};
    for (const KnownTower& known : memory.towers) {
        const TowerRules* tower = world.book.seemingTower(known.kind);
        if (tower == nullptr) continue;
        cells.spread(danger, known.position, tower->range, rules.towerDanger * menaceOf(*tower) * known.certainty);
        belief.towers.push_back(known.position);
    }
    for (const float tiles : danger) {
        belief.danger.cells.push_back(
            static_cast<std::uint8_t>(std::clamp(tiles, 0.0F, rules.maxDanger) * DangerMap::stepsPerTile));
    }
    if (std::ranges::max(belief.danger.cells) == 0) belief.danger.cells.clear();
    memory.belief = std::move(belief);
}

} // namespace stockade
