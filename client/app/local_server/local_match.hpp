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
class LocalMatch {
public:
    /// Starts its server, without waiting. `host` names the player whose match it is.
    LocalMatch(const ui::PlayRequest& request, const Profile& profile, SavedMatches& saves, const std::string& host);
    LocalMatch(const LocalMatch&) = delete;
    LocalMatch& operator=(const LocalMatch&) = delete;
    ~LocalMatch();

    [[nodiscard]] LocalServer& server() { return server_; }
    [[nodiscard]] const LocalServer& server() const { return server_; }

    /// Throws as LocalServer::update() does, or UnopenableMatch. A solo match is then set aside.
    void update();
    void observe(const Scene& scene, const std::string& mapName);
    /// Saves and stops. Gives the cause if the match could not be saved.
    [[nodiscard]] std::optional<std::string> close();
    /// What the player should hear of saving, since the last call.
    [[nodiscard]] std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

private:
    void makeRoom();
    void record();

    SavedMatches& saves_;
    std::optional<SavedMatchInfo> resumed_; ///< As the shelf had it.
    SavedMatchInfo match_;
    LocalServer server_;
    std::vector<std::string> notices_;
    bool seen_ = false; ///< The player has got into it.
    bool failing_ = false;
    bool closed_ = false;
};

/// For SavedMatches: what `stockade-server saved` says of a data folder.
[[nodiscard]] std::optional<SavedMatchInfo> describeSaved(const std::filesystem::path& folder);

} // namespace stockade
