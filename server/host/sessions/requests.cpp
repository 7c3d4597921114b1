#include "server/host/sessions/requests.hpp"

#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade {

Requests::Requests(const HostEnvironment& env, GuestList& guestList, std::function<void(const AccessEntry&)> ban,
                   std::function<bool()> paused)
    : env_(env), guestList_(guestList), ban_(std::move(ban)), paused_(std::move(paused)) {}

void Requests::receive(const PeerMessage& message) {
    Guest* guest = guestList_.guest(message.peer);
    if (guest == nullptr) return;
    const auto requests = guestList_.hosted().clients.receive(message);
    if (!requests) return guestList_.disconnect(message.peer, CloseReason::Malformed);
    for (const ClientMessage& request : *requests) {
        if (!guest->requests.take(env_.now())) return guestList_.disconnect(message.peer, CloseReason::TooFast);
        std::visit([&](const auto& asked) { this->handle(*guest, asked); }, request);
    }
}

void Requests::handle(Guest& guest, const Say& say) {
    if (!guest.chat.take(env_.now())) return decline(guest, "You are chatting too fast.");
    const std::string text = cleanChat(say.text);
    if (text.empty()) return;
    if (!allChat_.take(env_.now())) return decline(guest, "Too many are chatting at once.");
    env_.log.info("chat", {{"name", guest.name}, {"text", text}});
    guestList_.tellAll(ChatLine{guest.seat, guest.name, text});
}

void Requests::handle(Guest& guest, const MapPingRequest& point) {
    if (!guest.plays() || !guestList_.hosted().match.grid().bounds().contains(point.place)) return;
    if (guest.pings.take(env_.now()) && allPings_.take(env_.now())) {
        guestList_.tellAll(MapPing{guest.seat, point.place});
    }
}

void Requests::handle(Guest& guest, const KickVote& vote) {
    if (!guest.plays()) return decline(guest, "Spectators have no vote.");
    if (!guest.votes.take(env_.now())) return decline(guest, "You are voting too often.");
    const auto& seats = guestList_.hosted().seats.all();
    const auto seat = std::ranges::find(seats, vote.against, [](const auto& entry) { return entry.second.player; });
    if (seat == seats.end() || vote.against == guest.seat)
        return decline(guest, "You cannot vote against that player.");
    const auto& [identity, accused] = *seat;
    if (guestList_.isOwner(identity)) return decline(guest, "You cannot vote against the host.");
    const int players = guestList_.players() + (accused.awaySince ? 1 : 0);
    if (players < 3) return decline(guest, "A vote needs at least three players.");

    const int votes = ballot_.cast(guest.identity, identity, env_.now(), [&](const std::string& voter) {
        return seats.contains(voter) && !seats.at(voter).awaySince;
    });
    const int needed = KickBallot::needed(players);
    env_.log.info("vote", {{"name", guest.name}, {"against", accused.name}, {"votes", votes}, {"needed", needed}});
    if (allChat_.take(env_.now())) {
        guestList_.tellAll(
            ChatLine{.text = fmt::format("{} votes to kick {} ({} of {}).", guest.name, accused.name, votes, needed)});
    }
    if (votes >= needed) ban_({identity, accused.name, "Voted out", env_.date() + votedOutFor});
}

void Requests::handle(Guest& guest, const Order& order) {
    if (!guest.plays()) return;
    if (!guest.orders.take(env_.now())) return decline(guest, "You are giving orders too fast.");
    HostedMatch& hosted = guestList_.hosted();
    const auto* role = std::get_if<RoleOrder>(&order);
    const bool prepares = role != nullptr || std::holds_alternative<PickOrder>(order);
    if (!prepares && hosted.lobby.open()) return decline(guest, "The match has not begun.");
    const bool actsOnWorld = std::holds_alternative<BuildOrder>(order) ||
                             std::holds_alternative<DemolishOrder>(order) ||
                             std::holds_alternative<AbilityOrder>(order);
    if (actsOnWorld && paused_()) return decline(guest, "The match is paused.");
    if (role != nullptr) guest.role = hosted.match.rules()[role->role].name;
    hosted.seats.order(guest.seat, order);
}

void Requests::handle(Guest& guest, const LobbyReady& answer) {
    if (!guest.lobbyAnswers.take(env_.now())) return decline(guest, "You are changing your mind too often.");
    guestList_.hosted().lobby.answer(guest.seat, answer);
}

void Requests::handle(Guest& guest, const MapVote& vote) {
    if (!guest.plays()) return decline(guest, "Spectators have no vote.");
    if (!guest.lobbyAnswers.take(env_.now())) return decline(guest, "You are voting too often.");
    HostedMatch& hosted = guestList_.hosted();
    if (!hosted.voting()) return decline(guest, "There is no vote for a map now.");
    hosted.ballot.cast(guest.seat, vote.row);
}

void Requests::decline(const Guest& guest, std::string why) const {
    guestList_.tell(guest.peer, Announcement{.topic = Announcement::Topic::Refusal, .text = std::move(why)});
}

} // namespace stockade
