#pragma once

#include "server/host/matches/hosted_match.hpp"

namespace stockade {

[[nodiscard]] MatchSettings matchSettingsOf(const Settings& settings);

/// Which match is played when. Files are read anew for each, so a host can edit maps and rules between matches.
/// One thread at a time may ask for a match.
class Rotation {
public:
    /// Makes a match on every map, so that a fault is found now and not at night. Throws BadInput, unless the data
    /// folder may hold a save, which needs none of those files.
    Rotation(const Settings& settings, const Log& log);

    /// Resumes the store's running match unless a setting has changed to ask for another. Then it says why, and sets
    /// that one aside. Call it once. Throws BadInput if there is no match to play.
    [[nodiscard]] ReadyMatch first(Store& store);
    /// On the map that was `voted` for, or else the next in turn, or with no rotation the same. If the files have been
    /// spoilt since, that is logged and the last match's map and rules serve again.
    [[nodiscard]] ReadyMatch after(const MatchPlan& last, const std::optional<std::string>& voted = {});
    /// A match on a map that an admin has named. Throws BadInput.
    [[nodiscard]] ReadyMatch on(const std::string& map, std::optional<Mode> mode);
    /// A match from an old save that an admin has named.
    [[nodiscard]] ReadyMatch restored(const Save& save);

    /// The settings that chose the match. A save keeps them, so that a restart can tell whether they have changed.
    [[nodiscard]] const MatchSettings& matchSettings() const { return asked_; }

private:
    void tryEveryMap();
    [[nodiscard]] MatchChoice choiceInTurn(MatchChoice choice, std::size_t turn) const;
    /// Why the save is not what the settings ask for, or empty.
    [[nodiscard]] std::string_view objectionTo(const Save& save) const;
    [[nodiscard]] ReadyMatch resume(const Save& save);
    void noteDifferences(const Save& save) const;
    void continueFrom(const std::string& map);
    [[nodiscard]] MatchChoice nextChoice();

    const Settings& settings_;
    const Log& log_;
    MatchSettings asked_;
    std::optional<ReadyMatch> opening_;
    std::optional<BadInput> fault_; ///< Why there is no opening match.
    std::size_t turn_ = 0;          ///< The place in the rotation of the next map.
    std::uint64_t matches_ = 0;
};

} // namespace stockade
