#include "shared/pilot/tasks/hunting_tasks.hpp"

namespace stockade {
namespace {

/// A rival is worth a detour past any monster but one that is this near.
constexpr float pressingRange = 90;

std::optional<PilotTask> seekRival(const Situation& situation) {
    for (const Foe& foe : situation.perception.foes()) {
        const bool pressing = foe.visible && foe.distance < pressingRange;
        if ((foe.player || pressing) && !situation.failedPlaces.has(foe.position)) return fightWith(foe);
    }
    std::optional<Vec2> nearest;
    for (const RosterEntry& rival : situation.scene.roster) {
        if (rival.id == situation.scene.own->id || rival.down || rival.away) continue;
        if (nearest && distance(*nearest, situation.here()) < distance(rival.position, situation.here())) continue;
        if (!situation.failedPlaces.has(rival.position)) nearest = rival.position;
    }
    if (!nearest) return std::nullopt;
    return PilotTask{.type = PilotTask::Type::Scout, .place = Box::around(*nearest, 0), .reach = tileSize};
}

} // namespace

PilotTask fightWith(const Foe& foe) {
    return {.type = PilotTask::Type::Fight, .place = Box::around(foe.position, 0), .foe = foe.serial};
}

std::optional<PilotTask> seekFoe(const Situation& situation, const std::function<std::optional<float>(Vec2)>& costOf) {
    std::optional<PilotTask> best;
    float bestCost = 0;
    const auto weigh = [&](const PilotTask& task, float surcharge) {
        const std::optional<float> cost = costOf(task.place.centre());
        if (!cost || (best && *cost + surcharge >= bestCost) || situation.failedPlaces.has(task.place.centre())) return;
        best = task;
        bestCost = *cost + surcharge;
    };
    for (const Foe& foe : situation.perception.foes()) weigh(fightWith(foe), foe.visible ? 0 : 2 * tileSize);

    // The minimap is coarse and late, so a foe in plain view is the better bet.
    const Density& density = situation.scene.density;
    const float minimapPenalty = static_cast<float>(density.cellTiles + 3) * tileSize;
    if (best && bestCost <= minimapPenalty) return best;
    for (int cell = 0; density.columns > 0 && cell < std::ssize(density.monsters); ++cell) {
        if (density.monsters[cell] == 0) continue;
        const Tile corner{cell % density.columns * density.cellTiles, cell / density.columns * density.cellTiles};
        const Box area = Footprint{corner, density.cellTiles}.box();
        weigh({.type = PilotTask::Type::Scout, .place = area, .reach = tileSize}, minimapPenalty);
    }
    return best;
}

std::optional<PilotTask> huntingTask(const Situation& situation) {
    if (situation.scene.standing.features.rivals) {
        if (auto task = seekRival(situation)) return task;
    }
    return seekFoe(situation, [&](Vec2 position) { return distance(position, situation.here()); });
}

} // namespace stockade
