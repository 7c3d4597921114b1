#pragma once

#include "client/app/launch.hpp"
#include "client/app/match/match_presenter.hpp"
#include "client/app/menu/map_catalogue.hpp"
#include "client/app/menu/mod_catalogue.hpp"
#include "client/app/menu/server_list.hpp"
#include "client/ui/widgets/dialog.hpp"

namespace stockade {

/// Moves the player between the menus, the loading screen and a match, and tells them of whatever fails on the way.
class ScreenFlow {
public:
    /// `resolutions` are those to offer in the settings. Throws if the match that `launch` asks for cannot start.
    ScreenFlow(const Launch& launch, Profile& profile, const Art& art, std::vector<Resolution> resolutions);
    ScreenFlow(const ScreenFlow&) = delete;
    ScreenFlow& operator=(const ScreenFlow&) = delete;

    /// Whether there is a scene to show. Otherwise a menu or the loading screen is showing.
    [[nodiscard]] bool inMatch() const { return match_ && match_->hasScene(); }
    /// Only while inMatch().
    [[nodiscard]] MatchPresenter& match();
    [[nodiscard]] bool quitting() const { return quitting_; }
    /// For the title bar and the trace.
    [[nodiscard]] std::string screenName();

    /// Runs the top menu page, or the loading screen, for one event.
    void showMenu(ui::Canvas& canvas, const ui::InputEvent& event, ui::Feedback& feedback);
    /// A request waits for carryOutRequest(), since acting on it may destroy the page that made it.
    void ask(ui::MenuRequest request) { request_ = std::move(request); }
    void carryOutRequest(Instant now);

    /// Updates the session, if there is one. Enters its match once that has loaded, and leaves it if it has failed.
    void updateSession(Instant now, const PlayerInput& input);
    /// Passes the session's new scene to the match's screen, if a match has been entered.
    void takeScene(float seconds, ui::Feedback& feedback);

    /// The pictures and sounds of the mods of the match that has been entered. Null if there are none.
    [[nodiscard]] std::shared_ptr<const MatchMedia> media() { return match_ ? session_->feed()->media() : nullptr; }

    /// Writes to standard error, and to the match's notifications or else to a dialog.
    void notify(const std::string& title, const std::string& text);
    /// Call it each frame. It saves the profile when that is due.
    void autosaveProfile(float seconds);
    /// Leaves the match and saves. Gives the exit status, which is 1 if something could not be saved.
    [[nodiscard]] int finish();

private:
    void readChallenges();
    [[nodiscard]] const ui::ServerDirectory& listServers(const ui::ServerSearch& search);
    [[nodiscard]] bool mayLeave(const ui::MenuRequest& request);
    void startSession(const ui::MenuRequest& request, Instant now);
    [[nodiscard]] ui::PlayRequest withChosenMods(ui::PlayRequest request) const;
    void remember(const ServerAddress& joined);
    void enterMatch();
    /// False if the match could not be saved.
    bool leave();
    void fail(const std::exception& error);
    void fail(const UnopenableMatch& error, Instant now);
    void fail(LinkFailure failure);
    void saveProfile();

    Launch launch_;
    Profile& profile_;
    const Art& art_;
    SavedMatches saves_{profile_, describeSaved};
    MapCatalogue catalogue_;
    ModCatalogue mods_;
    std::optional<ServerList> servers_; ///< Made when a menu first lists servers.
    ui::MenuContext context_;
    ui::PageStack menu_;
    std::vector<ui::Question> dialogs_; ///< Waiting to open over the menu or the match, whichever shows next.
    ui::Focus loadingFocus_;
    std::optional<ui::MenuRequest> request_;
    std::optional<Session> session_;
    std::optional<MatchPresenter> match_; ///< Refers to `session_`, so it never outlives that.
    float secondsSinceSave_ = 0;
    bool launching_ = false;        ///< The session was asked for on the command line, and its match has yet to show.
    bool leavingConfirmed_ = false; ///< The host has agreed to end the match for the other players.
    bool quitting_ = false;
    int exitStatus_ = 0;
};

} // namespace stockade
