#include "server/ai/minds.hpp"

namespace stockade {
namespace {

/// With more creatures than this, those that no player can see think on one tick in `farPeriod`.
constexpr int fewCreatures = 500;
constexpr std::size_t farPeriod = 4;
/// Whole runs of rows take their turn together, which a processor predicts far better than a scatter.
constexpr std::size_t farRun = 32;

} // namespace

Minds::Minds(const World& world) : attention_(world.grid.bounds()), ways_(world) {
    for (const Tuning& tuning : world.book.tunings) behaviours_.push_back(behaviourFor(tuning));
}

void Minds::think(World& world, Workers& workers) {
    ways_.refresh(world);
    welcome(world);
    attention_.refresh(world);
    wishes_.resize(Share::countFor(world.units.size()));
    workers.forEachShare(world.units.size(), [&](Share share) { thinkShare(world, share); });
    for (Wishes& wishes : wishes_) {
        for (const Deed& deed : wishes.deeds) carryOut(world, deed);
        for (const UnitHandle unit : wishes.errands) planner_.requestErrand(unit);
        for (const UnitHandle unit : wishes.treeSeekers) planner_.requestTree(unit);
        hunted_.insert(hunted_.end(), wishes.hunted.begin(), wishes.hunted.end());
        wishes.clear();
    }
}

void Minds::plan(World& world) {
    ways_.refresh(world);
    ways_.advance(world, hunted_);
    hunted_.clear();
    planner_.advance(world, ways_, minds_);
}

void Minds::welcome(World& world) {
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

void Minds::thinkShare(World& world, Share share) {
    const bool allThink = world.creatures <= fewCreatures;
    for (std::size_t row = share.begin; row < share.end; ++row) {
        Unit& unit = world.units[row];
        const bool due = allThink || (row / farRun + countOf(world.now)) % farPeriod == 0;
        if (!due && !attention_.covers(unit.position)) continue;
        const Behaviour& behaviour = behaviours_[rowOf(unit.kind)];
        if (behaviour.think == nullptr || !unit.present) continue;
        Turn turn(world, ways_, unit, minds_[unit.handle.index], wishes_[share.number]);
        behaviour.think(memories_[unit.handle.index], *behaviour.tuning, turn);
        unit.thought = world.now;
    }
}

} // namespace stockade
