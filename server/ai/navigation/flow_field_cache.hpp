// The flow fields that hordes share: one for each goal and each size of body.
//
// A field covers the whole map, so it is rebuilt only while some creature uses it, and only when its goals, the grid,
// the walls' health or the horde's belief may have changed. Creatures read the fields while they think, on any thread.
// The fields change only afterwards, in beginBuilds() and advance().
#pragma once

#include "server/sim/state/world.hpp"
#include "shared/nav/fields/flow_field.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <atomic>
#include <memory>

namespace stockade {

enum class FlowGoal : std::uint8_t { TownCentre, Players };

/// Stands for every monster that fits through a gap of one tile.
inline constexpr Body smallMonster{14, Mover::Monster};

class FlowFieldCache {
public:
    /// Makes the fields for a monster's body, unless those of one of its size exist.
    void addBody(Body body);

    void chooseHordeGoal(const World& world);
    /// The town centre or, with none, the players. Nothing if there is neither.
    [[nodiscard]] std::optional<FlowGoal> hordeGoal() const { return hordeGoal_; }

    /// Returns a field, and marks it as in use so that it is kept up to date.
    [[nodiscard]] const FlowField& use(FlowGoal goal, float radius) const {
        const Entry& entry = entryFor(goal, radius);
        // Storing every time would have threads fight over the cache line.
        if (!entry.used.load(std::memory_order_relaxed)) entry.used.store(true, std::memory_order_relaxed);
        return entry.field;
    }
    /// Returns a field without marking it, for a reader such as the overlay that must not change the match.
    [[nodiscard]] const FlowField& peek(FlowGoal goal, float radius = 0) const { return entryFor(goal, radius).field; }
    /// Builds at once the field that a horde would have now. There must be a hordeGoal().
    [[nodiscard]] FlowField preview(const World& world) const;

    /// Starts rebuilding the fields that need it.
    void beginBuilds(const World& world);
    [[nodiscard]] std::size_t buildsUnderWay() const { return building_.size(); }
    /// One tick's work on one of those. It reads no unit, and different builds may be advanced on different threads.
    void advance(const World& world, std::size_t build);

private:
    struct Entry {
        Entry(FlowGoal to, Body body) : goal(to), field(body) {}

        FlowGoal goal;
        FlowField field;
        mutable std::atomic<bool> used;
        // What its latest build began from, and when.
        std::vector<Footprint> goals;
        std::uint64_t gridRevision = 0;
        std::optional<Tick> begunAt;
    };

    void beginIfStale(const World& world, Entry& entry);

    static std::size_t slotOf(FlowGoal goal, float radius) {
        return rowOf(goal) + (radius <= smallRadius ? 0 : 2 * marginOf({radius}));
    }
    [[nodiscard]] const Entry& entryFor(FlowGoal goal, float radius) const {
        const std::size_t slot = slotOf(goal, radius);
        STOCKADE_HOT_ASSERT(slot < entries_.size() && entries_[slot] != nullptr);
        return *entries_[slot];
    }

    std::vector<std::unique_ptr<Entry>> entries_; ///< By slotOf(); null for a size that no monster has.
    std::vector<FlowField*> building_;
    std::optional<FlowGoal> hordeGoal_;
    std::vector<Footprint> scratch_;
};

} // namespace stockade
