#include "server/host/sessions/lobby.hpp"

#include "shared/net/player_text.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t mostLeavers = 256;

std::optional<Hello> helloIn(ByteView bytes) {
    for (const ClientMessage& message : decodeFromClient(bytes).value_or(std::vector<ClientMessage>{})) {
        if (const auto* hello = std::get_if<Hello>(&message)) return *hello;
    }
    return std::nullopt;
}

} // namespace

Lobby::Lobby(const HostEnvironment& env, ReadyMatch first) : env_(env) { moveTo(std::move(first)); }

void Lobby::moveTo(ReadyMatch next) {
    const MatchSetup& setup = next.plan.setup;
    env_.log.info(next.resumed ? "match resumed" : "match started", {{"map", setup.level->name},
                                                                        {"mode", nameOf(setup.mode)},
                                                                        {"difficulty", nameOf(setup.difficulty)},
                                                                        {"seed", std::to_string(setup.seed)},
                                                                        {"tick", countOf(next.match.now())}});
    for (const std::string& warning : warningsOf(next.plan, next.match)) {
        env_.log.warn("map flawed", {{"map", setup.level->name}, {"flaw", warning}});
    }
    const bool resumed = next.resumed;
    Venue venue{Epoch{++matches_}, env_.settings.name, setup.level->name, env_.settings.allowOverlay};
    hosted_ = std::make_unique<HostedMatch>(std::move(next), env_.transport, std::move(venue));
    // Those whom a resumed match knows go first, so that no newcomer takes their place.
    std::vector<Guest*> queue;
    queue.reserve(guests_.size());
    for (auto& [peer, guest] : guests_) queue.push_back(&guest);
    std::ranges::stable_partition(queue,
                                  [&](const Guest* one) { return hosted_->seats.all().contains(one->identity); });
    for (Guest* one : queue) {
        if (resumed && one->plays()) one->name = nameFor(one->identity, one->name);
        bringIn(*one, one->plays());
    }
}

void Lobby::admit(const PeerJoined& arrival, const AccessList& bans) {
    const std::string identity = fingerprintOf(arrival.identity);
    for (const std::string& target : {identity, toString(arrival.address.ip)}) {
        if (const Ban* ban = bans.find(target, env_.date()))
            return refuse(arrival, CloseReason::Banned, termsOf(*ban));
    }
    const std::optional<Hello> hello = helloIn(arrival.hello);
    if (!hello) return refuse(arrival, CloseReason::Malformed);
    const Guest* stale = guestWith(identity);
    if (!hasRoom(hello->spectate, stale)) return refuse(arrival, CloseReason::Full);
    if (stale != nullptr) disconnect(stale->peer, CloseReason::Replaced);

    if (env_.settings.attached && !owner_) owner_ = identity;
    const bool returning = hosted_->seats.all().contains(identity) && !hello->spectate;
    Guest guest{arrival.peer, identity, arrival.address.ip, nameFor(identity, hello->name)};
    bringIn(guest, !hello->spectate);
    env_.log.info(returning ? "rejoined" : "joined", {{"name", guest.name},
                                                         {"identity", identity},
                                                         {"address", toString(arrival.address)},
                                                         {"spectator", hello->spectate}});
    announce(guest.name + (hello->spectate ? " is watching." : returning ? " is back." : " has joined."));
    guests_.emplace(arrival.peer, std::move(guest));
}

void Lobby::refuse(const PeerJoined& arrival, CloseReason reason, std::string_view detail) const {
    env_.transport.close(arrival.peer, reason, detail);
    env_.refused(reason);
    env_.log.info("refused", {{"identity", fingerprintOf(arrival.identity)},
                                 {"address", toString(arrival.address)},
                                 {"reason", nameOf(reason)}});
}

bool Lobby::hasRoom(bool spectator, const Guest* replaced) const {
    if (replaced != nullptr && replaced->plays() != spectator) return true;
    return spectator ? spectators() < env_.settings.maxSpectators : players() < mostPlayers();
}

