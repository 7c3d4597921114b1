#include "shared/pilot/hunting.hpp"

namespace stockade {
namespace {

/// A rival is worth a detour past any monster but one that is this near.
constexpr float pressingRange = 90;

std::optional<Chore> seekRival(const Situation& situation) {
    for (const Foe& foe : situation.around.foes()) {
        const bool pressing = foe.exposed && foe.distance < pressingRange;
        if ((foe.player || pressing) && !situation.shunned.has(foe.position)) return fightWith(foe);
    }
    std::optional<Vec2> nearest;
    for (const RosterEntry& rival : situation.scene.roster) {
        if (rival.id == situation.scene.own->id || rival.down || rival.away) continue;
        if (nearest && distance(*nearest, situation.here()) < distance(rival.position, situation.here())) continue;
        if (!situation.shunned.has(rival.position)) nearest = rival.position;
    }
    if (!nearest) return std::nullopt;
    return Chore{.task = Chore::Task::Scout, .place = Box::around(*nearest, 0), .reach = tileSize};
}

} // namespace

Chore fightWith(const Foe& foe) {
    return {.task = Chore::Task::Fight, .place = Box::around(foe.position, 0), .foe = foe.serial};
}

std::optional<Chore> seekFoe(const Situation& situation, const std::function<std::optional<float>(Vec2)>& costOf) {
    std::optional<Chore> best;
    float bestCost = 0;
    const auto weigh = [&](const Chore& chore, float surcharge) {
        const std::optional<float> cost = costOf(chore.place.centre());
        if (!cost || (best && *cost + surcharge >= bestCost) || situation.shunned.has(chore.place.centre())) return;
        best = chore;
        bestCost = *cost + surcharge;
    };
    for (const Foe& foe : situation.around.foes()) weigh(fightWith(foe), foe.exposed ? 0 : 2 * tileSize);

    // The minimap is coarse and late, so a foe in plain view is the better bet.
    const Density& density = situation.scene.density;
    const float doubt = static_cast<float>(density.cellTiles + 3) * tileSize;
    for (int cell = 0; density.columns > 0 && cell < std::ssize(density.monsters); ++cell) {
        if (density.monsters[cell] == 0) continue;
        const Tile corner{cell % density.columns * density.cellTiles, cell / density.columns * density.cellTiles};
        const Box area = Footprint{corner, density.cellTiles}.box();
        weigh({.task = Chore::Task::Scout, .place = area, .reach = tileSize}, doubt);
    }
    return best;
}

std::optional<Chore> huntingChore(const Situation& situation) {
    if (situation.scene.standing.features.rivals) {
        if (auto chore = seekRival(situation)) return chore;
    }
    return seekFoe(situation, [&](Vec2 position) { return distance(position, situation.here()); });
}

} // namespace stockade
