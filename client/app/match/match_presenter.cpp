#include "client/app/match/match_presenter.hpp"

#include "client/ui/menus/restart_page.hpp"

#include <cassert>
#include <utility>

namespace stockade {

MatchPresenter::MatchPresenter(Session& session, ui::MenuContext& context, const Art& art)
    : session_(session), context_(context), art_(art), screen_(context, session.makeView()) {
    assert(session.feed() != nullptr);
    if (session.resumed()) screen_.notify("Your saved match goes on.");
}

const Scene& MatchPresenter::scene() const {
    assert(hasScene());
    return *screen_.view().scene;
}

PlayerInput MatchPresenter::playerInput(const DeviceInput& devices) {
    if (devices.interrupted && session_.alone()) screen_.openMenu();
    const PlayerInput input = screen_.playerInput(devices.held, devices.endOfFrame.seconds);
    const ui::Page* page = screen_.pages.top();
    session_.setPausedByPage(page != nullptr && !page->sharesScreen());
    if (Link* link = session_.link()) {
        link->requestAiOverlay(screen_.aiOverlayRequest());
        if (scene().own == nullptr) link->lookAt(screen_.lookingAt());
    }
    if (screen_.playback) session_.setPlayback(*screen_.playback);
    return input;
}

void MatchPresenter::takeScene(float seconds, ui::Feedback& feedback) {
    Feed& feed = *session_.feed();
    FeedEvents events = feed.takeEvents();
    screen_.playback = session_.playback();
    screen_.graphs.record(seconds, session_.link() != nullptr ? session_.link()->gauges() : LinkGauges{});
    if (session_.invitation()) screen_.setInvitation(*session_.invitation());
    screen_.refresh(feed, events, seconds, feedback);
    if (!std::exchange(awaitingRestart_, session_.awaitingRestart()) && awaitingRestart_) {
        screen_.pages.open<ui::RestartPage>(context_, [this] { return awaitingRestart_; });
    }
    if (events.newMatch) renderer_.reset();
    departed_ = std::move(events.departed);
    if (renderer_ || !hasScene()) return;
    renderer_.emplace(art_);
    watcher_ = {};
    camera_.jumpTo(feed.focus());
}

std::span<const Cue> MatchPresenter::findCues() { return watcher_.watch(scene(), departed_); }

void MatchPresenter::moveCamera(Vec2 size, std::span<const Cue> cues, float seconds) {
    const Preferences& preferences = context_.profile.preferences;
    camera_.resize(size);
    camera_.setZoom(static_cast<float>(preferences.zoom) / 100);
    camera_.allowShake(preferences.shake);
    camera_.shakeFor(cues, scene().rules);
    camera_.follow(session_.feed()->focus(), scene().grid.bounds(), seconds);
}

void MatchPresenter::drawWorld(sf::RenderTarget& target, Vec2 size, std::span<const Cue> cues, float seconds) {
    moveCamera(size, cues, seconds);
    const ui::MatchView& view = screen_.view();
    std::vector<PingMark> pings;
    for (const ui::Beacon& beacon : view.notifications.beacons()) {
        if (beacon.pinger == PlayerId::None || beacon.age >= PingMark::lifetime) continue;
        pings.push_back({beacon.place, beacon.pinger, beacon.age});
    }
    std::optional<BuildGhost> ghost;
    if (const std::optional<ui::BuildSite>& site = screen_.buildSite(); site && site->kind) {
        ghost = {*site->kind, site->footprint.corner, !site->refusal};
    }
    const ui::OverlayChoice& on = screen_.overlay();
    // A solo match is paused behind its summary page, but its effects and its sky should go on moving.
    const float pace = view.live && view.scene->standing.phase == Phase::Over ? 1 : session_.pace();
    renderer_->draw(target, {.scene = *view.scene,
                             .view = camera_.view(),
                             .seconds = seconds * pace,
                             .cues = cues,
                             .ghost = ghost,
                             .pings = pings,
                             .overlay = {&session_.feed()->aiOverlay(), on.minds, on.paths, on.graph, on.flow}});
}

void MatchPresenter::drawInterface(ui::Canvas& canvas, const ui::InputEvent& endOfFrame, ui::Feedback& feedback) {
    screen_.draw(canvas, endOfFrame, camera_.view(), session_.warning(), feedback);
}

} // namespace stockade
