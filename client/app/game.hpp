#pragma once

#include "client/app/launch.hpp"
#include "client/app/match/match_presenter.hpp"
#include "client/app/menu/backdrop.hpp"
#include "client/app/menu/map_catalogue.hpp"
#include "client/app/menu/server_list.hpp"
#include "client/app/window/display.hpp"
#include "client/app/window/frame_trace.hpp"
#include "client/app/window/screen_canvas.hpp"
#include "client/ui/widgets/dialog.hpp"

namespace stockade {

/// The window from opening to closing: the menus, or the loading screen, or a match; and the ways between them.
class Game {
public:
    Game(const Launch& launch, Profile& profile);

    /// Reads the devices, moves everything on, and draws.
    void frame(Instant now, float seconds);
    [[nodiscard]] bool over() const { return over_; }
    [[nodiscard]] bool focused() const { return devices_.focused(); }
    /// Leaves the match and saves. Gives the exit status, which is 1 if something could not be saved.
    [[nodiscard]] int finish();

private:
    [[nodiscard]] bool inMatch() const { return stage_ && stage_->showing(); }
    [[nodiscard]] std::string screenName();
    [[nodiscard]] DeviceInput readDevices(float seconds);
    [[nodiscard]] std::vector<ui::ServerListing> listServers();
    void applyPreferences();
    void handle(const ui::InputEvent& event);
    void showLobby(const ui::InputEvent& event);
    void grantWish(Instant now);
    void begin(const ui::MenuRequest& request, Instant now);
    [[nodiscard]] bool mayDepart(const ui::MenuRequest& request);
    void advance(Instant now, const DeviceInput& devices);
    void enterMatch();
    /// False if the match could not be saved.
    bool leave();
    void fail(const std::exception& error);
    void fail(const UnopenableMatch& error, Instant now);
    void fail(LinkFailure failure);
    void tell(const std::string& title, const std::string& text);
    bool saveProfile();
    void draw(const DeviceInput& devices);
    void trace(const DeviceInput& devices);

    Launch launch_;
    Profile& profile_;
    SavedMatches matches_{profile_, describeSaved};
    std::optional<FrameTrace> trace_;
    Art art_;
    Audio audio_;
    Display display_{art_.applicationIcon()};
    Devices devices_;
    ScreenCanvas canvas_{art_};
    Backdrop backdrop_{art_};
    MapCatalogue catalogue_;
    std::optional<ServerList> servers_; ///< None until a menu asks.
    ui::MenuContext context_;
    ui::PageStack menu_;
    std::vector<ui::Question> notices_; ///< For the menu or the match, whichever shows next.
    ui::Focus loadingFocus_;
    ui::Feedback feedback_;
    std::optional<ui::MenuRequest> request_; ///< Granted once the screen that made it has finished.
    std::optional<Session> session_;
    std::optional<MatchPresenter> stage_;
    DisplayChoice chosenDisplay_; ///< The profile's as it was at the start. --window holds until that changes.
    float sinceSaved_ = 0;
    bool byFlags_ = false;   ///< The session is the one that the command line asked for, and has not yet begun.
    bool departing_ = false; ///< The host has agreed to end the others' match.
    bool over_ = false;
    int status_ = 0;
};

} // namespace stockade
