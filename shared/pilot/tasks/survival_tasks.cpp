#include "shared/pilot/tasks/survival_tasks.hpp"

#include "shared/pilot/tasks/errand_tasks.hpp"
#include "shared/pilot/tasks/hunting_tasks.hpp"
#include "shared/pilot/tasks/plot.hpp"
#include "shared/pilot/tasks/team.hpp"
#include "shared/pilot/tasks/village_plan.hpp"
#include "shared/world/fort.hpp"

namespace stockade {
namespace {

constexpr float guardedRange = 480;      ///< From the town centre. Farther out, a wave is left to come to the towers.
constexpr float sallyRange = 720;        ///< The same for spies, and for what shoots at the village from afar.
constexpr int crowd = 5;                 ///< So many foes are fought from behind the wall, if there is one.
constexpr float failingWall = 0.7F;      ///< The share of its health at which a wall under attack is repaired.
constexpr float selfDefence = 130;       ///< No work is done with a foe this near.
constexpr float rescueRange = 500;       ///< A friend who is farther would be back before help came.
constexpr float nightlyRange = 560;      ///< From the town centre: how far a pilot strays to work while a wave is out.
constexpr int ticksForNews = ticksIn(5); ///< From dawn, by when any errand has been offered.
constexpr int stragglers = 12;           ///< The last few of a wave are hunted down wherever they are.
constexpr int wallsPerTrip = 8;          ///< It walks to a far wall only with the wood for this many.

bool foeWithin(const Situation& situation, float range) {
    return std::ranges::any_of(situation.perception.foes(),
                               [&](const Foe& foe) { return foe.visible && foe.distance < range; });
}

/// Keeps the cheapest of the places offered to it, as somewhere to work.
class Shortlist {
public:
    explicit Shortlist(const Situation& situation) : situation_(situation) {}

