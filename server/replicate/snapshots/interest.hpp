// Interest management.
//
// A match may hold many thousands of units, and a client is told only of those in its interest area. Each of these gets
// a slot: a small number that names it in that client's snapshots. When a unit leaves, its slot carries the removal
// until the client acknowledges it, and only then is given to another unit. So the two ends never disagree about which
// unit a slot holds, whatever is lost.
#pragma once

#include "server/replicate/snapshots/interest_area.hpp"
#include "server/replicate/snapshots/quantised_world.hpp"
#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// What the snapshot that is being made will be coded against.
struct DeltaBasis {
    const DeltaBaselines& baselines;
    std::uint32_t sequence = 0; ///< Of the snapshot that is being made.
    bool restarted = false;     ///< The client will forget every unit when it reads the snapshot.
};

/// The unit in one slot.
struct SlotEntry {
    std::uint32_t index = 0;     ///< In the quantised world.
    std::uint32_t serial = 0;    ///< 0 while the slot is free.
    std::uint32_t changedAt = 0; ///< The sequence of the first snapshot that could carry its present state or fate.
    std::uint32_t sentAt = 0;    ///< The sequence of the last snapshot that carried it. Its wait counts from there.
    Fate fate = Fate::OutOfView;
    bool everSent = false;
};

/// Memory that InterestSet::update() needs only while it runs.
struct InterestScratch {
    /// By unit index: equal to `stamp` if the unit has a slot. Raising the stamp empties the set.
    std::vector<std::uint32_t> slotted;
    std::uint32_t stamp = 0;
    std::vector<Slot> freeSlots;
};

/// The units that one client is told about.
class InterestSet {
public:
    /// Brings the slots up to date for the next snapshot. The world's last capture must cover `area.exit`.
    void update(const QuantisedWorld& world, const InterestArea& area, const DeltaBasis& basis,
                InterestScratch& scratch);
    void markSent(Slot slot, std::uint32_t sequence) {
        slots_[slot].sentAt = sequence;
        slots_[slot].everSent = true;
    }

    [[nodiscard]] std::span<const SlotEntry> slots() const { return slots_; }
    [[nodiscard]] const InterestArea& area() const { return area_; }
    /// The units in the interest area, whether or not they have been sent, after the last update and before it.
    [[nodiscard]] std::size_t unitsInView() const { return unitsInView_; }
    [[nodiscard]] std::size_t unitsInViewBefore() const { return unitsInViewBefore_; }

private:
    void reviewSlots(const QuantisedWorld& world, const DeltaBasis& basis, InterestScratch& scratch);
    void admit(std::uint32_t index, const UnitState& unit, std::uint32_t sequence, std::vector<Slot>& freeSlots);

    std::vector<SlotEntry> slots_;
    InterestArea area_;
    std::uint32_t lastCapture_ = 0; ///< The number of the capture that the last update read.
    std::size_t unitsInView_ = 0;
    std::size_t unitsInViewBefore_ = 0;
};

} // namespace stockade
