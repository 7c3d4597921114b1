// Reliable updates.
//
// Buildings, the roster and the standing change seldom, and every client needs all of them. They go as reliable
// messages, only when they change, and are encoded once for everybody. So all clients must be known to hold the same
// state: a newcomer gets fullState(), and from then on every result of collectChanges(), in order.
#pragma once

#include "server/replicate/reliable/roster_updates.hpp"

#include <unordered_map>

namespace stockade {

class Match;

class ReliableUpdates {
public:
    explicit ReliableUpdates(const Match& match);

    /// The messages that follow a Welcome: the rules, the map, and all that later changes build on.
    [[nodiscard]] Bytes fullState();
    /// The messages that are due, which are mostly none. Call it once after each step, paused or not.
    [[nodiscard]] Bytes collectChanges(bool paused);

    /// A player's tally when the roster was last read, which may be newer than the one that everybody was sent.
    [[nodiscard]] Tally tallyOf(PlayerId player) const { return tallies_.at(rowOf(player)); }

private:
    void appendStructureChanges(Bytes& stream, std::span<const StructureSighting> changed);
    void appendStanding(Bytes& stream);
    void noteTallies(std::span<const RosterEntry> roster);
    [[nodiscard]] bool due(int period) const { return ticks_ % period == 0; }

    const Match& match_;
    std::int64_t ticks_ = 0;    ///< Calls of collectChanges().
    bool clientJoined_ = false; ///< Since the roster's changes were last sent. It brings the next ones forward.
    Bytes rulesAndMap_;
    std::unordered_map<Serial, StructureSighting> unsentDamage_;
    std::vector<Tally> tallies_{maxPlayers}; ///< By seat.

    // What the clients have been sent.
    Standing standing_;
    Density density_;
    HordeBelief belief_;
    VillagerNames villagers_;
    std::unordered_map<Serial, std::uint8_t> structureHealth_;
    RosterUpdates roster_;
};

} // namespace stockade
