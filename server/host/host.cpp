#include "server/host/host.hpp"

#include "shared/os/version.hpp"

#include <array>
#include <utility>

namespace stockade {
namespace {

/// In the order of Stage.
constexpr std::array<std::string_view, 6> stageNames{"players", "think", "paths", "move", "combat", "rules"};

} // namespace

Host::Host(const HostEnvironment& env, Rotation rotation, Store store)
    : env_(env), rotation_(std::move(rotation)), guestList_(env, rotation_.first(store)),
      access_(env, guestList_, storage_, store), fleet_(fleetMemberFor(env, access_, storage_, store)),
      storage_(std::move(store), env.log), autosave_(env, guestList_, storage_, rotation_.matchSettings()),
      control_(env, guestList_),
      requests_(
          env, guestList_, [this](const AccessEntry& ban) { access_.add(Access::Banned, ban); },
          [this] { return control_.paused(); }),
      loader_(env) {
    env_.transport.setStatus(status());
}

void Host::runOnce() {
    const Instant began = phaseBegan_ = env_.now();
    for (const PeerEvent& event : env_.transport.receive(began)) receive(event);
    if (!clock_) clock_.emplace(began);
    if (guestList_.guests().empty()) {
        clock_.reset();
        guestList_.hosted().stepPaused();
    }

    const bool due = clock_ && began >= clock_->due();
    if (due) tick();
    env_.transport.flush(env_.now());
    if (due) endPhase("send");
    doHousekeeping();
    if (due) endTick(began, phaseBegan_ - snapshotsBegan_);
    loader_.collect();
    if (guestList_.hosted().match.finished() && !loader_.busy()) loadNextMatch();
    env_.transport.setStatus(status());
}

void Host::tick() {
    endPhase("receive");
    HostedMatch& hosted = guestList_.hosted();
    runLobby();
    if (control_.paused() || hosted.lobby.open() || hosted.match.finished()) {
        hosted.stepPaused();
    } else {
        TickInput input{.commands = hosted.seats.takeCommands()};
        input = hosted.clients.inputs.addDue(hosted.match.now(), std::move(input));
        input = hosted.pilots.play(hosted.match, std::move(input));
        hosted.match.step(input, [this](Stage stage) { endPhase(stageNames.at(rowOf(stage))); });
        hosted.seats.update();
    }
    hosted.postLobbyState(env_.now(), guestList_.players() + guestList_.spectators());
    snapshotsBegan_ = env_.now();
    snapshotsMade_ =
        hosted.clients.replicator.sendUpdates(snapshotsBegan_, governor_.ration(snapshotsBegan_ - clock_->due()));
    endPhase("replicate");
}

void Host::endTick(Instant began, Duration onSnapshots) {
    const Instant now = env_.now();
    env_.phaseTimed("total", now - began);
    governor_.noteTick(now - clock_->due(), onSnapshots, snapshotsMade_);
    if (clock_->advance(now)) ++lateTicks_;
}

void Host::runLobby() {
    HostedMatch& hosted = guestList_.hosted();
    if (hosted.lobby.open() && !loader_.busy()) {
        const std::optional<std::string> wanted = hosted.ballot.carried(hosted.lobby.people());
        if (wanted && votedMaps_.take(env_.now())) return loadVotedMap(*wanted);
        hosted.lobby.update(env_.now());
        // Allies are always ready, and a spectator has come to watch them.
        if (guestList_.players() == 0 && hosted.pilots.count() > 0 && !env_.settings.attached) hosted.lobby.close();
    }
    if (!hosted.voting()) hosted.ballot.clear();
}

void Host::loadVotedMap(const std::string& map) {
    const auto enter = [this](MatchLoader::Result result) {
        std::unique_ptr<HostedMatch> next = result.get();
        autosave_.finishMatch(); // It has not left its lobby, so there is nothing to keep.
        guestList_.moveTo(std::move(next));
        autosave_.save();
    };
    env_.log.info("map voted", {{"map", map}});
    const HostedMatch& hosted = guestList_.hosted();
    loader_.start(hosted, [this, last = hosted.plan, map] { return rotation_.after(last, map); }, enter);
}

void Host::collectWrites() {
    storage_.collect();
    if (fleet_) fleet_->update();
}

void Host::doHousekeeping() {
    collectWrites();
    autosave_.update();
    access_.update();
    control_.update();
    for (const std::string& line : mods_.update(guestList_.hosted())) guestList_.tellAll(ChatLine{.text = line});
}

void Host::receive(const PeerEvent& event) {
    if (const auto* message = std::get_if<PeerMessage>(&event)) return requests_.receive(*message);
    if (const auto* arrival = std::get_if<PeerJoined>(&event)) return access_.admit(*arrival);
    if (const auto* moved = std::get_if<PeerMoved>(&event)) return access_.follow(*moved);
    if (const auto* left = std::get_if<PeerLeft>(&event)) return guestList_.lose(left->peer, left->reason);
    const auto& refusal = std::get<PeerRefused>(event);
    env_.refused(refusal.reason);
    if (loggedRefusals_.take(env_.now())) {
        env_.log.info("refused", {{"address", toString(refusal.address)}, {"reason", nameOf(refusal.reason)}});
    }
}

void Host::endPhase(std::string_view phase) {
    const Instant now = env_.now();
    env_.phaseTimed(phase, now - std::exchange(phaseBegan_, now));
}

void Host::loadNextMatch() {
    const auto enter = [this](MatchLoader::Result result) {
        std::unique_ptr<HostedMatch> next = result.get();
        const HostedMatch& last = guestList_.hosted();
        env_.log.info("match ended", {{"map", last.plan.setup.level->name},
                                      {"outcome", nameOf(last.match.standing().outcome)},
                                      {"night", last.match.standing().night},
                                      {"tick", countOf(last.match.now())}});
        autosave_.finishMatch();
        env_.matchEnded();
        guestList_.moveTo(std::move(next));
    };
    const HostedMatch& ended = guestList_.hosted();
    const std::optional<std::string> voted = ended.mapVotedNext();
    if (voted) env_.log.info("map voted", {{"map", *voted}});
    loader_.start(ended, [this, last = ended.plan, voted] { return rotation_.after(last, voted); }, enter);
}

void Host::obey(const Command& command) {
    obeyAdmin({env_, guestList_, access_, storage_, autosave_, rotation_, loader_, control_, fleet_.get()}, command);
}

std::optional<Instant> Host::nextTick() const { return clock_ ? std::optional(clock_->due()) : std::nullopt; }

Storage::Failure Host::saveAll() {
    access_.flushHistory();
    return autosave_.close();
}

Storage::Failure Host::close() {
    guestList_.closeAll();
    env_.transport.flush(env_.now());
    return saveAll();
}

ServerStatus Host::status() const {
    const HostedMatch& hosted = guestList_.hosted();
    const int players = guestList_.players();
    return {.name = env_.settings.name,
            .version = version(),
            .map = hosted.plan.setup.level->name,
            .mode = std::string(nameOf(hosted.plan.setup.mode)),
            .players = players,
            .maxPlayers = guestList_.playerLimit(),
            .tick = countOf(hosted.match.now()),
            .lateTicks = lateTicks_,
            .night = hosted.match.standing().night,
            .wood = hosted.match.standing().wood,
            .creatures = hosted.match.creatures(),
            .full = players >= guestList_.playerLimit(),
            .paused = control_.paused()};
}

} // namespace stockade
