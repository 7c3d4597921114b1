#include "shared/pilot/hunting.hpp"

namespace stockade {
namespace {

/// A rival is worth a detour past any monster but one that is this near.
constexpr float pressingRange = 90;

std::optional<Errand> seekRival(const Outlook& outlook) {
    for (const Foe& foe : outlook.around.foes()) {
        const bool pressing = foe.exposed && foe.distance < pressingRange;
        if ((foe.player || pressing) && !outlook.shunned.has(foe.position)) return fightWith(foe);
    }
    std::optional<Vec2> nearest;
    for (const RosterEntry& rival : outlook.scene.roster) {
        if (rival.id == outlook.scene.own->id || rival.down || rival.away) continue;
        if (nearest && distance(*nearest, outlook.here()) < distance(rival.position, outlook.here())) continue;
        if (!outlook.shunned.has(rival.position)) nearest = rival.position;
    }
    if (!nearest) return std::nullopt;
    return Errand{.task = Errand::Task::Scout, .place = Box::around(*nearest, 0), .reach = tileSize};
}

} // namespace

Errand fightWith(const Foe& foe) {
    return {.task = Errand::Task::Fight, .place = Box::around(foe.position, 0), .foe = foe.serial};
}

std::optional<Errand> seekFoe(const Outlook& outlook, const std::function<std::optional<float>(Vec2)>& costOf) {
    std::optional<Errand> best;
    float bestCost = 0;
    const auto weigh = [&](const Errand& errand, float surcharge) {
        const std::optional<float> cost = costOf(errand.place.centre());
        if (!cost || (best && *cost + surcharge >= bestCost) || outlook.shunned.has(errand.place.centre())) return;
        best = errand;
        bestCost = *cost + surcharge;
    };
    for (const Foe& foe : outlook.around.foes()) weigh(fightWith(foe), foe.exposed ? 0 : 2 * tileSize);

    // The minimap is coarse and late, so a foe in plain view is the better bet.
    const Density& density = outlook.scene.density;
    const float doubt = static_cast<float>(density.cellTiles + 3) * tileSize;
    for (int cell = 0; density.columns > 0 && cell < std::ssize(density.monsters); ++cell) {
        if (density.monsters[cell] == 0) continue;
        const Tile corner{cell % density.columns * density.cellTiles, cell / density.columns * density.cellTiles};
        const Box area = Footprint{corner, density.cellTiles}.box();
        weigh({.task = Errand::Task::Scout, .place = area, .reach = tileSize}, doubt);
    }
    return best;
}

std::optional<Errand> huntingErrand(const Outlook& outlook) {
    if (outlook.scene.standing.mode == Mode::Versus) {
        if (auto errand = seekRival(outlook)) return errand;
    }
    return seekFoe(outlook, [&](Vec2 position) { return distance(position, outlook.here()); });
}

} // namespace stockade
