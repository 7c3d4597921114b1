#include "tests/bench/play/staged_attack.hpp"

#include "server/content/rules_file.hpp"
#include "server/match/pilots.hpp"
#include "server/sim/state/world.hpp"

#include <fmt/core.h>

namespace stockade {

void putOnTile(Level& level, std::string_view kind, Tile tile) {
    std::erase_if(level.objects, [&](const LevelObject& object) { return object.position == centreOf(tile); });
    level.objects.push_back({std::string(kind), centreOf(tile)});
}

Level stagedVillage(bool walled) {
    constexpr Tile middle = StagedAttack::middle;
    constexpr int ring = StagedAttack::ring;
    Level level{.name = "stage", .ground = Grid(56, 33)};
    putOnTile(level, "town_centre", middle);
    putOnTile(level, "lair", {52, middle.y});
    Footprint{middle - Tile{ring, ring}, 2 * ring + 1}.forEachTile([&](Tile tile) {
        if (std::abs(tile.y - middle.y) == ring || tile.x == middle.x - ring)
            level.ground.setTerrain(tile, Terrain::Rock);
        if (walled && tile.x == middle.x + ring && std::abs(tile.y - middle.y) < ring) putOnTile(level, "wall", tile);
    });
    return level;
}

std::shared_ptr<const Rulebook> rulesFor(const Rulebook& book, const StagedAttack& attack) {
    std::string night =
        fmt::format("survival.first_day_seconds = 0\n[nights.1]\nsurges = 1\ntoughness = {}\n[nights.1.monsters]\n",
                    attack.toughness);
    for (const Kind& kind : book.rules.kinds) {
        if (kind.role == Role::Monster)
            night += fmt::format("{} = {}\n", kind.name,
                                 attack.monsters.contains(kind.name) ? attack.monsters.at(kind.name) : 0);
    }
    return changedRules(book, night, "the attack");
}

double healthDestroyed(const MatchSetup& setup) {
    const float toughness = setup.rulebook->survival.nights.front().toughness;
    Match match(setup);
    Pilots pilots(match);
    const auto standing = [&] {
        double health = 0;
        for (const Unit& unit : match.world().units)
            health += unit.role == Role::Monster && !match.world().detailsOf(unit).summoned ? unit.health : 0;
        return health;
    };
    const double onTheMap = standing();
    double destroyed = 0;
    for (match.step(); match.standing().phase == Phase::Night; match.step(pilots.play(match))) {
        destroyed = onTheMap - standing();
        const std::vector<int>& spawned = match.nights().front().spawned;
        for (std::size_t row = 0; row < spawned.size(); ++row)
            destroyed += double{match.rules().kinds[row].health} * toughness * spawned[row];
    }
    return destroyed;
}

} // namespace stockade
