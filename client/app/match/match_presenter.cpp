#include "client/app/match/match_presenter.hpp"

#include "client/ui/menus/restart_page.hpp"

namespace stockade {

MatchPresenter::MatchPresenter(Session& session, ui::MenuContext& context, const Art& art, Audio& audio)
    : session_(session), context_(context), preferences_(context.profile.preferences), art_(art), audio_(audio),
      screen_(context, session.makeView()) {}

PlayerInput MatchPresenter::playerInput(const DeviceInput& devices) {
    if (devices.leftWindow && session_.alone()) screen_.openMenu();
    const PlayerInput input = screen_.playerInput(devices.held, devices.endOfFrame.seconds);
    const ui::Page* page = screen_.pages.top();
    session_.hold(page != nullptr && !page->sharesScreen());
    if (Link* link = session_.link()) {
        link->requestAiOverlay(screen_.aiOverlayRequest());
        if (screen_.view().scene->own == nullptr) link->lookAt(screen_.lookingAt());
    }
    if (screen_.playback) session_.setPlayback(*screen_.playback);
    return input;
}

void MatchPresenter::refresh(Vec2 window, float seconds, ui::Feedback& feedback) {
    Feed& feed = *session_.feed();
    const FeedEvents events = feed.takeEvents();
    screen_.playback = session_.playback();
    screen_.graphs.record(seconds, session_.link() != nullptr ? session_.link()->gauges() : LinkGauges{});
    screen_.refresh(feed, events, seconds, feedback);
    if (!std::exchange(awaitingRestart_, session_.awaitingRestart()) && awaitingRestart_) {
        screen_.pages.open<ui::RestartPage>(context_, [this] { return awaitingRestart_; });
    }
    if (events.newMatch) renderer_.reset();
    if (!showing()) return;

    const Scene& scene = *screen_.view().scene;
    if (!renderer_) {
        renderer_.emplace(art_);
        watcher_ = {};
        camera_.jumpTo(feed.focus());
    }
    cues_ = watcher_.watch(scene, events.departed);
    camera_.resize(window);
    camera_.setZoom(static_cast<float>(preferences_.zoom) / 100);
    camera_.allowShake(preferences_.shake);
    camera_.shakeFor(cues_, scene.rules);
    camera_.follow(feed.focus(), scene.grid.bounds(), seconds);
    audio_.playMatch(scene, cues_, camera_.view().centre(), seconds);
}

void MatchPresenter::drawWorld(sf::RenderTarget& target, float seconds) {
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
    // A solo match is paused behind its summary, but the dust should settle and the sun rise.
    const float pace = view.live && view.scene->standing.phase == Phase::Over ? 1 : session_.pace();
    renderer_->draw(target, {.scene = *view.scene,
                             .view = camera_.view(),
                             .seconds = seconds * pace,
                             .cues = cues_,
                             .ghost = ghost,
                             .pings = pings,
                             .overlay = {&session_.feed()->aiOverlay(), on.minds, on.paths, on.graph, on.flow}});
}

void MatchPresenter::drawInterface(ui::Canvas& canvas, const DeviceInput& devices, ui::Feedback& feedback) {
    screen_.draw(canvas, devices.endOfFrame, camera_.view(), session_.warning(), feedback);
}

} // namespace stockade
