#include "server/ai/ways.hpp"

namespace stockade {
namespace {

constexpr Body smallMonster{14, Traffic::Monster};

constexpr int ticksBetweenFlows = 20;      ///< At least, however fast the goals move.
constexpr int ticksBetweenRepricing = 180; ///< At most: walls that are being worn down get cheaper.
constexpr int ticksToForgetHunt = 300;

/// Work for one tick. It grows with the horde, so that larger maps are covered in about the same time.
int fieldBudget(const World& world) { return 3000 + world.creatures / 3; }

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

BreachCost breachCostIn(const World& world) {
    return [&world](Tile tile) {
        const Structure* wall = world.structures.at(tile);
        // A way through a building pays on each tile that it crosses.
        return wall != nullptr ? wall->health * world.book.march.breachCost / static_cast<float>(wall->footprint.side)
                               : 0;
    };
}

Ways::Ways(const World& world) {
    admit(world.grid, smallMonster);
    admit(world.grid, {world.rules[world.rules.player.kind].radius, Traffic::Friend});
}

void Ways::admit(const Grid& grid, Body body) {
    maps_.add(grid, body);
    if (body.traffic != Traffic::Monster) return;
    maps_.add(grid, {body.radius, Traffic::Breacher});
    for (const FlowGoal goal : {FlowGoal::TownCentre, FlowGoal::Players}) {
        const std::size_t slot = slotOf(goal, body.radius);
        flows_.resize(std::max(flows_.size(), slot + 1));
        if (!flows_[slot]) flows_[slot] = std::make_unique<Flow>(goal, body);
    }
}

void Ways::refresh(const World& world) {
    maps_.refresh(world.grid);
    hordeGoal_.reset();
    for (const FlowGoal goal : {FlowGoal::Players, FlowGoal::TownCentre}) {
        listGoals(world, goal, goals_);
        if (!goals_.empty()) hordeGoal_ = goal;
    }
}

FlowField Ways::foreseeFlow(const World& world) const {
    std::vector<Footprint> goals;
    listGoals(world, *hordeGoal_, goals);
    FlowField field(smallMonster);
    field.begin(goals);
    while (field.building()) field.advance(world.grid, breachCostIn(world), fieldBudget(world));
    return field;
}

const DistanceField* Ways::stepsTo(UnitHandle player) const {
    const auto found = hunts_.find(player.index);
    return found != hunts_.end() && found->second.player == player ? &found->second.field : nullptr;
}

void Ways::advanceFlow(const World& world, std::size_t slot) {
    if (!flows_[slot]) return;
    Flow& flow = *flows_[slot];
    const int age = flow.begun ? world.now - *flow.begun : ticksBetweenRepricing;
    if (!flow.field.building() && age >= ticksBetweenFlows && flow.read.exchange(false)) {
        std::vector<Footprint> goals;
        listGoals(world, flow.goal, goals);
        if (goals != flow.goals || world.grid.revision() != flow.gridRevision || age >= ticksBetweenRepricing) {
            flow.goals = std::move(goals);
            flow.gridRevision = world.grid.revision();
            flow.begun = world.now;
            flow.field.begin(flow.goals);
        }
    }
    if (flow.field.building()) flow.field.advance(world.grid, breachCostIn(world), fieldBudget(world));
}

void Ways::advanceHunts(const World& world, std::span<const UnitHandle> hunted) {
    // Among many players a ranger is never far from one, and small fields are renewed sooner.
    const int reach = world.index.players.entries().size() > 16 ? 16 : 48;
    for (const UnitHandle player : hunted) {
        if (stepsTo(player) == nullptr) hunts_.insert_or_assign(player.index, Hunt{player, DistanceField(reach)});
        hunts_.at(player.index).asked = world.now;
    }
    std::erase_if(hunts_, [&](const auto& entry) {
        return world.present(entry.second.player) == nullptr || world.now - entry.second.asked > ticksToForgetHunt;
    });
    int budget = fieldBudget(world);
    auto hunt = hunts_.lower_bound(nextHunt_);
    for (std::size_t served = 0; served < hunts_.size(); ++served, ++hunt) {
        if (hunt == hunts_.end()) hunt = hunts_.begin();
        nextHunt_ = hunt->first + 1;
        const Tile root = tileAt(world.units.find(hunt->second.player)->position);
        budget -= hunt->second.field.follow(maps_[smallMonster], root, budget);
        if (budget <= 0) break;
    }
}

} // namespace stockade
