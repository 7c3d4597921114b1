// Delta compression, against a baseline for each slot.
//
// A unit is cheap to send as its difference from a state that the client already has. But snapshots get lost, and each
// carries only some of the units, so no one snapshot can serve as the baseline. Instead both ends keep a baseline for
// each slot, built from the snapshots that the client has acknowledged. Both must enter the same snapshots in the same
// order, with integer arithmetic only. Then naming the last one entered, the basis, names the baseline of every slot.
#pragma once

#include "shared/protocol/snapshots/snapshot.hpp"

#include <deque>
#include <utility>

namespace stockade {

/// Which snapshots a client has taken. A client drops any that is older than its newest, so a 0 bit never becomes 1.
struct SnapshotAck {
    std::uint16_t newest = 0; ///< The low bits of its sequence.
    std::uint64_t taken = 0;  ///< Bit n stands for the sequence `newest - n`. 0 before the first.

    friend bool operator==(SnapshotAck, SnapshotAck) = default;
};

/// The newest state of a slot that both ends know the client to have.
struct Baseline {
    static constexpr int speedShift = 6;

    UnitState state;
    Tick tick{};
    std::uint32_t sequence = 0; ///< Of the last snapshot that filled, changed or emptied the slot.
    std::int16_t velocityX = 0; ///< In 64ths of a step a tick, estimated from earlier states.
    std::int16_t velocityY = 0;

    [[nodiscard]] bool occupied() const { return state.serial != 0; }
    /// Whether the unit is new, or did not move between its last two states.
    [[nodiscard]] bool atRest() const { return (velocityX | velocityY) == 0; }

    /// The state extrapolated in a straight line. Positions are coded as their difference from this.
    [[nodiscard]] UnitState predictedAt(Tick now) const {
        const int ticks = std::min(now - tick, 255) & 255;
        UnitState predicted = state;
        predicted.x += static_cast<std::uint32_t>((velocityX * ticks + 32) >> speedShift);
        predicted.y += static_cast<std::uint32_t>((velocityY * ticks + 32) >> speedShift);
        return predicted;
    }
};

class DeltaBaselines {
public:
    /// A snapshot is at most this far past its basis, so one ack covers all that are in flight.
    static constexpr std::uint32_t window = 64;

    /// Forgets everything. Snapshots after `basis` start from empty slots.
    void restart(std::uint32_t basis);
    /// Keeps a snapshot that was sent or taken until the basis passes it.
    void remember(Snapshot snapshot) { pending_.push_back(std::move(snapshot)); }
    /// The updates of a snapshot that is no longer needed, so that their memory can be reused.
    [[nodiscard]] std::vector<UnitUpdate> takeSpareUpdates() { return std::move(spare_); }
    /// Moves the basis up to a remembered snapshot. Bit n of `taken` says whether `basis - n` counts. Gives false,
    /// and changes nothing, if there is no such snapshot.
    bool advance(std::uint32_t basis, std::uint64_t taken = ~std::uint64_t{0});

    [[nodiscard]] std::uint32_t basis() const { return basis_; }
    /// Whether no snapshot has been entered since the restart.
    [[nodiscard]] bool fresh() const { return fresh_; }
    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const OwnState& own() const { return own_; }
    [[nodiscard]] const Baseline& operator[](Slot slot) const { return slot < slots_.size() ? slots_[slot] : vacant; }

private:
    static constexpr Baseline vacant{};

    void enter(const Snapshot& snapshot);

    std::uint32_t basis_ = 0;
    bool fresh_ = true;
    Tick tick_{};
    OwnState own_{};
    std::vector<Baseline> slots_;
    std::deque<Snapshot> pending_; ///< Remembered, and newer than the basis.
    std::vector<UnitUpdate> spare_;
};

} // namespace stockade
