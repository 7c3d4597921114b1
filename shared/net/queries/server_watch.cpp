#include "shared/net/queries/server_watch.hpp"

namespace stockade {

ServerWatch::ServerWatch(const ServerAddress& server, Duration interval, const SendDatagram& send,
                         RouteFinder::Relay relay)
    : address_(server), send_(send), relay_(relay), finder_(server, send, relay), queries_(interval) {}

void ServerWatch::update(Instant now) {
    if (now > heardAt_ + forgetServerAfter) latest_.reset();
    if (!finder_.lookedUp() || !queries_.ask(now)) return;
    if (finder_.failure() && finder_.failure()->reason == CloseReason::LookupFailed)
        finder_ = {address_, send_, relay_};
    if (now > answeredAt_ + forgetServerAfter / 2) finder_.askHub(now);
    query(now);
}

void ServerWatch::query(Instant now) const {
    for (const Route& route : finder_.routes()) send_(route, queries_.queryAt(now));
}

void ServerWatch::receive(const Route& from, ByteView datagram, Instant now) {
    if (const std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
        // Each route may answer the same query. The fastest counts, as it would in a join.
        const std::optional<Duration> roundTrip = queries_.roundTripOf(*answer, now);
        if (!roundTrip || answer->token == answeredToken_ || !finder_.matches(answer->status.key)) return;
        answeredToken_ = answer->token;
        heardAt_ = answeredAt_ = now;
        latest_ = {address_, answer->status, *roundTrip};
        if (answer->voucher && vouchesFor(*answer->voucher, answer->status.key))
            latest_->fleet = answer->voucher->fleet;
        return;
    }
    if (finder_.receive(from, datagram, now)) query(now);
    const std::optional<RouteFinder::HubReport>& report = finder_.hubReport();
    const bool standsIn = relay_ == RouteFinder::Relay::NotWanted && now > answeredAt_ + forgetServerAfter;
    if (!standsIn || !report || report->when <= heardAt_) return;
    heardAt_ = report->when;
    latest_ = listedServer(address_, report->listing, report->roundTrip);
}

FoundServer listedServer(const ServerAddress& invite, const Listing& listing, Duration roundTrip) {
    return {invite,
            {.name = listing.name,
             .map = listing.map,
             .mode = listing.mode,
             .players = listing.players,
             .maxPlayers = listing.maxPlayers,
             .night = listing.night,
             .full = listing.full,
             .protocol = listing.protocol,
             .needsPassword = listing.needsPassword},
            roundTrip + std::chrono::milliseconds(listing.hubRoundTripMs),
            true};
}

} // namespace stockade
