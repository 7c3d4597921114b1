#pragma once

#include "server/host/matches/match_plan.hpp"
#include "shared/protocol/lobby_messages.hpp"

#include <map>

namespace stockade {

/// The vote for the next map. Its maps are those that the operator has left open: the rotation's; the lands, if the one
/// map is `generated`; and the game's own survival maps, if none was named or a player hosts. One named map has no
/// vote.
class MapBallot {
public:
    /// `playing` is the match during which the vote is held.
    MapBallot(const Settings& settings, const MatchPlan& playing);

    /// Replaces the player's vote. With no row, or one that the ballot lacks, they have none.
    void cast(PlayerId player, std::optional<std::uint8_t> row);
    void clear() { votes_.clear(); }

    /// The map with the most votes, and of several the first to come after the one being played. None with no votes.
    [[nodiscard]] std::optional<std::string> leader() const;
    /// The map that more than half of so many people want, unless that is the one being played.
    [[nodiscard]] std::optional<std::string> carried(int people) const;
    [[nodiscard]] std::vector<BallotRow> rows() const;

private:
    [[nodiscard]] int votesFor(std::size_t row) const;

    std::vector<std::string> maps_; ///< As --map takes them.
    std::optional<std::size_t> current_;
    std::map<PlayerId, std::size_t> votes_;
};

} // namespace stockade
