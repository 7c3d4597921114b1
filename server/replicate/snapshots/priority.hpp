// The priority accumulator.
//
// A snapshot is one datagram, and in a crowd not every change fits. Each unit has a weight, by how much it matters to
// the player, and its priority is that weight times the snapshots since it was last sent. The highest priorities go.
// A unit that is left out gains priority with every snapshot, so none starves.
#pragma once

#include "server/replicate/snapshots/interest.hpp"

namespace stockade {

/// How urgently one slot needs sending, and its estimated size in the snapshot.
struct UpdateCandidate {
    Slot slot = 0;
    std::uint16_t priority = 0;
    std::uint16_t size = 0; ///< 1 for a typical change to a unit that the client already has.
};

/// Lists, by rising slot, the changes that the client has not acknowledged. In a crowd, units in the margin are listed
/// at most in every third snapshot. If the server is also `busy`, that becomes every fourth, and units on screen that
/// are neither near nor dangerous are listed in every second.
void prioritise(const QuantisedWorld& world, const InterestSet& interest, const DeltaBasis& basis, bool busy,
                std::vector<UpdateCandidate>& candidates);

[[nodiscard]] std::size_t totalSize(std::span<const UpdateCandidate> candidates);

/// Drops the candidates of lowest priority until the sizes of the rest add up to at most `room`. Keeps their order.
void keepMostUrgent(std::vector<UpdateCandidate>& candidates, std::size_t room);

} // namespace stockade
