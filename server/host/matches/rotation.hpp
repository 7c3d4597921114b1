#pragma once

#include "server/host/matches/hosted_match.hpp"

namespace stockade {

/// Which match is played when. Files are read anew for each, so a host can edit maps and rules between matches.
class Rotation {
public:
    /// Makes a match on every map, so that a fault is found now and not at night. Throws BadInput.
    Rotation(const Settings& settings, const Log& log);

    /// Resumes the store's running match if the settings allow. If not, it says why and sets that one aside.
    /// Call it once. Throws BadInput if the save cannot be read.
    [[nodiscard]] ReadyMatch first(Store& store);
    /// On the next map in turn, or with no rotation on the same. If the files have been spoilt since, that is logged
    /// and the last match's map and rules serve again.
    [[nodiscard]] ReadyMatch after(const MatchPlan& last);
    /// Out of turn. Throws BadInput.
    [[nodiscard]] ReadyMatch on(const std::string& map, std::optional<Mode> mode);

private:
    /// Why the save is not what the settings ask for, or empty.
    [[nodiscard]] std::string_view objectionTo(const Save& save) const;
    void noteDifferences(const MatchPlan& saved) const;
    void continueFrom(const std::string& map);
    [[nodiscard]] MatchChoice nextChoice();

    const Settings& settings_;
    const Log& log_;
    std::optional<ReadyMatch> opening_;
    std::size_t turn_ = 0; ///< The place in the rotation of the next map.
    std::uint64_t matches_ = 0;
};

} // namespace stockade