std::string Lobby::nameFor(const std::string& identity, std::string_view wanted) const {
    const auto& seats = hosted_->seats.all();
    if (const auto held = seats.find(identity); held != seats.end()) return held->second.name;
    std::vector<std::string> taken;
    for (const RosterEntry& entry : hosted_->match.roster()) taken.push_back(entry.name);
    for (const auto& [peer, guest] : guests_) {
        if (!guest.plays()) taken.push_back(guest.name);
    }
    return uniqueName(wanted, taken);
}

void Lobby::bringIn(Guest& guest, bool plays) {
    const bool returning = plays && hosted_->seats.all().contains(guest.identity);
    if (plays) {
        const Seats::Seat& seat = hosted_->seats.take(guest.identity, guest.name, mostPlayers());
        guest.seat = seat.player;
        guest.name = seat.name;
    }
    hosted_->replicator.add(guest.peer, guest.seat, returning);
}

void Lobby::lose(PeerId peer, CloseReason reason) {
    const auto gone = guests_.extract(peer);
    if (!gone) return;
    const Guest& guest = gone.mapped();
    leavers_.push_front({guest.identity, guest.name});
    if (leavers_.size() > mostLeavers) leavers_.pop_back();
    hosted_->replicator.remove(peer);
    if (guest.plays()) hosted_->seats.hold(guest.identity);
    env_.log.info("left", {{"name", guest.name}, {"identity", guest.identity}, {"reason", nameOf(reason)}});
    if (reason == CloseReason::Left) {
        announce(guest.name + " has left.");
    } else if (reason == CloseReason::Lost) {
        announce(guest.name + " has lost the connection.");
    } else if (reason != CloseReason::Replaced && reason != CloseReason::Shutdown) {
        env_.refused(reason);
        announce(guest.name + " has been removed.");
    }
}

void Lobby::disconnect(PeerId peer, CloseReason reason, std::string_view detail) {
    env_.transport.close(peer, reason, detail);
    lose(peer, reason);
}

void Lobby::expel(const std::string& identity, CloseReason reason, std::string_view detail) {
    if (const Guest* guest = guestWith(identity)) disconnect(guest->peer, reason, detail);
    hosted_->seats.giveUp(identity);
}

void Lobby::enforce(const Ban& ban) {
    std::vector<std::string> identities{ban.target};
    for (const auto& [peer, guest] : guests_) {
        if (toString(guest.address) == ban.target) identities.push_back(guest.identity);
    }
    for (const std::string& identity : identities) expel(identity, CloseReason::Banned, termsOf(ban));
}

void Lobby::closeAll() {
    while (!guests_.empty()) disconnect(guests_.begin()->first, CloseReason::Shutdown);
}

void Lobby::announce(const std::string& text) {
    if (comingsAndGoings_.take(env_.now())) tellAll(Announcement{.text = text});
}

void Lobby::tell(PeerId peer, const ServerMessage& message) const {
    env_.transport.send(peer, Channel::Control, encodeFromServer(message));
}

void Lobby::tellAll(const ServerMessage& message) const {
    const Bytes bytes = encodeFromServer(message);
    for (const auto& [peer, guest] : guests_) env_.transport.send(peer, Channel::Control, bytes);
}

Guest* Lobby::guest(PeerId peer) {
    const auto found = guests_.find(peer);
    return found == guests_.end() ? nullptr : &found->second;
}

const Guest* Lobby::guestWith(const std::string& identity) const {
    const auto found =
        std::ranges::find_if(guests_, [&](const auto& entry) { return entry.second.identity == identity; });
    return found == guests_.end() ? nullptr : &found->second;
}

int Lobby::players() const {
    return static_cast<int>(std::ranges::count_if(guests_, [](const auto& entry) { return entry.second.plays(); }));
}

int Lobby::mostPlayers() const { return std::min(env_.settings.maxPlayers, maxPlayers - hosted_->allies); }

} // namespace stockade
