#pragma once

#include "client/profile/profile.hpp"
#include "client/profile/saves/saved_match_info.hpp"

#include <functional>

// The matches that a profile keeps.
//
// Each solo match has a server data folder to itself, so a new match can never replace an old one, and a damaged one
// stands in the way of none. Hosted matches share one folder, since guests know the host by its key. A folder is only
// ever moved or removed whole: players' identities in a database depend on the key beside it.
namespace stockade {

class SavedMatches {
public:
    /// Reads what a data folder holds from its database. Gives nothing if it cannot.
    using Describe = std::function<std::optional<SavedMatchInfo>(const std::filesystem::path& folder)>;

    /// Reads the profile's folders. `describe` is for those with no match.toml, such as version 1 left.
    SavedMatches(Profile& profile, const Describe& describe);

    [[nodiscard]] std::filesystem::path pathOf(const SavedMatchInfo& match) const;
    /// The solo matches that are not over, the last played first.
    [[nodiscard]] std::vector<SavedMatchInfo> unfinished() const;
    /// The last played of the unfinished matches that are not set aside.
    [[nodiscard]] std::optional<SavedMatchInfo> latest() const;
    /// The last played of those that were started as `planned` would be, from files that have not changed since. A map
    /// or a mode that `planned` leaves open matches any.
    [[nodiscard]] std::optional<SavedMatchInfo> latestLike(const SavedMatchInfo& planned) const;
    /// The hosted match, if it can be continued.
    [[nodiscard]] std::optional<SavedMatchInfo> hosted() const;
    /// The size of all solo matches, finished or not.
    [[nodiscard]] std::uintmax_t soloBytes() const;

    /// The entry for a match that has yet to start. A solo match is given the name of a folder that does not exist yet.
    [[nodiscard]] SavedMatchInfo plan(const MatchOptions& choice, const std::filesystem::path& rules,
                                      std::optional<std::uint64_t> seed, bool hosting) const;
    /// Writes a match's entry, replacing any earlier one for its folder.
    void record(SavedMatchInfo match);
    /// Deletes the match's folder. Throws std::system_error.
    void remove(const SavedMatchInfo& match);
    /// Deletes solo matches until they fit the size in the settings: finished ones first, and then the oldest. Spares
    /// `playing` and any that is set aside. Gives those deleted that were unfinished.
    std::vector<SavedMatchInfo> trim(const SavedMatchInfo& playing);
    /// Renames the hosted folder, so that hosting starts with a new database, and with a copy of the key if `keepKey`.
    /// Throws std::system_error.
    void setHostedAside(bool keepKey);

private:
    void adopt(const std::string& folder, const Describe& describe);
    void adoptUnfinished(const UnfinishedMatch& unfinished);

    Profile& profile_;
    std::vector<SavedMatchInfo> matches_; ///< The last played first.
};

/// When a file was last changed, as SavedMatchInfo records it. 0 if there is no such file.
[[nodiscard]] std::int64_t changeTime(const std::filesystem::path& file);

} // namespace stockade