    [[nodiscard]] bool beatenBy(float cost) const { return !best_ || cost < cost_; }
    void offer(Box place, float cost) {
        if (!beatenBy(cost) || situation_.failedPlaces.has(place.centre())) return;
        best_ = {.type = PilotTask::Type::Work, .place = place, .reach = situation_.scene.rules.player.useReach * 0.7F};
        cost_ = cost;
    }
    [[nodiscard]] std::optional<PilotTask> best() const { return best_; }

private:
    const Situation& situation_;
    std::optional<PilotTask> best_;
    float cost_ = 0;
};

std::optional<PilotTask> revive(const Situation& situation) {
    Shortlist fallen(situation);
    for (const RosterEntry& entry : situation.scene.roster) {
        if (!entry.down || entry.away || !within(entry.position, situation.here(), rescueRange)) continue;
        if (pilotsNearer(situation, entry.position) > 0) continue;
        fallen.offer(Box::around(entry.position, 0), distance(entry.position, situation.here()));
    }
    return fallen.best();
}

int foesAbout(const Situation& situation, Vec2 place) {
    const auto near = [&](const Foe& other) { return within(other.position, place, 5 * tileSize); };
    return static_cast<int>(std::ranges::count_if(situation.perception.foes(), near));
}

/// A wall near a place that is about to give way, if this pilot is the one to see to it.
std::optional<PilotTask> shoreUp(const Situation& situation, Footprint centre, Vec2 place) {
    const Scene& scene = situation.scene;
    if (scene.standing.wood == 0) return std::nullopt;
    Shortlist walls(situation);
    for (const StructureSighting& structure : scene.structures) {
        const Vec2 wall = centreOf(structure.corner);
        if (structure.health > failingWall || !within(wall, place, 6 * tileSize) ||
            Plot::tilesOut(centre, structure.corner) != Plot::ringRadius)
            continue;
        if (scene.rules[structure.kind].role == Role::Building && pilotsNearer(situation, wall) < 2)
            walls.offer(Box::around(Plot::behindWall(centre, wall), 0), structure.health);
    }
    return walls.best();
}

/// While a wave is out, what is beyond the ring is fought from behind it: by shooting over it, and by repairing it.
std::optional<PilotTask> manWall(const Situation& situation, Footprint centre, Vec2 foe) {
    const Scene& scene = situation.scene;
    const bool waveIsOut = scene.standing.monstersLeft > stragglers || foesAbout(situation, foe) >= crowd;
    if (!waveIsOut || Plot::tilesOut(centre, tileAt(foe)) <= Plot::ringRadius) return std::nullopt;
    const Vec2 spot = Plot::behindWall(centre, foe);
    if (scene.grid.blocks(tileAt(spot), Mover::Friend) || !mansWall(scene.grid, spot)) return std::nullopt;
    return shoreUp(situation, centre, spot).value_or(PilotTask{.place = Box::around(spot, 0), .reach = tileSize / 4});
}

/// Goes out after a spy, a kidnapper, or what shoots at the village from afar.
std::optional<PilotTask> sally(const Situation& situation, Vec2 centrePoint) {
    for (const Foe& foe : situation.perception.foes()) {
        const bool harms = foe.state == State::Shoot || foe.state == State::Probe || foe.state == State::Report ||
                           foe.state == State::Abduct;
        if (harms && within(foe.position, centrePoint, sallyRange) && !situation.failedPlaces.has(foe.position) &&
            pilotsNearer(situation, foe.position) < 2)
            return fightWith(foe);
    }
    return std::nullopt;
}

std::optional<PilotTask> defend(const Situation& situation, Footprint centre) {
    const Vec2 centrePoint = centre.centre();
    for (const Foe& foe : situation.perception.foes()) {
        const bool threatens = foe.boss && within(foe.position, centrePoint, guardedRange);
        if (threatens && !situation.failedPlaces.has(foe.position)) return fightWith(foe);
    }
    const Standing& standing = situation.scene.standing;
    const bool mopUp = standing.phase == Phase::Night && standing.monstersLeft <= stragglers;
    const bool pressed = foeWithin(situation, selfDefence);
    const auto task = seekFoe(situation, [&](Vec2 foe) -> std::optional<float> {
        const bool upon = pressed && within(foe, situation.here(), selfDefence);
        if (!mopUp && !upon && !within(foe, centrePoint, guardedRange)) return std::nullopt;
        const float covered = upon ? 0 : 70 * static_cast<float>(std::min(pilotsNearer(situation, foe), 2));
        return distance(foe, centrePoint) + 0.5F * distance(foe, situation.here()) + covered;
    });
    if (!task) return sally(situation, centrePoint);
    return manWall(situation, centre, task->place.centre()).value_or(*task);
}

std::optional<PilotTask> repair(const Situation& situation, Footprint centre) {
    const Scene& scene = situation.scene;
    if (scene.standing.wood == 0) return std::nullopt;
    Shortlist damaged(situation);
    for (const StructureSighting& structure : scene.structures) {
        if (structure.health > 0.9F || scene.rules[structure.kind].role != Role::Building) continue;
        const Footprint footprint = footprintOf(scene.rules, structure);
        if (!within(footprint.centre(), centre.centre(), nightlyRange)) continue;
        const float urgency = footprint == centre ? 1000 * (1 - structure.health) : 0;
        const float others = 200 * static_cast<float>(pilotsNearer(situation, footprint.centre()));
        damaged.offer(footprint.box(), distance(footprint.centre(), situation.here()) + others - urgency);
    }
    return damaged.best();
}

/// The wood that pilots leave for people to spend: enough for the costliest building that anyone could afford.
int reserveOf(const Scene& scene) {
    int reserve = 0;
    for (const Kind& kind : scene.rules.kinds) reserve = std::max(reserve, kind.cost < prohibitiveCost ? kind.cost : 0);
    return besidePeople(scene) ? reserve : 0;
}

std::optional<PilotTask> build(const Situation& situation, Footprint centre) {
    const Scene& scene = situation.scene;
    const int spare = scene.standing.wood - reserveOf(scene);
    if (spare <= 0) return std::nullopt;
    const auto order = nextBuilding(situation, centre);
    if (!order) return std::nullopt;
    const Kind& kind = scene.rules[order->kind];
    const Vec2 site = Footprint{order->corner, kind.side}.centre();
    const PilotTask task{.type = PilotTask::Type::Build,
                         .place = Box::around(site, 0),
                         .reach = scene.rules.player.buildReach * 0.9F,
                         .order = *order};
    if (spare < kind.cost) return std::nullopt;
    if (task.reachedFrom(situation.here())) return task;
    // One pilot makes the trip, and not for a single wall.
    const bool worthTheWalk = kind.obstacle == Obstacle::Building || spare >= kind.cost * wallsPerTrip ||
                              within(site, situation.here(), 1.5F * task.reach);
    if (!worthTheWalk || pilotsNearer(situation, site) > 0) return std::nullopt;
    return task;
}

bool standsFree(const Grid& grid, Tile tile) {
    return std::ranges::any_of(std::initializer_list<Tile>{{1, 0}, {0, 1}, {-1, 0}, {0, -1}},
                               [&](Tile side) { return !grid.blocks(tile + side, Mover::Friend); });
}

std::optional<PilotTask> chop(const Situation& situation, Vec2 centrePoint) {
    const Scene& scene = situation.scene;
    Shortlist trees(situation);
    for (const StructureSighting& structure : scene.structures) {
        if (scene.rules[structure.kind].role != Role::Tree) continue;
        const Vec2 trunk = centreOf(structure.corner);
        if (scene.standing.phase == Phase::Night && !within(trunk, centrePoint, nightlyRange)) continue;
        const float cost = distance(trunk, situation.here()) + 0.5F * distance(trunk, centrePoint);
        if (trees.beatenBy(cost) && standsFree(scene.grid, structure.corner))
            trees.offer(boxOf(structure.corner), cost);
    }
    return trees.best();
}

} // namespace

PilotTask survivalTask(const Situation& situation, Footprint centre) {
    const PilotTask goHome{.place = centre.box(), .reach = 1.5F * tileSize};
    if (auto task = bringErrandHome(situation, centre)) return *task;
    if (situation.hurt) return goHome;
    if (auto task = revive(situation)) return *task;
    const std::optional<PilotTask> building = build(situation, centre);
    if (building && building->reachedFrom(situation.here())) return *building;
    if (auto task = defend(situation, centre)) return *task;
    // A pilot on its own first spends what the village has, but does not turn back once it has set out.
    const bool abroad = !within(situation.here(), centre.centre(), guardedRange);
    if (auto task =
            abroad || !building || situation.scene.roster.size() > 1 ? runErrand(situation, centre) : std::nullopt)
        return *task;
    if (building) return *building;
    if (auto task = repair(situation, centre)) return *task;
    return chop(situation, centre.centre()).value_or(goHome);
}

bool readyForNight(const Scene& scene, const PilotTask& task) {
    const std::optional<Errand>& errand = scene.standing.errand;
    if (errand && errand->outcome == Outcome::Running && errand->carrier == scene.own->id) return false;
    if (!besidePeople(scene))
        return task.type == PilotTask::Type::Wait && scene.now - scene.standing.phaseBegan > ticksForNews;
    return std::ranges::none_of(scene.roster,
                                [&](const RosterEntry& entry) { return isPerson(scene, entry) && !entry.ready; });
}

} // namespace stockade
