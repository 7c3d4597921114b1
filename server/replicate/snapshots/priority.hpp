// The priority accumulator.
//
// A snapshot is one datagram, and in a crowd not every change fits. Each unit has a weight, by how much it matters to
// the player, and its priority grows by that weight with every snapshot until it is sent. The highest priorities go.
// A unit that is left out keeps gaining, so none starves.
#pragma once

#include "server/replicate/snapshots/interest.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {

/// For each block, the slots that are in the running for the snapshot that is being made.
using Candidates = std::vector<LaneMask>;

struct Selection {
    std::size_t size = 0; ///< Of the candidates that stayed.
    bool whole = true;    ///< All did.
};

/// It also keeps an estimate of each slot's size in a snapshot, in units of about five bits.
class PriorityAccumulator {
public:
    /// Takes in slots that have just been given out.
    void addArrivals(std::span<const std::uint32_t> slots, const InterestSet& interest, const QuantisedWorld& world,
                     const InterestArea& area);

    /// Adds each slot's weight to its priority, and lists those that are due. In a crowd, units in the margin are due
    /// at most in every third snapshot. If the server is also `busy`, that becomes every fourth, and units on screen
    /// that are neither near nor dangerous are due in every second.
    void accumulate(const InterestSet& interest, bool busy, Candidates& candidates);
    /// Drops the candidates of lowest priority until the sizes of the rest add up to at most `room`.
    [[nodiscard]] Selection keepMostUrgent(Candidates& candidates, std::size_t room);

    /// Gives the lanes of a block that have been reviewed their new weights and sizes.
    void reweigh(std::size_t block, LaneMask lanes, const BlockNews& news, const PoseLanes& poses,
                 const InterestArea& area, LaneMask known);
    void markSent(const Candidates& sent);
    void prefetch() const { prefetchAll<PriorityBlock>(blocks_); }

private:
    struct PriorityBlock {
        Lanes<std::int16_t> priority{};
        Lanes<std::int16_t> weight{}; ///< 0 for a free slot.
        Lanes<std::int16_t> size{};
    };

    [[nodiscard]] std::size_t totalSize(const Candidates& candidates) const;
    /// The lowest priority above which all slots fit.
    [[nodiscard]] std::int16_t findCutOff(std::size_t room) const;
    /// Of all slots whose priority is above this.
    [[nodiscard]] std::size_t sizeAbove(std::int16_t priority) const;

    std::vector<PriorityBlock> blocks_;
    std::int16_t minPriority_ = 1; ///< For a slot to be due.
    std::int16_t cutOff_ = 1;      ///< The last that was needed.
};

} // namespace stockade
