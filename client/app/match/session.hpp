#pragma once

#include "client/app/local_server/local_match.hpp"
#include "client/link/link.hpp"
#include "client/link/replay.hpp"
#include "client/ui/hud/match_view.hpp"
#include "client/ui/hud/replay_bar.hpp"

namespace stockade {

/// Who is playing. `record` is the replay file to write, or empty for one in the profile's replay folder.
struct SessionOptions {
    Profile& profile;
    std::string name;
    std::filesystem::path record;
};

/// The source of one match, from asking for it to leaving it: a local server, a remote server, or a replay file. The
/// constructors and update() throw std::runtime_error, in words for the player, if a file or the local server fails.
class Session {
public:
    Session(const ui::PlayRequest& request, SessionOptions options, SavedMatches& saves);
    Session(const ui::JoinRequest& request, SessionOptions options, Instant now);
    Session(const ui::ReplayRequest& request, SessionOptions options);

    void update(Instant now, const PlayerInput& input);
    /// Leaves the match. Gives the cause if the local server could not save it.
    [[nodiscard]] std::optional<std::string> close();
    /// Messages for the player about saving, since the last call.
    [[nodiscard]] std::vector<std::string> takeNotices() {
        return local_ ? local_->takeNotices() : std::vector<std::string>();
    }

    /// Null while the server is starting.
    [[nodiscard]] Feed* feed();
    /// Null while the server is starting, and in a replay.
    [[nodiscard]] Link* link() { return link_ ? &*link_ : nullptr; }
    /// A view for the match's screen, whose callbacks act on this session.
    [[nodiscard]] ui::MatchView makeView();
    /// The request, if it was to join a remote server.
    [[nodiscard]] const std::optional<ui::JoinRequest>& joining() const { return joining_; }
    /// The request, if it was to start a local server.
    [[nodiscard]] const std::optional<ui::PlayRequest>& playing() const { return playing_; }
    /// Nothing unless this window hosts, and its server listens.
    [[nodiscard]] const std::optional<ui::Invitation>& invitation() const { return invitation_; }
    [[nodiscard]] bool hosting() const { return playing_ && playing_->hosting; }
    [[nodiscard]] bool alone() const { return playing_ && !playing_->hosting; }
    [[nodiscard]] bool resumed() const { return local_ && local_->resumed(); }
    [[nodiscard]] bool awaitingRestart() const { return link_ && link_->awaitingRestart(); }

    /// Whether the loading screen should stay up for the media of mods. It does so for a few seconds at most, and not
    /// for a player who is hurt, since the match is running.
    [[nodiscard]] bool awaitsMedia() const;

    /// The title, the current step and the share done, for the loading screen.
    [[nodiscard]] std::string_view heading() const;
    [[nodiscard]] std::string step() const;
    [[nodiscard]] float progress() const;
    /// A line about trouble with the connection or with saving, or empty.
    [[nodiscard]] std::string_view warning() const;

    /// Pauses a solo match or a replay while a page covers it. A match with other players runs on.
    void setPausedByPage(bool paused);
    /// How fast the match's time passes: 0 while it is paused.
    [[nodiscard]] float pace() const;
    /// Nothing unless it is a replay.
    [[nodiscard]] std::optional<ui::Playback> playback() const;
    void setPlayback(const ui::Playback& wanted);

private:
    void connect(const ui::JoinRequest& request, Instant now);
    void followDownload(Instant now);
    [[nodiscard]] std::string_view rejoiningText() const;

    SessionOptions options_;
    std::optional<ui::PlayRequest> playing_;
    std::optional<ui::JoinRequest> joining_;
    std::optional<ui::Invitation> invitation_;
    std::optional<LocalMatch> local_;
    std::optional<Link> link_; ///< Declared after the server, so that it disconnects before that stops.
    std::optional<Replay> replay_;
    std::optional<Instant> downloadBegan_;
    bool downloadDrags_ = false;
    std::string downloadText_;  ///< Empty unless the media of mods are being fetched.
    bool replayPaused_ = false; ///< Paused by the player, and not merely by an open page.
};

} // namespace stockade
