#include "client/ui/play/match_screen.hpp"

#include "client/ui/lobby/ballot_page.hpp"
#include "client/ui/lobby/lobby_page.hpp"
#include "client/ui/match_pages/chat_page.hpp"
#include "client/ui/match_pages/invite_page.hpp"
#include "client/ui/match_pages/journal_page.hpp"
#include "client/ui/match_pages/map_pages.hpp"
#include "client/ui/match_pages/score_pages.hpp"
#include "client/ui/match_pages/upgrade_page.hpp"
#include "client/ui/match_pages/village_page.hpp"
#include "client/ui/menus/pause_page.hpp"
#include "client/ui/roles/role_page.hpp"
#include "client/ui/widgets/formatting.hpp"

#include <fmt/core.h>

#include <cassert>

namespace stockade::ui {

MatchScreen::MatchScreen(MenuContext& context, MatchView view)
    : context_(context), view_(std::move(view)), controls_(context.profile.preferences),
      hints_(context.profile.progress.lessons), journal_(context.profile.progress) {
    view_.point = [this](Vec2 place) {
        if (view_.scene->own != nullptr) return view_.send(MapPingRequest{place});
        spectator_.goTo(place);
    };
    if (!view_.invitation) return;
    if (view_.invitation->hub || view_.invitation->router) {
        pages.open<InvitePage>(*view_.invitation);
    } else {
        notify(
            fmt::format("Friends can join at {}. The menu has the invitation.", view_.invitation->addresses.front()));
    }
}

void MatchScreen::setInvitation(const Invitation& invitation) {
    assert(view_.invitation);
    const auto troubled = [](const Invitation& each) { return each.hub && !each.hub->problem.empty(); };
    if (troubled(invitation) && !troubled(*view_.invitation)) {
        notify("The invite does not work just now. The menu says why.");
    } else if (troubled(*view_.invitation) && invitation.hub && invitation.hub->registered) {
        notify("The invite works again.");
    }
    *view_.invitation = invitation;
}

Vec2 MatchScreen::pointerInWorld() const { return MapProjection{view_.world, canvas_}.toWorld(pointer_); }

void MatchScreen::openMenu() {
    if (pages.top() == nullptr) pages.open<PausePage>(context_, view_);
}

void MatchScreen::openSummary() { pages.open<SummaryPage>(view_, chronicle_, context_); }

bool MatchScreen::offersBallot() const {
    return mayVoteForMap(view_) && dynamic_cast<const SummaryPage*>(pages.top()) != nullptr;
}

void MatchScreen::toggleOverlay(Action action) {
    const bool flowNext = action == Action::ShowGraph && overlay_.graph;
    const bool fromServer = action != Action::ShowGraph || flowNext;
    if (action == Action::ShowGraph) overlay_.graph = !overlay_.graph && !overlay_.flow;
    if (fromServer && !view_.overlayAllowed) {
        notify(view_.live ? "This server does not show what its creatures think." : "A replay holds no thoughts.");
        return;
    }
    if (action == Action::ShowGraph) overlay_.flow = flowNext;
    if (action == Action::ShowMinds) overlay_.minds = !overlay_.minds;
    if (action == Action::ShowPaths) overlay_.paths = !overlay_.paths;
}

void MatchScreen::actAsPlayer(Action action, Feedback& feedback) {
    assert(view_.live && view_.scene->own != nullptr);
    const Scene& scene = *view_.scene;
    const ModeFeatures features = scene.standing.features;
    if (action == Action::Build && features.building) {
        builder_.toggle();
        feedback.sound = builder_.active() ? InterfaceSound::Confirm : InterfaceSound::Back;
    } else if (action == Action::NextBuilding && builder_.active()) {
        builder_.cycle(1, scene.rules);
        feedback.sound = InterfaceSound::Move;
    } else if (action == Action::Shoot) {
        builder_.stop();
    } else if (action == Action::Ready && features.nights && scene.standing.phase == Phase::Day &&
               view_.self() != nullptr) {
        view_.send(Order{ReadyOrder{!view_.self()->ready}});
        feedback.sound = InterfaceSound::Confirm;
    } else if (action == Action::Village && view_.hasVillagers()) {
        pages.open<VillagePage>(view_);
    } else if (action == Action::Bell && view_.hasVillagers()) {
        view_.send(Order{BellOrder{!scene.standing.bell}});
    } else if (action == Action::Upgrade && !scene.own->offers.empty()) {
        pages.open<UpgradePage>(view_);
    } else if (action == Action::Upgrade && view_.mayPickRole) {
        roleOffer_.withdraw();
        pages.open<RolePage>(view_);
    } else if (action == Action::Ability && scene.own->abilities.role) {
        view_.send(Order{AbilityOrder{}});
    } else if (action == Action::Ping) {
        view_.point(controls_.pointing() ? pointerInWorld() : scene.own->motion.position);
    }
}

void MatchScreen::act(Action action, Feedback& feedback) {
    const Page* before = pages.top();
    switch (action) {
    case Action::Map: pages.open<MapPage>(view_, paperMap_); break;
    case Action::Journal: pages.open<JournalPage>(view_); break;
    case Action::Graphs: showGraphs_ = !showGraphs_; break;
    case Action::ShowMinds:
    case Action::ShowGraph:
    case Action::ShowPaths: toggleOverlay(action); break;
    case Action::Scores:
        if (view_.scene->standing.phase == Phase::Over) return openSummary();
        pages.open<ScoreboardPage>(view_);
        break;
    case Action::Chat:
        if (view_.live) pages.open<ChatPage>(view_);
        return;
    default:
        if (!view_.live) return;
        if (view_.scene->own != nullptr) actAsPlayer(action, feedback);
        if (view_.scene->own == nullptr && action == Action::Strike) spectator_.followNext(*view_.scene);
    }
    if (pages.top() != before) feedback.sound = InterfaceSound::Page;
}

/// Handles the keys that building has besides its bindings. True if it used the key.
bool MatchScreen::pressInBuilder(const InputEvent& event, Feedback& feedback) {
    const Scene& scene = *view_.scene;
    const Key key = event.key;
    if (!view_.live || scene.own == nullptr || !scene.standing.features.building) return false;
    const std::optional<Action> bound = context_.profile.preferences.bindings.actionOf(key);
    const bool digit = key >= "1"_key && key <= "9"_key && !bound;
    if (!digit && !builder_.active()) return false;
    builder_.cycle(event.scroll, scene.rules);
    // A gamepad has no buttons to spare, so these are borrowed, unless the player needs them to move or to build.
    if (bound && *bound <= Action::NextBuilding && key != "Pad B"_key) return false;
    if (digit) {
        builder_.chooseGroup(static_cast<std::size_t>(key - "1"_key), scene.rules);
    } else if (key == context_.profile.preferences.bindings.nextBuildingButton() && key != Key::None) {
        builder_.cycle(1, scene.rules);
    } else if (key == "Pad LB"_key) {
        builder_.nextGroup(scene.rules);
    } else if (key == "Pad Left"_key || key == "Pad Right"_key) {
        builder_.cycle(key == "Pad Left"_key ? -1 : 1, scene.rules);
    } else if (key == "Escape"_key || key == "Pad B"_key) {
        builder_.stop();
    } else {
        return false;
    }
    feedback.sound = builder_.active() ? InterfaceSound::Move : InterfaceSound::Back;
    return true;
}

void MatchScreen::click(const Hotspot& hotspot, Feedback& feedback) {
    switch (hotspot.picks) {
    case Hotspot::Picks::Nothing: return act(hotspot.action, feedback);
    case Hotspot::Picks::Tool: builder_.choose(hotspot.index, view_.scene->rules); break;
    case Hotspot::Picks::Group: builder_.chooseGroup(hotspot.index, view_.scene->rules); break;
    case Hotspot::Picks::Improvement: cardClicked_ = true; break;
    }
    feedback.sound = InterfaceSound::Move;
}

void MatchScreen::press(const InputEvent& event, Feedback& feedback) {
    controls_.handle(event);
    if (event.repeated) return;
    if (const Hotspot* hotspot = event.key == "Left Click"_key ? hud_.hotspotAt(pointer_) : nullptr) {
        controls_.suppress(event.key);
        return click(*hotspot, feedback);
    }
    if (pressInBuilder(event, feedback)) return;
    if (Bindings::reserved(event.key)) {
        feedback.sound = InterfaceSound::Page;
        return openMenu();
    }
    if (const std::optional<Action> action = context_.profile.preferences.bindings.actionOf(event.key)) {
        act(*action, feedback);
    }
}

void MatchScreen::showReplayControls(Canvas& canvas, const InputEvent& event, Feedback& feedback) {
    if (!playback) return;
    Gui gui(canvas, event, replayFocus_, feedback);
    playback = showReplayBar(gui, *playback);
}

void MatchScreen::handle(Canvas& canvas, const InputEvent& event, Feedback& feedback) {
    assert(view_.scene);
    pointer_ = event.pointer;
    if (pages.top() != nullptr) {
        controls_.suppress(event.key);
        const bool onTag = event.key == "Left Click"_key && ballotTag_.contains(pointer_);
        const bool mapKey = !event.repeated && context_.profile.preferences.bindings.actionOf(event.key) == Action::Map;
        if (offersBallot() && (onTag || mapKey)) return pages.open<BallotPage>(view_);
        pages.show(canvas, event, feedback);
        return;
    }
    press(event, feedback);
    if (pages.top() == nullptr) showReplayControls(canvas, event, feedback);
}

void MatchScreen::build() {
    std::optional<Vec2> pointer = controls_.pointing() ? std::optional(pointerInWorld()) : std::nullopt;
    const bool clicked = std::exchange(cardClicked_, false);
    // A card stands for its structure, so the site stays put while the pointer is on one.
    const Hotspot* hotspot = pointer || clicked ? hud_.hotspotAt(pointer_) : nullptr;
    const bool onCard = hotspot != nullptr && hotspot->picks == Hotspot::Picks::Improvement && builder_.site();
    if (onCard) {
        builder_.chooseImprovement(hotspot->index);
        pointer = builder_.site()->footprint.centre();
    }
    const bool placing = (clicked && onCard) || controls_.holds(Action::Strike);
    for (const Order& order : builder_.update(*view_.scene, pointer, placing)) view_.send(order);
}

PlayerInput MatchScreen::playerInput(const HeldInput& held, float seconds) {
    assert(view_.scene);
    const Scene& scene = *view_.scene;
    view_.gamepad = held.gamepad;
    controls_.update(held, pages.top() == nullptr && view_.live, seconds);
    if (scene.own == nullptr) lookingAt_ = spectator_.update(scene, controls_.heading(), seconds);
    build();
    if (pages.top() != nullptr) return {};
    const PlayerInput input = controls_.input(scene, pointerInWorld(), builder_.active());
    if (!overlay_.any()) hints_.observe(view_, input, builder_.active(), seconds); // Its keys take their place.
    return input;
}

void MatchScreen::takeNotifications(const FeedEvents& events, Feedback& feedback) {
    for (const Announcement& announcement : events.announcements) {
        if (const std::optional<InterfaceSound> sound = view_.notifications.announce(announcement))
            feedback.sound = sound;
    }
    for (const ChatLine& line : events.chat) view_.notifications.addChat(line);
    for (const MapPing& ping : events.pings) view_.notifications.ping(ping.from, ping.place);
    if (!events.chat.empty()) feedback.sound = InterfaceSound::Chat;
    if (!events.pings.empty()) feedback.sound = InterfaceSound::Ping;
}

/// The lobby, the summary and the dawn's cards come up by themselves, when the player is not in another page.
void MatchScreen::openWhatIsDue(Feedback& feedback) {
    const Scene& scene = *view_.scene;
    const bool over = scene.standing.phase == Phase::Over;
    const bool offered = scene.own != nullptr && !scene.own->offers.empty();
    summaryShown_ = summaryShown_ && over;
    if (!offered) offersShown_.clear();
    if (pages.top() != nullptr) return;
    if (view_.lobby.open) {
        pages.open<LobbyPage>(context_, view_);
    } else if (over && !std::exchange(summaryShown_, true)) {
        const bool beaten = scene.standing.features.rivals
                                ? scene.own != nullptr && scene.standing.winner != scene.own->id
                                : scene.standing.outcome == Outcome::Lost;
        feedback.sound = beaten ? InterfaceSound::Lose : InterfaceSound::Win;
        openSummary();
    } else if (offered && scene.standing.phase == Phase::Day && scene.own->offers != offersShown_) {
        offersShown_ = scene.own->offers;
        pages.open<UpgradePage>(view_);
    }
}

void MatchScreen::refresh(Feed& feed, const FeedEvents& events, float seconds, Feedback& feedback) {
    view_.scene.reset();
    if (const std::optional<Scene> scene = feed.scene()) view_.scene.emplace(*scene);
    view_.clock += seconds;
    view_.notifications.advance(seconds, pages.top() != nullptr && !pages.top()->sharesScreen());
    if (events.newMatch) overviewRevision_.reset();
    if (events.newMatch) roleOffer_.reset();
    // The host paused the last match, and not this one.
    if (events.newMatch && view_.hostRecords != nullptr && view_.hostRecords->paused) view_.command({"resume"});
    // In a replay a new match means a seek, so the old messages no longer apply.
    if (events.newMatch && !view_.live) view_.notifications = {};
    takeNotifications(events, feedback);
    if (!view_.scene) return;

    const Welcome& welcome = feed.welcome();
    view_.serverName = welcome.serverName;
    view_.mapName = welcome.mapName;
    view_.overlayAllowed = welcome.overlayAllowed && view_.live;
    const Grid& grid = view_.scene->grid;
    if (std::exchange(overviewRevision_, grid.revision()) != grid.revision()) view_.overview = overviewOf(grid);
    if (view_.scene->standing.phase == Phase::Over && chronicle_ != feed.chronicle()) chronicle_ = feed.chronicle();
    if (!view_.live) return;
    view_.lobby = feed.lobby();
    roleOffer_.observe(view_, welcome.returning, seconds);
    if (const HostRecords* records = view_.hostRecords; records != nullptr && records->failures > hostFailures_) {
        hostFailures_ = records->failures;
        notify(asSentence(records->failure));
    }
    journal_.observe(view_, feedback);
    credit_.observe(*view_.scene, chronicle_);
    openWhatIsDue(feedback);
}

AiOverlayRequest MatchScreen::aiOverlayRequest() const {
    // Without a mouse, the creature nearest to the player is the one to study.
    const Vec2 middle = view_.scene->own != nullptr ? view_.scene->own->motion.position : view_.world.centre();
    return {overlay_.minds, overlay_.paths, overlay_.flow, view_.world,
            controls_.pointing() ? pointerInWorld() : middle};
}

std::string MatchScreen::hint() const {
    if (overlay_.any()) {
        if (builder_.active()) return {};
        return fmt::format("{}    {}    {}", view_.prompt(Action::ShowMinds, overlay_.minds ? "Hide minds" : "Minds"),
                           view_.prompt(Action::ShowPaths, overlay_.paths ? "Hide paths" : "Paths"),
                           view_.prompt(Action::ShowGraph, overlay_.graph  ? "Flow field"
                                                           : overlay_.flow ? "Hide flow"
                                                                           : "Graph"));
    }
    if (view_.scene->standing.phase == Phase::Over)
        return view_.prompt(Action::Scores, view_.live ? "Back to the summary" : "The summary");
    if (view_.scene->own != nullptr) return hints_.current();
    return fmt::format("{}    {} Look around",
                       view_.prompt(Action::Strike, followed() != nullptr ? "Next player" : "Follow a player"),
                       view_.steeringKeys());
}

const RosterEntry* MatchScreen::followed() const {
    return view_.live && view_.scene->own == nullptr ? spectator_.followed(*view_.scene) : nullptr;
}

void MatchScreen::draw(Canvas& canvas, const InputEvent& endOfFrame, Box world, std::string_view warning,
                       Feedback& feedback) {
    canvas_ = canvas.bounds();
    pointer_ = endOfFrame.pointer;
    view_.world = world;
    const Page* page = pages.top();
    if (page == nullptr || page->sharesScreen()) {
        const std::string shownHint = page == nullptr ? hint() : "";
        hud_.draw(canvas, view_, builder_,
                  {shownHint, warning, showGraphs_ ? &graphs : nullptr, followed(), page != nullptr, overlay_.any()});
    }
    if (page == nullptr) showReplayControls(canvas, endOfFrame, feedback);
    pages.show(canvas, endOfFrame, feedback);
    if (offersBallot()) ballotTag_ = drawBallotTag(canvas, view_);
}

} // namespace stockade::ui
