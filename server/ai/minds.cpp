#include "server/ai/minds.hpp"

#include "server/sim/spawning.hpp"
#include "shared/math/prefetch.hpp"

#include <algorithm>
#include <array>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// How many thinkers ahead a mind is prefetched.
constexpr std::size_t prefetchLead = 8;

/// The level of detail skips whole runs of rows, which defeats the processor's own guess at what is read next.
void prefetchRowsAfter(const World& world, std::size_t row) {
    prefetch(world.units[std::min(row + 2 * LevelOfDetail::rowsPerRun, world.units.size() - 1)]);
}

} // namespace

Minds::Minds(const World& world) : levelOfDetail_(world.grid.bounds()) {
    for (const Tuning& tuning : world.book.tunings) behaviours_.push_back(behaviourFor(tuning));
}

void Minds::sense(World& world) {
    navigation_.refresh(world);
    addNewcomers(world);
    levelOfDetail_.refresh(world);
}

void Minds::think(World& world, WorkerPool& workers) {
    assert(world.newcomers.empty());
    queues_.resize(Batch::countFor(world.units.size()));
    workers.forEachBatch(world.units.size(), [&](Batch batch) { thinkBatch(world, batch); });
    for (IntentQueue& queue : queues_) {
        apply(queue, world);
        queue.clear();
    }
    apply(scriptedQueue_, world);
    scriptedQueue_.clear();
}

void Minds::thinkBatch(World& world, Batch batch) {
    std::array<Unit*, Batch::rows> thinkers; // Left unset: only the first `count` are read.
    std::size_t count = 0;
    for (std::size_t row = batch.begin; row < batch.end; ++row) {
        prefetchRowsAfter(world, row);
        if (levelOfDetail_.thinksNow(row, world.units[row])) thinkers[count++] = &world.units[row];
    }
    IntentQueue& queue = queues_[batch.number];
    for (std::size_t n = 0; n < count; ++n) {
        prefetchMindOf(world, *thinkers[std::min(n + prefetchLead, count - 1)]);
        Unit& unit = *thinkers[n];
        const BehaviourBinding& behaviour = behaviours_[rowOf(unit.kind)];
        if (behaviour.think == nullptr || !unit.present) continue;

        const Senses senses(world, navigation_, unit);
        Intent intent(senses, minds_[unit.handle.index], queue);
        behaviour.think(memories_[unit.handle.index], *behaviour.tuning, senses, intent);
        intent.commitTo(unit);
    }
}

// Units' rows are in map order, but what is kept by handle is scattered, and a large horde's is never in the cache.
void Minds::prefetchMindOf(const World& world, const Unit& unit) const {
    // A behaviour with no memory reads little of this. It prefetches entry 0, which is cheaper than a branch.
    const std::size_t index = unit.handle.index * std::size_t{behaviours_[rowOf(unit.kind)].remembers};
    prefetch(memories_[index]);
    prefetch(minds_[index]);
    prefetch(minds_[index].path.waypoints);
    prefetch(minds_[index].path.checkpointTick);
    prefetch(world.details[index]);
    const FlowFieldCache& flowFields = navigation_.flowFields;
    if (const auto goal = flowFields.hordeGoal()) flowFields.peek(*goal).prefetch(unit.position);
}

void Minds::prefetchMind(const World& world, const Unit& unit) const {
    const Mind& mind = minds_[unit.handle.index];
    prefetch(mind);
    prefetch(mind.path.waypoints);
    prefetch(mind.path.checkpointTick);
    prefetch(world.detailsOf(unit));
}

void Minds::apply(const IntentQueue& queue, World& world) {
    for (const ActionIntent& action : queue.actions) carryOut(world, action);
    for (const UnitHandle unit : queue.pathRequests) pathPlanner_.request(unit);
    for (const UnitHandle lumberjack : queue.treeRequests) treeFinder_.request(lumberjack);
    for (const UnitHandle player : queue.distanceFieldRequests) navigation_.distanceFields.request(player);
}

void Minds::plan(const World& world, WorkerPool& workers) {
    navigation_.refresh(world);
    const WalkMaps& maps = navigation_.walkMaps;
    navigation_.flowFields.beginBuilds(world);
    // The two jobs write nothing in common. Paths and trees are one job, because both write minds.
    workers.forEach(2, [&](std::size_t job) {
        if (job == 0) {
            pathPlanner_.advance(world, maps, minds_);
            treeFinder_.advance(world, maps, minds_);
        } else {
            navigation_.distanceFields.advance(world, maps[smallMonster]);
        }
    });
}

SideJobs Minds::fieldWork(const World& world) {
    FlowFieldCache& fields = navigation_.flowFields;
    return {fields.buildsUnderWay(), [&](std::size_t build) { fields.advance(world, build); }};
}

void Minds::addNewcomers(World& world) {
    if (!std::exchange(begun_, true)) navigation_.addUsualBodies(world);
    minds_.resize(world.units.indexLimit());
    memories_.resize(world.units.indexLimit());
    for (const UnitHandle handle : world.newcomers) {
        const Unit* unit = world.units.find(handle);
        if (unit == nullptr) continue;
        minds_[handle.index] = {.random = Random(world.detailsOf(*unit).seed), .stateSince = world.now};
        memories_[handle.index] = behaviours_[rowOf(unit->kind)].blank;
        navigation_.addBody(world.grid, unit->body());
    }
    world.newcomers.clear();
}

void Minds::addTo(StateHash& hash, const World& world) const {
    for (const Unit& unit : world.units) {
        // A unit spawned since the last step has no mind yet.
        if (std::ranges::count(world.newcomers, unit.handle) > 0) continue;
        const Mind& mind = minds_[unit.handle.index];
        hash.add(mind.random, mind.claimedTree, mind.stateSince, mind.readyAt, mind.raidTarget);
        hash.add(mind.path.status, mind.path.waypoints, memories_[unit.handle.index]);
    }
}

} // namespace stockade
