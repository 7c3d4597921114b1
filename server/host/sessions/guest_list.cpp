#include "server/host/sessions/guest_list.hpp"

#include "shared/text/player_text.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t maxLeavers = 256;

} // namespace

GuestList::GuestList(const HostEnvironment& env, ReadyMatch first) : env_(env) {
    moveTo(std::make_unique<HostedMatch>(std::move(first), Epoch{1}, env));
}

void GuestList::moveTo(std::unique_ptr<HostedMatch> next) {
    if (hosted_) hosted_->clients.replicator.flushReliableUpdates();
    hosted_ = std::move(next);
    const MatchSetup& setup = hosted_->plan.setup;
    env_.log.info(hosted_->resumed ? "match resumed" : "match started", {{"map", setup.level->name},
                                                                         {"mode", nameOf(setup.mode)},
                                                                         {"difficulty", nameOf(setup.difficulty)},
                                                                         {"seed", std::to_string(setup.seed)},
                                                                         {"tick", countOf(hosted_->match.now())}});
    for (const std::string& warning : hosted_->plan.warnings) {
        env_.log.warn("map flawed", {{"map", setup.level->name}, {"flaw", warning}});
    }
    // Those whom a resumed match knows go first, so that no newcomer takes their place.
    std::vector<Guest*> queue;
    queue.reserve(guests_.size());
    for (auto& [peer, guest] : guests_) queue.push_back(&guest);
    std::ranges::stable_partition(queue,
                                  [&](const Guest* one) { return hosted_->seats.all().contains(one->identity); });
    for (Guest* one : queue) {
        if (hosted_->resumed && one->plays()) one->name = nameFor(one->identity, one->name);
        bringIn(*one, one->plays());
    }
}

const Guest* GuestList::admit(const PeerJoined& arrival, const Hello& hello) {
    const std::string& identity = arrival.identity;
    const Guest* stale = guestWith(identity);
    if (!hasRoom(hello.spectate, stale)) {
        refuse(arrival, CloseReason::Full);
        return nullptr;
    }
    if (stale != nullptr) disconnect(stale->peer, CloseReason::Replaced);

    // A friend who is still dialling from the last evening may be quicker than the window.
    if (env_.settings.attached && !owner_ && arrival.address.ip.isLoopback()) owner_ = identity;
    const bool returning = hosted_->seats.hasCharacter(identity) && !hello.spectate;
    Guest guest{arrival.peer, identity, arrival.address.ip, nameFor(identity, hello.name)};
    bringIn(guest, !hello.spectate);
    if (!guest.plays()) {
        ++spectators_;
        spectatorNames_.add(guest.name);
    }
    env_.log.info(returning ? "rejoined" : "joined", {{"name", guest.name},
                                                      {"identity", identity},
                                                      {"address", toString(arrival.address)},
                                                      {"spectator", hello.spectate}});
    announce(guest.name + (hello.spectate ? " is watching." : returning ? " is back." : " has joined."));
    return &guests_.emplace(arrival.peer, std::move(guest)).first->second;
}

void GuestList::refuse(const PeerJoined& arrival, CloseReason reason, std::string_view detail) const {
    env_.transport.close(arrival.peer, reason, detail);
    env_.refused(reason);
    env_.log.info("refused",
                  {{"identity", arrival.identity}, {"address", toString(arrival.address)}, {"reason", nameOf(reason)}});
}

bool GuestList::hasRoom(bool spectator, const Guest* replaced) const {
    if (replaced != nullptr && replaced->plays() != spectator) return true;
    return spectator ? spectators() < env_.settings.maxSpectators : players() < playerLimit();
}

std::string GuestList::nameFor(const std::string& identity, std::string_view wanted) const {
    return uniqueName(wanted, [&](std::string_view name) {
        return hosted_->seats.isNameTaken(name, identity) || spectatorNames_.clashWith(name);
    });
}

void GuestList::bringIn(Guest& guest, bool plays) {
    const bool returning = plays && hosted_->seats.hasCharacter(guest.identity);
    if (plays) {
        const Seats::Seat& seat = hosted_->seats.take(guest.identity, guest.name, playerLimit());
        guest.seat = seat.player;
        guest.name = seat.name;
        hosted_->lobby.enter(guest.seat, isOwner(guest.identity));
        const std::optional<RoleId> role = hosted_->match.rules().roleNamed(guest.role);
        if (role && !returning && hosted_->match.standing().features.nights) {
            hosted_->seats.order(guest.seat, RoleOrder{*role});
        }
    }
    hosted_->clients.add(guest.peer, guest.seat, returning);
}

void GuestList::lose(PeerId peer, CloseReason reason) {
    const auto gone = guests_.extract(peer);
    if (!gone) return;
    const Guest& guest = gone.mapped();
    leavers_.push_front(guest.known());
    if (leavers_.size() > maxLeavers) leavers_.pop_back();
    hosted_->clients.remove(peer);
    if (guest.plays()) {
        hosted_->seats.hold(guest.identity);
    } else {
        --spectators_;
        spectatorNames_.remove(guest.name);
    }
    hosted_->lobby.leave(guest.seat);
    hosted_->ballot.cast(guest.seat, std::nullopt);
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

void GuestList::disconnect(PeerId peer, CloseReason reason, std::string_view detail) {
    env_.transport.close(peer, reason, detail);
    lose(peer, reason);
}

void GuestList::expel(const std::string& identity, CloseReason reason, std::string_view detail) {
    if (const Guest* guest = guestWith(identity)) disconnect(guest->peer, reason, detail);
    hosted_->seats.giveUp(identity);
}

void GuestList::closeAll() {
    while (!guests_.empty()) disconnect(guests_.begin()->first, CloseReason::Shutdown);
}

void GuestList::announce(const std::string& text) {
    if (comingsAndGoings_.take(env_.now())) tellAll(Announcement{.text = text});
}

void GuestList::tell(PeerId peer, const ServerMessage& message) const {
    env_.transport.send(peer, Channel::Control, encodeFromServer(message));
}

void GuestList::tellAll(const ServerMessage& message) const {
    const Bytes bytes = encodeFromServer(message);
    for (const auto& [peer, guest] : guests_) env_.transport.send(peer, Channel::Control, bytes);
}

Guest* GuestList::guest(PeerId peer) {
    const auto found = guests_.find(peer);
    return found == guests_.end() ? nullptr : &found->second;
}

const Guest* GuestList::guestWith(const std::string& identity) const {
    const auto found =
        std::ranges::find_if(guests_, [&](const auto& entry) { return entry.second.identity == identity; });
    return found == guests_.end() ? nullptr : &found->second;
}

int GuestList::playerLimit() const { return std::min(env_.settings.maxPlayers, maxPlayers - hosted_->pilots.count()); }

} // namespace stockade
