// Delta compression, against a baseline for each slot.
//
// A unit is cheap to send as its difference from a state that the client already has. But snapshots get lost, and each
// carries only some of the units, so no one snapshot can serve as the baseline. Instead both ends keep a baseline for
// each slot, built from the snapshots that the client has acknowledged. Both must enter the same snapshots in the same
// order, with integer arithmetic only. Then naming the last one entered, the basis, names the baseline of every slot.
#pragma once

#include "shared/protocol/snapshots/unit_changes.hpp"

#include <utility>

namespace stockade {

/// Which snapshots a client has taken. A client drops any that is older than its newest, so a 0 bit never becomes 1.
struct SnapshotAck {
    std::uint16_t newest = 0; ///< The low bits of its sequence.
    std::uint64_t taken = 0;  ///< Bit n stands for the sequence `newest - n`. 0 before the first.

    friend bool operator==(SnapshotAck, SnapshotAck) = default;
};

/// For each slot of a block, the newest state that both ends know the client to have.
struct BaselineBlock {
    LaneMask occupied = 0;
    LaneMask moving = 0; ///< Those whose last two positions differ.
    PoseLanes poses;
    Lanes<std::int16_t> velocityX{}; ///< In 32nds of a step a tick, estimated from earlier states.
    Lanes<std::int16_t> velocityY{};
    Lanes<std::uint32_t> tick{};
    Lanes<std::uint32_t> status{};

    /// The poses extrapolated in a straight line. A move is coded as its difference from this.
    [[nodiscard]] PoseLanes predictedAt(Tick now) const;
    /// The same for a chained move: from a later pose, at the velocity that led to it.
    [[nodiscard]] PoseLanes predictedAt(Tick now, const PoseLanes& later, Tick laterTick) const;
    void enter(const BlockChanges& changes, Tick now);
};

/// A snapshot that has been sent or taken, and that the basis has not yet reached.
struct PendingSnapshot {
    std::uint32_t sequence = 0;
    Tick tick{};
    std::optional<OwnState> own;
    UnitChanges units;
};

class DeltaBaselines {
public:
    /// A snapshot is at most this far past its basis, so one ack covers all that are in flight.
    static constexpr std::uint32_t window = 64;

    /// Forgets everything. Snapshots after `basis` start from empty slots.
    void restart(std::uint32_t basis);
    /// Keeps a snapshot that was sent or taken until the basis passes it.
    void remember(const Snapshot& head, UnitChanges units) {
        pending_.push_back({head.sequence, head.tick, head.own, std::move(units)});
    }
    /// The units of a snapshot that is no longer needed, so that their memory can be reused.
    [[nodiscard]] UnitChanges takeSpareUnits() { return std::move(spare_); }
    /// Moves the basis up to a remembered snapshot. Bit n of `taken` says whether `basis - n` counts. Gives false,
    /// and changes nothing, if there is no such snapshot.
    bool advance(std::uint32_t basis, std::uint64_t taken = ~std::uint64_t{0});

    /// Asks for what the next advance() will most likely read first.
    void prefetch() const;

    [[nodiscard]] std::uint32_t basis() const { return basis_; }
    /// Whether no snapshot has been entered since the restart.
    [[nodiscard]] bool fresh() const { return fresh_; }
    [[nodiscard]] Tick tick() const { return tick_; }
    /// The snapshot before the one with this sequence. Null if it is not remembered, or the basis has reached it.
    [[nodiscard]] const PendingSnapshot* before(std::uint32_t sequence) const {
        return !pending_.empty() && pending_.back().sequence == sequence - 1 ? &pending_.back() : nullptr;
    }
    [[nodiscard]] const OwnState& own() const { return own_; }
    [[nodiscard]] const BaselineBlock& operator[](std::size_t block) const {
        return block < blocks_.size() ? blocks_[block] : vacant;
    }

private:
    static constexpr BaselineBlock vacant{};

    void enter(const PendingSnapshot& snapshot);
    void prefetchBlock(const UnitChanges& units, std::size_t block) const;

    std::uint32_t basis_ = 0;
    bool fresh_ = true;
    Tick tick_{};
    OwnState own_{};
    std::vector<BaselineBlock> blocks_;
    std::vector<PendingSnapshot> pending_; ///< From the oldest. There are a round trip's worth.
    UnitChanges spare_;
};

} // namespace stockade
