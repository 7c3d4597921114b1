#pragma once

#include "shared/protocol/messages.hpp"

#include <span>
#include <vector>

namespace stockade {

/// The roster as the clients hold it, and the messages that keep it up to date. Joins and leaves are sent at once.
/// Other changes take turns, so that a client's traffic does not grow with the number of players.
class RosterUpdates {
public:
    /// Appends a RosterChanges and a RosterPlaces, if each has anything to say. `now` is in ticks.
    void appendChanges(Bytes& stream, std::vector<RosterEntry> roster, std::int64_t now);
    /// The whole roster as it has been sent so far, for a newcomer.
    [[nodiscard]] RosterChanges fullState() const;

private:
    [[nodiscard]] RosterChanges takeChanges(std::span<const RosterEntry> bySeat, std::int64_t now);
    [[nodiscard]] RosterPlaces takePlaces(std::span<const RosterEntry> bySeat);

    std::vector<RosterEntry> sent_;    ///< By seat. An empty seat has no id.
    std::vector<std::int64_t> sentAt_; ///< By seat: the tick at which its entry was last sent.
    std::size_t lastPlacedSeat_ = 0;   ///< The round robin of positions goes on from here.
};

} // namespace stockade
