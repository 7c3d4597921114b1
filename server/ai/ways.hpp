#pragma once

#include "server/sim/state/world.hpp"
#include "shared/nav/fields/flow_field.hpp"
#include "shared/nav/fields/distance_field.hpp"
#include "shared/nav/map/walk_map.hpp"

#include <atomic>
#include <map>

namespace stockade {

enum class FlowGoal : std::uint8_t { TownCentre, Players };

/// What it costs a monster to break the wall on a tile.
[[nodiscard]] BreachCost breachCostIn(const World& world);

/// The navigation that creatures share. A field is kept up only while someone reads it.
class Ways {
public:
    explicit Ways(const World& world);

    /// Catches up with the grid, and with who is there to march on.
    void refresh(const World& world);
    /// Readies the maps for a body, unless one like it has been seen before.
    void admit(const Grid& grid, Body body);

    /// One tick's work on one flow field. It may run beside that on the others, on the hunts, and any reader of maps.
    void advanceFlow(const World& world, std::size_t slot);
    [[nodiscard]] std::size_t flowSlots() const { return flows_.size(); }
    /// One tick's work on the rangers' fields. `hunted` are the players whom they have asked the way to.
    void advanceHunts(const World& world, std::span<const UnitHandle> hunted);

    [[nodiscard]] const WalkMap& mapFor(Body body) const { return maps_[body]; }
    /// Where a horde goes: to the town centre, or with none to the players. Nowhere, with neither.
    [[nodiscard]] std::optional<FlowGoal> hordeGoal() const { return hordeGoal_; }
    [[nodiscard]] const FlowField& flow(FlowGoal goal, float radius) const {
        const Flow& found = *flows_[slotOf(goal, radius)];
        if (!found.read.load(std::memory_order_relaxed)) found.read.store(true, std::memory_order_relaxed);
        return found.field;
    }
    /// The same for an onlooker, whose interest must not change the match.
    [[nodiscard]] const FlowField& peekAtFlow(FlowGoal goal, float radius = 0) const {
        return flows_[slotOf(goal, radius)]->field;
    }
    /// The field that a horde would have now, built whole at once. There must be a hordeGoal().
    [[nodiscard]] FlowField foreseeFlow(const World& world) const;
    [[nodiscard]] const DistanceField* stepsTo(UnitHandle player) const;

private:
    struct Flow {
        Flow(FlowGoal to, Body body) : goal(to), field(body) {}

        FlowGoal goal;
        FlowField field;
        mutable std::atomic<bool> read;
        std::vector<Footprint> goals;
        std::uint64_t gridRevision = 0;
        std::optional<Tick> begun;
    };

    struct Hunt {
        UnitHandle player;
        DistanceField field;
        Tick asked{};
    };

    static std::size_t slotOf(FlowGoal goal, float radius) {
        return rowOf(goal) + (radius <= smallRadius ? 0 : 2 * marginOf({radius}));
    }

    WalkMaps maps_;
    std::vector<std::unique_ptr<Flow>> flows_;
    std::optional<FlowGoal> hordeGoal_;
    std::map<std::uint32_t, Hunt> hunts_; ///< By the index of the player's handle.
    std::uint32_t nextHunt_ = 0;
    std::vector<Footprint> goals_;
};

} // namespace stockade
