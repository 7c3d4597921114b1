#include "client/app/match/session.hpp"

#include "client/app/window/desktop.hpp"
#include "client/profile/saves/replay_folder.hpp"
#include "shared/net/datagrams/udp_client.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds worryingSilence{1500};

} // namespace

Session::Session(const ui::PlayWish& wish, Entrant entrant, MatchShelf& shelf)
    : entrant_(std::move(entrant)), playing_(wish) {
    if (wish.setAside != ui::SetAside::Nothing) shelf.setHostedAside(wish.setAside == ui::SetAside::AllButKey);
    own_.emplace(wish, entrant_.profile, shelf, entrant_.name);
}

Session::Session(const ui::JoinWish& wish, Entrant entrant, Instant now)
    : entrant_(std::move(entrant)), joining_(wish) {
    connect(wish, now);
}

Session::Session(const ui::ReplayWish& wish, Entrant entrant) : entrant_(std::move(entrant)) {
    replay_.emplace(wish.file);
}

void Session::connect(const ui::JoinWish& wish, Instant now) {
    const Profile& profile = entrant_.profile;
    Dialer dialer = udpDialer({.server = wish.address,
                               .identity = Identity::loadOrCreate(profile.ownFolder() / "identity.key"),
                               .password = Password(wish.password),
                               .knownServers = joining_ ? profile.folder() / "known_servers" : ""});
    std::filesystem::path record = entrant_.record;
    if (record.empty() && profile.preferences.recordMatches) {
        const std::string subject = joining_ ? wish.address.host : hosting() ? "hosted" : "alone";
        record = ReplayShelf(profile).makeRoom(subject, std::time(nullptr));
    }
    link_.emplace(LinkSettings{std::move(dialer), {entrant_.name, wish.spectate}, record}, now);
}

void Session::update(Instant now, const PlayerInput& input) {
    if (replay_) return replay_->update(now);
    if (own_) own_->update();
    if (const std::optional<ServerAddress> address = own_ ? own_->server().address() : std::nullopt;
        address && !link_) {
        connect({*address, playing_->password, playing_->spectate}, now);
        const bool local = entrant_.profile.preferences.hostLocally;
        const std::string shared = fmt::format("{}:{}", local ? address->host : localAddress(), address->port);
        if (hosting()) invitation_ = {shared, address->port, address->fingerprint, local};
    }
    if (!link_) return;
    link_->update(now, input);
    if (const std::optional<Scene> scene = link_->scene(); scene && own_) {
        own_->observe(*scene, link_->welcome().mapName);
    }
}

std::optional<std::string> Session::close() {
    link_.reset();
    return own_ ? own_->close() : std::nullopt;
}

Feed* Session::feed() { return replay_ ? static_cast<Feed*>(&*replay_) : link(); }

ui::MatchView Session::makeView() {
    return {.profile = entrant_.profile,
            .send =
                [this](const ClientMessage& message) {
                    if (link_) link_->send(message);
                },
            .playAgain = own_ ? [this] { own_->server().startNextMatch(); } : std::function<void()>(),
            .invitation = invitation_,
            .live = !replay_,
            .alone = alone()};
}

std::string_view Session::heading() const {
    return joining_ ? "Joining" : hosting() ? "Opening the gates" : "Waking the village";
}

std::string_view Session::rejoiningText() const {
    return awaitingRestart() ? "Waiting for the server to start again…" : "The connection is lost. Getting back in…";
}

std::string Session::step() const {
    if (!link_) return "Laying out the map…";
    if (link_->state() == LinkState::Rejoining) return std::string(rejoiningText());
    if (!joining_ || link_->progress() >= 0.2F) return "Loading the map…";
    return fmt::format("{} {}…", link_->progress() > 0 ? "Greeting" : "Calling", toString(joining_->address));
}

float Session::progress() const { return link_ ? (own_ ? 0.3F + 0.7F * link_->progress() : link_->progress()) : 0.1F; }

std::string_view Session::warning() const {
    if (!link_) return "";
    if (link_->state() == LinkState::Rejoining) return rejoiningText();
    if (link_->silence() > worryingSilence) return "Waiting for the server…";
    if (own_ && own_->server().saveFailure()) return "The match is not being saved";
    return link_->paused() && !alone() ? "The host has paused the match" : "";
}

void Session::hold(bool held) {
    if (alone()) own_->server().setPaused(held);
    if (replay_ && replay_->paused() != (held || replayPaused_)) replay_->setPaused(held || replayPaused_);
}

float Session::pace() const {
    if (replay_) return replay_->paused() ? 0 : replay_->speed();
    return link_ && link_->paused() ? 0 : 1;
}

std::optional<ui::Playback> Session::playback() const {
    if (!replay_) return std::nullopt;
    return ui::Playback{replay_->position(), replay_->length(), replay_->speed(), replayPaused_};
}

void Session::setPlayback(const ui::Playback& wanted) {
    replayPaused_ = wanted.paused;
    replay_->setSpeed(wanted.speed);
    if (wanted.position != replay_->position()) replay_->seek(wanted.position);
}

} // namespace stockade
