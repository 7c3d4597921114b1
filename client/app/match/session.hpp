#pragma once

#include "client/app/local_server/local_match.hpp"
#include "client/link/link.hpp"
#include "client/link/replay.hpp"
#include "client/ui/hud/match_view.hpp"
#include "client/ui/hud/replay_bar.hpp"

namespace stockade {

/// Who plays, and where the match is to be recorded if not on the profile's shelf.
struct SessionOptions {
    Profile& profile;
    std::string name;
    std::filesystem::path record;
};

/// Where a match comes from, between asking for it and leaving it: a server of this window's own, another's, or a
/// replay. The constructors and update() throw what the player must be told of a file or of the window's own server.
class Session {
public:
    Session(const ui::PlayRequest& request, SessionOptions options, SavedMatches& saves);
    Session(const ui::JoinRequest& request, SessionOptions options, Instant now);
    Session(const ui::ReplayRequest& request, SessionOptions options);

    void update(Instant now, const PlayerInput& input);
    /// Leaves. Gives the cause if the window's own server could not save the match.
    [[nodiscard]] std::optional<std::string> close();
    /// What the player should hear of saving, since the last call.
    [[nodiscard]] std::vector<std::string> takeNotices() {
        return local_ ? local_->takeNotices() : std::vector<std::string>();
    }

    /// Null while the server is starting.
    [[nodiscard]] Feed* feed();
    /// Null in a replay, too.
    [[nodiscard]] Link* link() { return link_ ? &*link_ : nullptr; }
    /// With its callbacks, and what is known of the server once there is a feed.
    [[nodiscard]] ui::MatchView makeView();
    /// What was asked for, if it is another's server.
    [[nodiscard]] const std::optional<ui::JoinRequest>& joining() const { return joining_; }
    /// Likewise, if it is the window's own.
    [[nodiscard]] const std::optional<ui::PlayRequest>& playing() const { return playing_; }
    [[nodiscard]] bool hosting() const { return playing_ && playing_->hosting; }
    [[nodiscard]] bool alone() const { return playing_ && !playing_->hosting; }
    [[nodiscard]] bool awaitingRestart() const { return link_ && link_->awaitingRestart(); }

    /// For the loading screen.
    [[nodiscard]] std::string_view heading() const;
    [[nodiscard]] std::string step() const;
    [[nodiscard]] float progress() const;
    /// Of trouble with the connection or with saving, or empty.
    [[nodiscard]] std::string_view warning() const;

    /// Stops the clock of a solo match or a replay. Others run on.
    void hold(bool held);
    /// How fast the match's time passes: 0 while it is paused.
    [[nodiscard]] float pace() const;
    /// Nothing unless it is a replay.
    [[nodiscard]] std::optional<ui::Playback> playback() const;
    void setPlayback(const ui::Playback& wanted);

private:
    void connect(const ui::JoinRequest& request, Instant now);
    [[nodiscard]] std::string_view rejoiningText() const;

    SessionOptions options_;
    std::optional<ui::PlayRequest> playing_;
    std::optional<ui::JoinRequest> joining_;
    std::optional<ui::Invitation> invitation_;
    std::optional<LocalMatch> local_;
    std::optional<Link> link_; ///< After the server, so that it says goodbye before that stops.
    std::optional<Replay> replay_;
    bool replayPaused_ = false; ///< By the player, as opposed to held behind a page.
};

} // namespace stockade
