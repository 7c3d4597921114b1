#include "client/app/match/session.hpp"

#include "client/profile/saves/replay_folder.hpp"
#include "client/ui/widgets/formatting.hpp"
#include "shared/net/datagrams/udp_client.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/sockets/interfaces.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds worryingSilence{1500};
constexpr std::chrono::seconds maxMediaWait{15};

ui::Invitation invitationTo(const ServerAddress& server, const ui::PlayRequest& request, const Preferences& chosen) {
    ui::Invitation invitation{.port = server.port, .fingerprint = server.fingerprint, .localOnly = chosen.hostLocally};
    if (!chosen.hostLocally) {
        for (const IpAddress ip : reachableAddresses()) {
            invitation.addresses.push_back(toString(ServerAddress{toString(ip), server.port}));
        }
        invitation.listed = chosen.hostPublicly;
        if (request.hub) invitation.hub.emplace();
        if (chosen.hostUpnp) invitation.router.emplace();
    }
    if (invitation.addresses.empty()) invitation.addresses.push_back(toString(server));
    return invitation;
}

/// For the name of a replay.
std::string subjectOf(const ServerAddress& server) { return server.invite ? toString(*server.invite) : server.host; }

} // namespace

Session::Session(const ui::PlayRequest& request, SessionOptions options, SavedMatches& saves)
    : options_(std::move(options)), playing_(request) {
    if (request.setAside != ui::SetAside::Nothing) saves.setHostedAside(request.setAside == ui::SetAside::AllButKey);
    local_.emplace(request, options_.profile, saves, options_.name);
}

Session::Session(const ui::JoinRequest& request, SessionOptions options, Instant now)
    : options_(std::move(options)), joining_(request) {
    connect(request, now);
}

Session::Session(const ui::ReplayRequest& request, SessionOptions options) : options_(std::move(options)) {
    replay_.emplace(request.file);
}

void Session::connect(const ui::JoinRequest& request, Instant now) {
    const Profile& profile = options_.profile;
    Dialer dialer = udpDialer({.server = request.address,
                               .identity = Identity::loadOrCreate(profile.ownFolder() / "identity.key"),
                               .password = Password(request.password),
                               .knownServers = joining_ ? profile.folder() / "known_servers" : ""});
    std::filesystem::path record = options_.record;
    if (record.empty() && profile.preferences.recordMatches) {
        const std::string subject = joining_ ? subjectOf(request.address) : hosting() ? "hosted" : "alone";
        record = ReplayFolder(profile).makeRoom(subject, std::time(nullptr));
    }
    link_.emplace(
        LinkSettings{std::move(dialer), {options_.name, request.spectate}, record, userDataFolder() / "media-cache"},
        now);
}

void Session::update(Instant now, const PlayerInput& input) {
    if (replay_) return replay_->update(now);
    if (local_) local_->update();
    if (const std::optional<ServerAddress> address = local_ ? local_->server().address() : std::nullopt;
        address && !link_) {
        connect({*address, playing_->password, playing_->spectate}, now);
        if (hosting()) invitation_ = invitationTo(*address, *playing_, options_.profile.preferences);
    }
    if (invitation_ && invitation_->hub) invitation_->hub = local_->server().hub();
    if (invitation_ && invitation_->router) invitation_->router = local_->server().router();
    if (!link_) return;
    link_->update(now, input);
    followDownload(now);
    if (const std::optional<Scene> scene = link_->scene(); scene && local_) {
        local_->observe(*scene, link_->welcome().mapName);
    }
}

void Session::followDownload(Instant now) {
    downloadText_.clear();
    const std::optional<MediaProgress> download = link_->mediaProgress();
    if (!download) return;
    if (!downloadBegan_) downloadBegan_ = now;
    downloadDrags_ = now - *downloadBegan_ > maxMediaWait;
    downloadText_ = fmt::format("Fetching the mods' art and sounds: {} of {}", ui::byteSize(download->fetched),
                                ui::byteSize(download->total));
}

bool Session::awaitsMedia() const {
    if (downloadText_.empty() || downloadDrags_) return false;
    const std::optional<Scene> scene = link_->scene();
    return !scene || scene->own == nullptr || scene->own->health >= scene->own->abilities.maxHealth;
}

std::optional<std::string> Session::close() {
    link_.reset();
    return local_ ? local_->close() : std::nullopt;
}

Feed* Session::feed() { return replay_ ? static_cast<Feed*>(&*replay_) : link(); }

ui::MatchView Session::makeView() {
    ui::MatchView view{.profile = options_.profile,
                       .send =
                           [this](const ClientMessage& message) {
                               if (link_) link_->send(message);
                           },
                       .playAgain = local_ ? [this] { local_->server().startNextMatch(); } : std::function<void()>(),
                       .invitation = invitation_,
                       .live = !replay_,
                       .alone = alone()};
    if (joining_) view.joinedBy = toString(joining_->address);
    if (hosting()) {
        view.hostRecords = &local_->server().records();
        view.command = [this](const std::vector<std::string>& words) { local_->server().ask(words); };
    }
    return view;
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
    if (!downloadText_.empty()) return downloadText_;
    if (!joining_ || link_->progress() >= 0.2F) return "Loading the map…";
    return fmt::format("{} {}…", link_->progress() > 0 ? "Greeting" : "Calling", toString(joining_->address));
}

float Session::progress() const {
    if (const std::optional<MediaProgress> download = link_ ? link_->mediaProgress() : std::nullopt)
        return static_cast<float>(download->fetched) / static_cast<float>(download->total);
    return link_ ? (local_ ? 0.3F + 0.7F * link_->progress() : link_->progress()) : 0.1F;
}

std::string_view Session::warning() const {
    if (!link_) return "";
    if (link_->state() == LinkState::Rejoining) return rejoiningText();
    if (link_->silence() > worryingSilence) return "Waiting for the server…";
    if (local_ && local_->server().saveFailure()) return "The match is not being saved";
    if (!downloadText_.empty() && !local_) return downloadText_;
    if (!link_->paused() || alone() || link_->lobby().open) return "";
    return hosting() && local_->server().records().paused ? "You have paused the match. The menu resumes it"
                                                          : "The host has paused the match";
}

void Session::setPausedByPage(bool paused) {
    if (alone()) local_->server().setPaused(paused);
    if (replay_ && replay_->paused() != (paused || replayPaused_)) replay_->setPaused(paused || replayPaused_);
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
