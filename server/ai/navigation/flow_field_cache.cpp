#include "server/ai/navigation/flow_field_cache.hpp"

#include "server/ai/navigation/breach_cost.hpp"
#include "server/ai/navigation/budgets.hpp"

#include <cassert>

namespace stockade {
namespace {

constexpr int fewestTicksBetweenBuilds = 20; ///< However fast the goals move.
constexpr int maxTicksBetweenBuilds = 180;   ///< Walls get cheaper as they are worn down, and beliefs change.

void listGoals(const World& world, FlowGoal goal, std::vector<Footprint>& goals) {
    goals.clear();
    if (goal == FlowGoal::TownCentre) {
        for (const StructureHandle handle : world.structures.buildings()) {
            const Structure& building = *world.structures.find(handle);
            if (building.kind == world.book.village.townCentre) goals.push_back(building.footprint);
        }
        return;
    }
    for (const UnitHandle handle : world.shovers) {
        const Unit* unit = world.present(handle);
        if (unit != nullptr && unit->isPlayer()) goals.push_back({tileAt(unit->position)});
    }
}

} // namespace

void FlowFieldCache::addBody(Body body) {
    assert(body.mover == Mover::Monster);
    for (const FlowGoal goal : {FlowGoal::TownCentre, FlowGoal::Players}) {
        const std::size_t slot = slotOf(goal, body.radius);
        entries_.resize(std::max(entries_.size(), slot + 1));
        if (!entries_[slot]) entries_[slot] = std::make_unique<Entry>(goal, body);
    }
}

void FlowFieldCache::chooseHordeGoal(const World& world) {
    hordeGoal_.reset();
    for (const FlowGoal goal : {FlowGoal::Players, FlowGoal::TownCentre}) {
        listGoals(world, goal, scratch_);
        if (!scratch_.empty()) hordeGoal_ = goal;
    }
}

FlowField FlowFieldCache::preview(const World& world) const {
    assert(hordeGoal_);
    std::vector<Footprint> goals;
    listGoals(world, *hordeGoal_, goals);
    FlowField field(smallMonster);
    field.begin(goals, world.memory.belief.danger);
    while (field.building()) field.advance(world.grid, breachCostIn(world), fieldBudget(world));
    return field;
}

void FlowFieldCache::beginBuilds(const World& world) {
    building_.clear();
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (!entry) continue;
        if (!entry->field.building()) beginIfStale(world, *entry);
        if (entry->field.building()) building_.push_back(&entry->field);
    }
}

void FlowFieldCache::beginIfStale(const World& world, Entry& entry) {
    const int age = entry.begunAt ? world.now - *entry.begunAt : maxTicksBetweenBuilds;
    if (age < fewestTicksBetweenBuilds || !entry.used.exchange(false)) return;
    listGoals(world, entry.goal, scratch_);
    if (scratch_ == entry.goals && world.grid.revision() == entry.gridRevision && age < maxTicksBetweenBuilds) return;
    entry.goals = scratch_;
    entry.gridRevision = world.grid.revision();
    entry.begunAt = world.now;
    entry.field.begin(entry.goals, world.memory.belief.danger);
}

void FlowFieldCache::advance(const World& world, std::size_t build) {
    building_[build]->advance(world.grid, breachCostIn(world), fieldBudget(world));
}

} // namespace stockade
