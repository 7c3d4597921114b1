#include "server/ai/planner.hpp"

#include "server/ai/perception.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int treeBudget = 4000;
constexpr int workPerErrand = 20; ///< At least, so that a tick serves a bounded number of them.

int errandBudget(const World& world) { return 6000 + world.creatures / 3; }

void answer(Journey& journey, const World& world, const Unit& unit, std::span<const Vec2> waypoints) {
    journey.status = waypoints.empty() ? Journey::Status::Failed : Journey::Status::Ready;
    journey.waypoints.assign(waypoints.rbegin(), waypoints.rend());
    journey.breach.reset();
    journey.gridRevision = world.grid.revision();
    journey.checked = world.now;
    journey.checkedAt = unit.position;
}

/// No part of the body shows.
bool hides(const Grid& grid, Vec2 spot, float radius, Vec2 watcher) {
    const Vec2 side = perpendicular(normalised(spot - watcher)) * radius;
    return !hasLineOfSight(grid, watcher, spot) && !hasLineOfSight(grid, watcher, spot + side) &&
           !hasLineOfSight(grid, watcher, spot - side);
}

Structure* freeTreeBeside(World& world, Tile tile, UnitHandle seeker) {
    for (const Tile step : straightSteps) {
        if (world.grid.obstacle(tile + step) != Obstacle::Tree) continue;
        Structure* tree = world.structures.at(tile + step);
        if (!isClaimed(world, *tree, seeker)) return tree;
    }
    return nullptr;
}

} // namespace

void Planner::advance(World& world, const Ways& ways, std::span<Mind> minds) {
    for (int budget = errandBudget(world); budget > 0 && !errands_.empty(); budget -= workPerErrand) {
        if (const Unit* unit = world.present(errands_.front())) {
            Journey& journey = minds[unit->handle.index].journey;
            if (journey.status == Journey::Status::Waiting) {
                budget -= journey.errand.purpose == Errand::Purpose::Cover
                              ? findCover(world, ways, *unit, journey)
                              : findPath(world, ways, *unit, journey, budget);
            }
            if (journey.status == Journey::Status::Waiting) break;
            journey.queued = false;
        }
        errands_.pop_front();
        searchingFor_.reset();
    }
    for (int budget = treeBudget; budget > 0 && !treeSeekers_.empty(); budget -= workPerErrand) {
        if (const Unit* unit = world.present(treeSeekers_.front())) {
            Mind& mind = minds[unit->handle.index];
            budget -= findTree(world, ways, *unit, mind);
            if (mind.seekingTree) break;
        }
        treeSeekers_.pop_front();
        floodingForTree_ = false;
    }
}

int Planner::findPath(const World& world, const Ways& ways, const Unit& unit, Journey& journey, int budget) {
    const bool breaches = journey.errand.purpose == Errand::Purpose::Breach;
    const Body body = breaches ? Body{unit.radius, Traffic::Breacher} : unit.body();
    if (searchingFor_ != journey.planned) {
        search_.begin({body, unit.position, journey.errand.to, journey.errand.avoid,
                       breaches ? breachCostIn(world) : BreachCost{}});
        searchingFor_ = journey.planned;
    }
    const PathProgress progress = search_.advance(world.grid, ways.mapFor(body), budget);
    if (progress.status == PathStatus::Unreachable) answer(journey, world, unit, {});
    if (progress.status != PathStatus::Found) return progress.work;
    if (journey.toBeat && lengthOf(unit.position, search_.waypoints()) > *journey.toBeat) {
        journey.status = Journey::Status::Ready;
    } else {
        answer(journey, world, unit, search_.waypoints());
        if (breaches) journey.breach = search_.firstBreach(world.grid);
    }
    return progress.work;
}

int Planner::findCover(const World& world, const Ways& ways, const Unit& unit, Journey& journey) {
    const Circle threat = journey.errand.threat;
    const Vec2 ownSide = unit.position - threat.centre;
    const float keepOff = std::min(length(ownSide), 3 * tileSize) - tileSize / 2;
    const auto notPastThreat = [&](Tile tile) {
        const Vec2 spot = centreOf(tile);
        return dot(spot - threat.centre, ownSide) > 0 && !within(spot, threat.centre, keepOff) &&
               within(spot, threat.centre, threat.radius);
    };
    const auto isCover = [&](Tile tile) {
        // From every player, or it would run to and fro between two.
        const Vec2 spot = centreOf(tile);
        const auto sees = [&](const Unit& player) { return hasLineOfSight(world.grid, player.position, spot); };
        return hides(world.grid, spot, unit.radius, threat.centre) &&
               nearestIn(world, world.index.players, spot, threat.radius, sees) == nullptr;
    };
    const DijkstraResult found =
        coverFlood_.nearest(ways.mapFor(unit.body()), unit.position, {.work = 4000}, isCover, notPastThreat);
    std::vector<Vec2> waypoints;
    if (found.tile) {
        coverFlood_.traceWaypoints(waypoints);
        pullString(world.grid, unit.body(), unit.position, waypoints);
        journey.errand.to = centreOf(*found.tile);
    }
    answer(journey, world, unit, waypoints);
    return 3 * found.work; // Each tile costs a ray besides.
}

int Planner::findTree(World& world, const Ways& ways, const Unit& unit, Mind& mind) {
    const WalkMap& map = ways.mapFor(unit.body());
    std::vector<Circle>& dangers = mind.journey.errand.avoid;
    const auto besideTree = [&](Tile tile) {
        const auto covers = [&](Circle danger) { return within(centreOf(tile), danger.centre, danger.radius); };
        return freeTreeBeside(world, tile, unit.handle) != nullptr &&
               std::none_of(dangers.begin(), dangers.end(), covers);
    };
    const DijkstraResult found = floodingForTree_
                                  ? treeFlood_.resume(map, {.work = treeBudget}, besideTree)
                                  : treeFlood_.nearest(map, unit.position, {.work = treeBudget}, besideTree);
    floodingForTree_ = true;
    if (found.tile) {
        Structure& tree = *freeTreeBeside(world, *found.tile, unit.handle);
        tree.claimant = unit.handle;
        world.detailsOf(unit).claim = tree.handle;
    }
    if (found.exhausted && !dangers.empty()) {
        // A tree near a monster is better than none.
        dangers.clear();
        floodingForTree_ = false;
    } else if (found.tile || found.exhausted) {
        mind.seekingTree = false;
        mind.treeSought = world.now;
    }
    return found.work;
}

} // namespace stockade
