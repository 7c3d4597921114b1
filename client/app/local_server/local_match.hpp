#pragma once

#include "client/app/local_server/local_server.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "shared/world/bad_input.hpp"
#include "shared/world/scene.hpp"

#include <utility>

namespace stockade {

/// The server has refused the files of a match that it had saved.
struct UnopenableMatch : BadInput {
    using BadInput::BadInput;
};

/// A match on this computer: continues a kept one or starts a new one, and keeps the shelf's record of it up to date.
class OwnMatch {
public:
    /// Starts its server, without waiting. `host` names the player whose match it is.
    OwnMatch(const ui::PlayWish& wish, const Profile& profile, MatchShelf& shelf, const std::string& host);
    OwnMatch(const OwnMatch&) = delete;
    OwnMatch& operator=(const OwnMatch&) = delete;
    ~OwnMatch();

    [[nodiscard]] OwnServer& server() { return server_; }
    [[nodiscard]] const OwnServer& server() const { return server_; }

    /// Throws as OwnServer::update() does, or UnopenableMatch. A solo match is then set aside.
    void update();
    void observe(const Scene& scene, const std::string& mapName);
    /// Saves and stops. Gives the cause if the match could not be saved.
    [[nodiscard]] std::optional<std::string> close();
    /// What the player should hear of saving, since the last call.
    [[nodiscard]] std::vector<std::string> takeNews() { return std::exchange(news_, {}); }

private:
    void makeRoom();
    void note();

    MatchShelf& shelf_;
    std::optional<KeptMatch> resumed_; ///< As the shelf had it.
    KeptMatch match_;
    OwnServer server_;
    std::vector<std::string> news_;
    bool seen_ = false; ///< The player has got into it.
    bool failing_ = false;
    bool closed_ = false;
};

/// For MatchShelf: what `stockade-server saved` says of a data folder.
[[nodiscard]] std::optional<KeptMatch> describeSaved(const std::filesystem::path& folder);

} // namespace stockade
