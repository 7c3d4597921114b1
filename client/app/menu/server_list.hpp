#pragma once

#include "client/profile/progress/progress.hpp"
#include "client/ui/servers/server_directory.hpp"
#include "shared/net/queries/server_browser.hpp"

#include <unordered_map>

namespace stockade {

/// The player's favourite and recent servers, those on the local network and those in a hub's list, with the status of
/// each. The first three kinds are all asked. Of the hub's thousands, only the rows that rest on the screen are.
class ServerList {
public:
    explicit ServerList(const PlayerProgress& progress);

    /// Sends queries when they are due, and gives the list as it stands. It never waits.
    [[nodiscard]] const ui::ServerDirectory& update(const ui::ServerSearch& search, Instant now);

private:
    /// Each of these is true if the directory must be made anew.
    bool takeProgress();
    bool takeHub(const ui::ServerSearch& search);
    bool takeKnownServers();

    void noteVisible(const std::vector<std::size_t>& visible, Instant now);
    void watchWanted();
    void takeAnswers();
    void rebuild(Instant now);

    const PlayerProgress& progress_;
    ServerBrowser browser_;
    ui::ServerDirectory directory_;

    std::vector<std::string> favourites_; ///< As `progress_` last had them.
    std::vector<std::string> recent_;
    std::vector<ui::ServerListing> remembered_; ///< The two, parsed and merged.
    std::vector<ui::ServerListing> known_;      ///< Those and the nearby ones. The directory starts with them.

    std::optional<ServerAddress> hub_;
    std::size_t listedCount_ = 0; ///< How much of the hub's list is in the directory.
    int listReadings_ = 0;
    Instant rebuiltAt_;
    std::unordered_map<InviteCode, std::size_t> indexOfListed_;
    std::unordered_map<InviteCode, Duration> measured_; ///< Pings, kept after their rows have scrolled away.

    std::vector<ServerAddress> visible_;  ///< Those of the hub's list.
    std::optional<Instant> visibleSince_; ///< Nothing once they are being watched.
    std::vector<ServerAddress> watched_;
};

} // namespace stockade
