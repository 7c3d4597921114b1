#include "shared/net/hub/hub_registration.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/secure/secrets.hpp"
#include "shared/os/sockets/interfaces.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// Well inside the 30 s for which the strictest routers remember a flow.
constexpr Duration renewal = 10s;
constexpr Duration retryInterval = 500ms;
/// The least time between two registrations that a change in the listing brings on.
constexpr Duration changeInterval = 1s;
constexpr Duration relayMemory = 30s;

constexpr int triesPerAddress = 2;
constexpr int triesBeforeComplaint = 8;
constexpr int triesBeforeSlowing = 20;
constexpr Duration slowRetryInterval = 2s;
/// The name is looked up again after so many, in case the hub has moved.
constexpr int triesPerLookup = 32;

std::uint16_t saturated(std::int64_t count) {
    return static_cast<std::uint16_t>(std::clamp<std::int64_t>(count, 0, UINT16_MAX));
}

Listing listingOf(const ServerStatus& server) {
    return {.name = server.name,
            .map = server.map,
            .mode = server.mode,
            .protocol = server.protocol,
            .players = saturated(server.players),
            .maxPlayers = saturated(server.maxPlayers),
            .night = saturated(server.night),
            .needsPassword = server.needsPassword,
            .full = server.full};
}

bool differsInCounts(const Listing& sent, const ServerStatus& server) {
    return sent.players != server.players || sent.night != server.night || sent.map != server.map;
}

} // namespace

HubRegistration::HubRegistration(Settings settings, SendDatagram send)
    : settings_(std::move(settings)), send_(std::move(send)), token_(secureRandom<hub::Token>()),
      lookup_(settings_.hub.host) {
    ServerAddress invite = settings_.hub;
    invite.invite = inviteCodeOf(settings_.identity.publicKey());
    status_.invite = toString(invite);
}

void HubRegistration::update(const ServerStatus& server, Instant now) {
    const bool stale = status_.registered && now >= sentAt_ + changeInterval && differsInCounts(sentListing_, server);
    if ((now < due_ && !stale) || !chooseHubAddress(now)) return;
    if (unanswered_ == triesBeforeComplaint) setProblem(silentHubFailure(settings_.hub).text);
    sendRegistration(server, now);
    std::erase_if(relays_, [&](const auto& relay) { return now - relay.second.lastHeard > relayMemory; });
}

bool HubRegistration::chooseHubAddress(Instant now) {
    const LookupResult* found = lookup_.result();
    if (found == nullptr) return hub_.has_value();
    std::vector<IpAddress> ips = found->ips;
    const bool giveUpAddresses = unanswered_ % triesPerLookup == triesPerLookup - 1;
    if (ips.empty() && !hub_) setProblem(lookupFailure(settings_.hub, found).text);
    if (ips.empty() || giveUpAddresses) lookup_ = HostLookup(settings_.hub.host);
    if (ips.empty()) {
        due_ = now + renewal;
    } else if (!hub_ || unanswered_ >= triesPerAddress) {
        // IPv4 first: only the hub can see the address that the router gives it, while we know our own in IPv6.
        std::ranges::stable_partition(ips, &IpAddress::isV4);
        hub_ = Route{{ips[unanswered_ / triesPerAddress % ips.size()], settings_.hub.port}};
    }
    return hub_.has_value();
}

void HubRegistration::sendRegistration(const ServerStatus& server, Instant now) {
    sentListing_ = listingOf(server);
    sentListing_.hubRoundTripMs = saturated(std::chrono::ceil<std::chrono::milliseconds>(roundTrip_).count());
    send_(*hub_, hub::encode({token_, hub::Register{
                                          .cookie = cookie_,
                                          .key = settings_.identity.publicKey(),
                                          .listed = settings_.listed,
                                          .listing = sentListing_,
                                          .addresses = ownAddresses(),
                                          .signature = settings_.identity.sign(hub::registrationClaim(token_, cookie_)),
                                      }}));
    sentAt_ = now;
    due_ = now + (++unanswered_ < triesBeforeSlowing ? retryInterval : slowRetryInterval);
}

std::vector<Endpoint> HubRegistration::ownAddresses() const {
    const auto& [ip, port] = settings_.bound;
    std::vector<Endpoint> addresses;
    // A router may forward our port, even if it gave another to the datagrams that we sent.
    if (seenAs_ && seenAs_->port != port) addresses.push_back({seenAs_->ip, port});
    for (const IpAddress each : ip.isUnspecified() ? reachableAddresses() : std::vector{ip}) {
        const bool listenedOn = each.isV4() || !ip.isV4();
        if (listenedOn && addresses.size() < maxOwnAddresses) addresses.push_back({each, port});
    }
    return addresses;
}

void HubRegistration::receive(const Route& from, ByteView datagram, Instant now) {
    if (!hub_ || from.remote != hub_->remote || from.relayed()) return;
    const std::optional<hub::Message> message = hub::decode(datagram);
    if (!message) return;
    const auto* retry = std::get_if<hub::Retry>(&message->body);
    const bool aboutOurRelay = retry != nullptr && relays_.contains(RelayId{message->token});
    if (message->token != token_ && !aboutOurRelay) return;

    if (retry != nullptr) {
        // Our cookie is old, or else the hub has restarted or sees us at a new address.
        if (std::exchange(cookie_, retry->cookie) == cookie_) return;
        if (message->token == token_) roundTrip_ = now - sentAt_;
        unanswered_ = 0;
        due_ = std::min(due_, sentAt_ + retryInterval / 10);
    } else if (const auto* registered = std::get_if<hub::Registered>(&message->body)) {
        const bool moved = std::exchange(seenAs_, registered->seenAs) != registered->seenAs;
        cookie_ = registered->cookie;
        roundTrip_ = now - sentAt_;
        unanswered_ = 0;
        due_ = now + (moved ? retryInterval : renewal);
        status_ = {.invite = status_.invite, .registered = true};
    } else if (const auto* refused = std::get_if<hub::Refused>(&message->body)) {
        unanswered_ = 0;
        due_ = now + renewal;
        setProblem(hubRefusal(settings_.hub, refused->reason).text);
    } else if (const auto* introduction = std::get_if<hub::Introduce>(&message->body)) {
        takeIntroduction(*introduction, now);
    }
}

void HubRegistration::takeIntroduction(const hub::Introduce& introduction, Instant now) {
    const RelayId relay = introduction.relay;
    if (hub::mayBeSentTo(introduction.client, hub_->remote.ip)) {
        send_({introduction.client}, hub::encode({static_cast<hub::Token>(relay), hub::Punch{}}));
    }
    if (!introduction.relayOffered || (relays_.size() >= maxRelays && !relays_.contains(relay))) return;
    relays_[relay] = {introduction.client, now};
    send_(*hub_, hub::encode({token_, hub::Accept{relay}}));
}

void HubRegistration::leave() {
    if (hub_) send_(*hub_, hub::encode({token_, hub::Unregister{inviteCodeOf(settings_.identity.publicKey())}}));
}

std::optional<Endpoint> HubRegistration::clientBehind(const Route& relayed) const {
    const auto found = relays_.find(relayed.relay);
    if (found == relays_.end() || !hub_ || relayed.remote != hub_->remote) return std::nullopt;
    return found->second.address;
}

void HubRegistration::noteTraffic(RelayId relay, Instant now) { relays_.at(relay).lastHeard = now; }

void HubRegistration::setProblem(std::string problem) {
    status_.registered = false;
    status_.problem = std::move(problem);
}

} // namespace stockade
