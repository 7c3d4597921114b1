#include "server/ai/minds.hpp"

#include "server/sim/spawning.hpp"

#include <utility>

namespace stockade {
namespace {

/// With more creatures than this, those that no player can see think on one tick in `farPeriod`.
constexpr int fewCreatures = 500;
constexpr std::size_t farPeriod = 4;
/// Whole runs of rows take their turn together, which a processor predicts far better than a scatter.
constexpr std::size_t farRun = 32;
constexpr std::size_t prefetchLead = 8;

} // namespace

Minds::Minds(const World& world) : attention_(world.grid.bounds()), ways_(world) {
    for (const Tuning& tuning : world.book.tunings) behaviours_.push_back(behaviourFor(tuning));
}

void Minds::sense(World& world) {
    ways_.refresh(world);
    welcome(world);
    attention_.refresh(world);
}

void Minds::think(World& world, WorkerPool& workers) {
    wishes_.resize(Batch::countFor(world.units.size()));
    workers.forEachBatch(world.units.size(), [&](Batch batch) { thinkBatch(world, batch); });
    for (Wishes& wishes : wishes_) {
        for (const ActionIntent& intent : wishes.actions) carryOut(world, intent);
        for (const UnitHandle unit : wishes.errands) planner_.requestErrand(unit);
        for (const UnitHandle unit : wishes.treeSeekers) planner_.requestTree(unit);
        hunted_.insert(hunted_.end(), wishes.hunted.begin(), wishes.hunted.end());
        wishes.clear();
    }
}

void Minds::plan(World& world, WorkerPool& workers) {
    ways_.refresh(world);
    workers.forEach(ways_.flowSlots() + 2, [&](std::size_t chore) {
        if (chore < ways_.flowSlots()) {
            ways_.advanceFlow(world, chore);
        } else if (chore == ways_.flowSlots()) {
            planner_.advance(world, ways_, minds_);
        } else {
            ways_.advanceHunts(world, hunted_);
        }
    });
    hunted_.clear();
}

void Minds::welcome(World& world) {
    // A large body's maps take a pass over the whole grid, which must not fall in the tick that brings the boss.
    if (!std::exchange(welcomed_, true) && world.standing.features.nights) {
        for (const Kind& kind : world.rules.kinds) {
            if (kind.role == Role::Monster) ways_.admit(world.grid, bodyOf(kind));
        }
    }
    minds_.resize(world.units.indexLimit());
    memories_.resize(world.units.indexLimit());
    for (const UnitHandle handle : world.newcomers) {
        const Unit* unit = world.units.find(handle);
        if (unit == nullptr) continue;
        minds_[handle.index] = {.since = world.now};
        memories_[handle.index] = behaviours_[rowOf(unit->kind)].blank;
        ways_.admit(world.grid, unit->body());
    }
    world.newcomers.clear();
}

void Minds::addTo(StateHash& hash, const World& world) const {
    for (const Unit& unit : world.units) {
        // One that came since the last step has no mind yet.
        if (std::ranges::count(world.newcomers, unit.handle) > 0) continue;
        const Mind& mind = mindOf(unit);
        hash.add(world.detailsOf(unit).random, world.detailsOf(unit).claim, mind.since, mind.readyAt, mind.quarry);
        hash.add(mind.journey.status, mind.journey.waypoints, memories_[unit.handle.index]);
    }
}

// Rows are in map order, but what is kept by handle is scattered, and a large horde's is never in the cache.
void Minds::prefetch(const World& world, const Unit& unit) const {
    // Those who remember nothing all ask for the first unit's, which costs less than a branch.
    const std::size_t index = unit.handle.index * std::size_t{behaviours_[rowOf(unit.kind)].remembers};
    __builtin_prefetch(&memories_[index]);
    __builtin_prefetch(&minds_[index]);
    __builtin_prefetch(&minds_[index].journey.waypoints);
    __builtin_prefetch(&minds_[index].journey.checked);
    __builtin_prefetch(&world.details[index]);
    if (const auto goal = ways_.hordeGoal()) ways_.peekAtFlow(*goal).prefetch(unit.position);
}

void Minds::thinkBatch(World& world, Batch batch) {
    const bool allThink = world.creatures <= fewCreatures;
    std::array<Unit*, Batch::rows> thinkers; // Left unset: only the first `count` are read.
    std::size_t count = 0;
    for (std::size_t row = batch.begin; row < batch.end; ++row) {
        __builtin_prefetch(&world.units[std::min(row + 2 * farRun, world.units.size() - 1)]);
        const bool due = allThink || (row / farRun + countOf(world.now)) % farPeriod == 0;
        if (due || attention_.covers(world.units[row].position)) thinkers[count++] = &world.units[row];
    }
    for (std::size_t n = 0; n < count; ++n) {
        prefetch(world, *thinkers[std::min(n + prefetchLead, count - 1)]);
        Unit& unit = *thinkers[n];
        const Behaviour& behaviour = behaviours_[rowOf(unit.kind)];
        if (behaviour.think == nullptr || !unit.present) continue;
        Turn turn(world, ways_, unit, minds_[unit.handle.index], wishes_[batch.number]);
        behaviour.think(memories_[unit.handle.index], *behaviour.tuning, turn);
        unit.thought = world.now;
    }
}

} // namespace stockade
