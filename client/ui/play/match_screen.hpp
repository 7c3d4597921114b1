#pragma once

#include "client/link/feed.hpp"
#include "client/profile/campaign/match_credit.hpp"
#include "client/ui/hud/hints.hpp"
#include "client/ui/hud/hud.hpp"
#include "client/ui/hud/replay_bar.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/play/controls.hpp"
#include "client/ui/play/journal_notifier.hpp"
#include "client/ui/play/spectator_camera.hpp"
#include "client/ui/roles/role_offer.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Which parts of the AI overlay the player has turned on.
struct OverlayChoice {
    bool minds = false;
    bool paths = false;
    bool graph = false;
    bool flow = false;

    [[nodiscard]] bool any() const { return minds || paths || graph || flow; }
};

/// The interface of a match: its controls, the HUD and the pages that open over it. Each frame calls handle() for each
/// event, then playerInput(), then the feed's own update, then refresh() and draw().
class MatchScreen {
public:
    /// The caller fills in the view's callbacks and what it says of the server.
    MatchScreen(MenuContext& context, MatchView view);
    MatchScreen(const MatchScreen&) = delete;
    MatchScreen& operator=(const MatchScreen&) = delete;

    /// Set by the caller for a replay; the player's changes to it are for the caller to carry out.
    std::optional<Playback> playback;
    NetGraphs graphs;
    PageStack pages;

    /// All but refresh() need the view to have a scene.
    void handle(Canvas& canvas, const InputEvent& event, Feedback& feedback);
    [[nodiscard]] PlayerInput playerInput(const HeldInput& held, float seconds);
    void refresh(Feed& feed, const FeedEvents& events, float seconds, Feedback& feedback);
    /// `world` is the part that the camera shows, and `warning` any trouble with the connection.
    void draw(Canvas& canvas, const InputEvent& endOfFrame, Box world, std::string_view warning, Feedback& feedback);

    [[nodiscard]] const MatchView& view() const { return view_; }
    [[nodiscard]] const std::optional<BuildSite>& buildSite() const { return builder_.site(); }
    [[nodiscard]] const RoutePreview& routes() const { return hud_.preview().routes(); }
    [[nodiscard]] const OverlayChoice& overlay() const { return overlay_; }
    [[nodiscard]] AiOverlayRequest aiOverlayRequest() const;
    /// Where a spectator wants to look.
    [[nodiscard]] Vec2 lookingAt() const { return lookingAt_; }
    [[nodiscard]] bool aimsWithPointer() const { return pages.top() == nullptr && controls_.pointing(); }

    void notify(std::string text) { view_.notifications.notify(std::move(text)); }
    /// For a host, whose hub and router report as the match goes on.
    void setInvitation(const Invitation& invitation);
    /// Unless a page is open already.
    void openMenu();

private:
    void press(const InputEvent& event, Feedback& feedback);
    void click(const Hotspot& hotspot, Feedback& feedback);
    bool pressInBuilder(const InputEvent& event, Feedback& feedback);
    void build();
    void act(Action action, Feedback& feedback);
    void actAsPlayer(Action action, Feedback& feedback);
    void toggleOverlay(Action action);
    void showReplayControls(Canvas& canvas, const InputEvent& event, Feedback& feedback);
    void takeNotifications(const FeedEvents& events, Feedback& feedback);
    void openWhatIsDue(Feedback& feedback);
    void openSummary();
    /// Whether the summary is on top, and there is a vote to lead to from it.
    [[nodiscard]] bool offersBallot() const;
    [[nodiscard]] Vec2 pointerInWorld() const;
    [[nodiscard]] std::string hint() const;
    /// Null unless this is a spectator who follows a player.
    [[nodiscard]] const RosterEntry* followed() const;

    MenuContext& context_;
    MatchView view_;
    Controls controls_;
    Builder builder_;
    Hud hud_;
    PaperMap paperMap_;
    Hints hints_;
    JournalNotifier journal_;
    MatchCredit credit_{context_.profile.progress, context_.campaign};
    Chronicle chronicle_; ///< A copy of the feed's, while the match is over.
    SpectatorCamera spectator_;
    RoleOffer roleOffer_;
    Focus replayFocus_;
    OverlayChoice overlay_;
    Box canvas_{{}, Canvas::minSize};
    Vec2 pointer_; ///< On the canvas.
    Vec2 lookingAt_;
    std::optional<std::uint64_t> overviewRevision_; ///< The grid's revision when the overview was made.
    std::vector<UpgradeId> offersShown_;
    Box ballotTag_;
    int hostFailures_ = 0;     ///< Those that the player has been told of.
    bool cardClicked_ = false; ///< An improvement's card, in this frame.
    bool summaryShown_ = false;
    bool showGraphs_ = false;
};

} // namespace stockade::ui
