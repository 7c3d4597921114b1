// Interest management.
//
// A match may hold many thousands of units, and a client is told only of those in its interest area. Each of these gets
// a slot: a small number that names it in that client's snapshots. When a unit leaves, its slot carries the removal
// until the client acknowledges it, and only then is given to another unit. So the two ends never disagree about which
// unit a slot holds, whatever is lost.
//
// A slot is looked at only when its priority has come up. So a snapshot costs by what it carries, and hardly at all
// by the crowd that must wait.
#pragma once

#include "server/replicate/snapshots/interest_area.hpp"
#include "server/replicate/snapshots/quantised_world.hpp"
#include "shared/math/bit_set.hpp"
#include "shared/protocol/snapshots/delta_baselines.hpp"

namespace stockade {

/// What the snapshot that is being made will be coded against.
struct DeltaBasis {
    const DeltaBaselines& baselines;
    std::uint32_t sequence = 0; ///< Of the snapshot that is being made.
    bool restarted = false;     ///< The client will forget every unit when it reads the snapshot.
};

/// What the review of a block of slots has found.
struct BlockNews {
    LaneMask inView = 0;   ///< The slots whose units are still there.
    LaneMask changed = 0;  ///< Those of them that the client has not acknowledged as they are now.
    LaneMask rare = 0;     ///< Those of them that are new to it, or have another status.
    LaneMask removals = 0; ///< The slots whose units have left, as the client may not know.

    // Of those in view.
    Lanes<QuantisedUnit::Pose> poses{};
    Lanes<QuantisedUnit::Revision> revisions{};
    Lanes<std::int16_t> dangerous{};
};

/// The units that one client is told about.
class InterestSet {
public:
    /// Gives slots to the units that have come into view, and lists those slots in `arrivals`. The world's last capture
    /// must cover `area.exit`.
    void admitArrivals(const QuantisedWorld& world, const InterestArea& area, std::uint32_t sequence,
                       std::vector<std::uint32_t>& arrivals);

    /// Looks up the units in some lanes of a block, and puts their poses in `poses`. It notes those that have left, and
    /// frees the slots whose removal the client has acknowledged.
    void review(std::size_t block, LaneMask lanes, const QuantisedWorld& world, const InterestArea& area,
                const DeltaBasis& basis, PoseLanes& poses, BlockNews& news);
    void markSent(std::size_t block, LaneMask lanes) { blocks_[block].everSent |= lanes; }

    void prefetch() const;

    [[nodiscard]] std::size_t blockCount() const { return blocks_.size(); }
    [[nodiscard]] LaneMask slotsInUse(std::size_t block) const {
        return blocks_[block].present | blocks_[block].leaving;
    }
    /// Of a slot's unit, in the quantised world.
    [[nodiscard]] std::uint32_t indexOf(Slot slot) const { return blocks_[blockOf(slot)].index[laneOf(slot)]; }
    /// Of a unit that has left.
    [[nodiscard]] Fate fateOf(Slot slot) const { return blocks_[blockOf(slot)].fate[laneOf(slot)]; }
    /// The units that hold a slot, whether or not they have been sent.
    [[nodiscard]] std::size_t unitsInView() const { return unitsInView_; }

private:
    struct SlotBlock {
        LaneMask present = 0;
        LaneMask leaving = 0;
        LaneMask everSent = 0;
        Lanes<std::uint32_t> index{};
        Lanes<std::uint32_t> serial{};
        Lanes<std::uint32_t> leftAt{}; ///< The sequence of the first snapshot that could carry the removal.
        Lanes<Fate> fate{};
    };

    /// No block below `block` may have a free slot. It is moved up to the one that is used.
    [[nodiscard]] Slot admit(std::uint32_t index, std::uint32_t serial, std::size_t& block);
    void evict(std::uint32_t index, const QuantisedWorld& world, std::uint32_t sequence);
    void noteLeavers(SlotBlock& slots, LaneMask lanes, const QuantisedWorld& world, std::uint32_t sequence);
    /// Gives those of the lanes that must still carry their removal.
    [[nodiscard]] LaneMask freeAcknowledged(std::size_t block, LaneMask lanes, const DeltaBaselines& baselines);

    std::vector<SlotBlock> blocks_;
    BitSet slottedUnits_; ///< By index in the quantised world.
    std::uint32_t lastCapture_ = 0;
    /// Every unit that was in it at `lastCapture_` has its index in `slottedUnits_`. Empty if one may not.
    std::optional<QuantisedRect> admittedArea_;
    std::size_t slotsInUse_ = 0;
    std::size_t unitsInView_ = 0;
};

} // namespace stockade
