#include "shared/net/paths/route_finder.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/secure/secrets.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t maxHubAddresses = 4;

} // namespace

RouteFinder::RouteFinder(ServerAddress server, SendDatagram send, Relay relay)
    : server_(std::move(server)), send_(std::move(send)), relay_(relay), lookup_(server_.host),
      token_(secureRandom<hub::Token>()) {}

bool RouteFinder::lookedUp() {
    const LookupResult* found = lookup_.result();
    if (found == nullptr || std::exchange(lookedUp_, true)) return lookedUp_;
    if (found->ips.empty()) failure_ = lookupFailure(server_, found);
    for (const IpAddress ip : found->ips) {
        if (!server_.invite) add({{ip, server_.port}});
        if (server_.invite && hub_.size() < maxHubAddresses) hub_.push_back({{ip, server_.port}});
    }
    return true;
}

void RouteFinder::askHub(Instant now) {
    for (HubAddress& address : hub_) ask(address, now);
}

void RouteFinder::ask(HubAddress& address, Instant now) {
    address.askedAt = now;
    send_({address.endpoint},
          hub::encode({token_, hub::Find{address.cookie, *server_.invite, relay_ == Relay::Wanted}}));
}

bool RouteFinder::receive(const Route& from, ByteView datagram, Instant now) {
    const std::optional<hub::Message> message = hub_.empty() || from.relayed() ? std::nullopt : hub::decode(datagram);
    if (!message) return false;
    const int addedBefore = routesAdded_;
    for (HubAddress& address : hub_) {
        const bool aboutOurRelay = address.relay != RelayId::None && RelayId{message->token} == address.relay;
        if (aboutOurRelay && std::holds_alternative<hub::Punch>(message->body)) {
            add(from);
            return true;
        }
        if (from.remote != address.endpoint || (message->token != token_ && !aboutOurRelay)) continue;

        if (const auto* retry = std::get_if<hub::Retry>(&message->body)) {
            if (std::exchange(address.cookie, retry->cookie) != address.cookie) ask(address, now);
        } else if (const auto* found = std::get_if<hub::Found>(&message->body)) {
            takeFound(address, *found, now);
        } else if (const auto* refused = std::get_if<hub::Refused>(&message->body)) {
            failure_ = hubRefusal(server_, refused->reason);
        }
    }
    return routesAdded_ != addedBefore;
}

void RouteFinder::takeFound(HubAddress& address, const hub::Found& found, Instant now) {
    const Route formerRelay{.remote = address.endpoint, .relay = std::exchange(address.relay, found.relay)};
    if (formerRelay.relayed() && formerRelay.relay != found.relay) std::erase(routes_, formerRelay);
    if (found.relayOffered) add({.remote = address.endpoint, .relay = found.relay});
    for (const Endpoint& each : found.addresses) {
        if (hub::mayBeSentTo(each, address.endpoint.ip)) add({each});
    }
    address.cookie = found.cookie;
    failure_.reset();
    report_ = {found.listing, now - address.askedAt, now};
}

void RouteFinder::add(const Route& route) {
    if (knows(route)) return;
    if (routes_.size() == maxRoutes) routes_.erase(routes_.begin());
    routes_.insert(route.relayed() ? routes_.end() : std::ranges::find_if(routes_, &Route::relayed), route);
    ++routesAdded_;
}

bool RouteFinder::knows(const Route& route) const { return std::ranges::find(routes_, route) != routes_.end(); }

bool RouteFinder::matches(const PublicKey& key) const { return !server_.invite || inviteCodeOf(key) == server_.invite; }

LinkFailure RouteFinder::timeoutFailure() const {
    if (failure_) return *failure_;
    if (!lookedUp_) return lookupFailure(server_, nullptr);
    if (!server_.invite) return noAnswerFailure(server_);
    return report_ ? noRouteFailure(server_, routes_) : silentHubFailure(server_);
}

} // namespace stockade
