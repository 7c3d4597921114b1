#pragma once

#include "client/app/server_process.hpp"
#include "client/ui/menus/lobby.hpp"

namespace stockade {

/// The server of a match that this window plays alone, or hosts.
class OwnServer {
public:
    /// Starts it, without waiting. `host` names the player whose match it is.
    OwnServer(const ui::PlayWish& wish, const Profile& profile, const std::string& host);

    /// Nothing until it listens. If it has ended, throws with its last words: BadInput if it refused a flag or a
    /// file, and else std::runtime_error.
    [[nodiscard]] std::optional<ServerAddress> address();
    void setPaused(bool paused);
    void startNextMatch();

    /// Which of the profile's two solo folders holds the match.
    [[nodiscard]] int slot() const { return slot_; }

private:
    int slot_;
    std::filesystem::path log_;
    ServerProcess process_;
    bool paused_ = false;
};

} // namespace stockade
