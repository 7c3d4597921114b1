#pragma once

#include "client/app/local_server/local_server.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/view/scene.hpp"

#include <utility>

namespace stockade {

/// Thrown when the local server cannot open the files of a saved match.
struct UnopenableMatch : BadInput {
    using BadInput::BadInput;
};

/// A match on this computer. It resumes a saved match or starts a new one, and keeps its entry in SavedMatches up to
/// date.
class LocalMatch {
public:
    /// Starts its server, without waiting. `host` names the player whose match it is.
    LocalMatch(const ui::PlayRequest& request, const Profile& profile, SavedMatches& saves, const std::string& host);
    LocalMatch(const LocalMatch&) = delete;
    LocalMatch& operator=(const LocalMatch&) = delete;
    ~LocalMatch();

    [[nodiscard]] LocalServer& server() { return server_; }
    [[nodiscard]] const LocalServer& server() const { return server_; }
    /// Whether it goes on from a save.
    [[nodiscard]] bool resumed() const { return resumed_.has_value(); }

    /// Throws as LocalServer::update() does. For a save that cannot be opened it throws UnopenableMatch, and marks a
    /// solo match as set aside.
    void update();
    void observe(const Scene& scene, const std::string& mapName);
    /// Saves and stops. Gives the cause if the match could not be saved.
    [[nodiscard]] std::optional<std::string> close();
    /// Messages for the player about saving, since the last call.
    [[nodiscard]] std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

private:
    void makeRoom();
    void record();
    void revertToLastSave();

    SavedMatches& saves_;
    /// The saved match's entry before it was resumed. Nothing for a new match.
    std::optional<SavedMatchInfo> resumed_;
    SavedMatchInfo match_;
    LocalServer server_;
    std::vector<std::string> notices_;
    bool seen_ = false; ///< The player has received a scene of it.
    bool failing_ = false;
    bool closed_ = false;
};

/// Reads a data folder's database for what match.toml would say. Gives nothing if it cannot be read.
[[nodiscard]] std::optional<SavedMatchInfo> describeSaved(const std::filesystem::path& folder);

} // namespace stockade
