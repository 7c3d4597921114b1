#pragma once

#include "shared/protocol/messages.hpp"

#include <unordered_map>

namespace stockade {

class Match;

/// The reliable news that is the same for every client: encoded once, and only when it has changed.
class Bulletin {
public:
    /// In one issue, so that a client's traffic does not grow with the players.
    static constexpr std::size_t mostRosterChanges = 8;
    static constexpr std::size_t mostPlaces = 32;

    explicit Bulletin(const Match& match);

    /// What follows a Welcome: all that later issues take as known.
    void appendBackIssues(Bytes& stream);
    /// Call it once after each step, and as often while paused. It is mostly empty.
    [[nodiscard]] Bytes nextIssue(bool stepped);

    /// As of the last look at the roster, which may be ahead of what was issued.
    [[nodiscard]] Tally tallyOf(PlayerId player) const { return tallies_.at(rowOf(player)); }

private:
    void reportStructures(Bytes& issue, std::span<const StructureSighting> news);
    void noteTallies(std::span<const RosterEntry> seated);
    void reportRoster(Bytes& issue);
    void reportPlaces(Bytes& issue, std::span<const RosterEntry> bySeat);
    [[nodiscard]] bool due(int period) const { return issues_ % period == 0; }

    const Match& match_;
    std::int64_t issues_ = 0;
    bool newcomer_ = false;
    Bytes rulesAndMap_;

    // What the clients have been told.
    Standing standing_;
    Density density_;
    VillagerNames villagers_;
    std::unordered_map<Serial, std::uint8_t> structureHealth_;
    std::vector<RosterEntry> roster_; ///< By seat; an empty seat has no id.

    std::unordered_map<Serial, StructureSighting> damaged_; ///< Not yet told.
    std::vector<Tally> tallies_{maxPlayers};                ///< By seat.
    std::vector<std::int64_t> rosterIssued_;                ///< By seat.
    std::size_t lastPlaced_ = 0;                            ///< A seat. They take turns.
};

void appendMessage(Bytes& stream, const ServerMessage& message);

} // namespace stockade
