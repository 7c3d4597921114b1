#include "server/hub/hub.hpp"

#include "shared/net/channel.hpp"
#include "shared/net/field_codec.hpp"

#include <algorithm>

namespace stockade {
namespace {

using Reason = hub::Refused::Reason;

RateLimit bytesAt(int kilobits) {
    const std::chrono::nanoseconds perByte(std::max(1, 8'000'000 / kilobits));
    return {std::max(256 * 1024, kilobits / 8 * 250), perByte}; // The burst is a quarter of a second's worth.
}

/// A server's private addresses are of use only behind its own router, and are nobody else's business.
std::vector<Endpoint> addressesFor(const RegisteredServer& server, IpAddress client) {
    const Endpoint seenAs = server.route.remote;
    const bool neighbour = client.network() == seenAs.ip.network() || !client.isPublic();
    std::vector<Endpoint> addresses;
    for (const Endpoint& own : server.addresses) {
        if (own != seenAs && (neighbour || own.ip.isPublic())) addresses.push_back(own);
    }
    addresses.push_back(seenAs);
    return addresses;
}

} // namespace

Hub::Hub(const HubLimits& limits, SendDatagram send)
    : send_(std::move(send)), bytes_(bytesAt(limits.kilobits)), servers_(limits), relays_(limits) {}

void Hub::receive(const Route& from, ByteView datagram, Instant now) {
    if (from.relayed()) return forward(from, datagram, now);
    const std::optional<hub::Message> message = hub::decode(datagram);
    if (!message) {
        ++figures_.malformed;
        return;
    }
    std::visit([&](const auto& body) { take({from, message->token, datagram.size(), now}, body); }, message->body);
}

void Hub::take(const Request& request, const hub::Register& message) {
    if (!admit(request, message.cookie)) return;
    const InviteCode code = inviteCodeOf(message.key);
    if (senderOf(request, code) == nullptr) {
        if (!withinRate(signatureChecks_.take(request.now))) return;
        if (!isSignedBy(message.key, hub::registrationClaim(request.token, message.cookie), message.signature)) {
            ++figures_.malformed;
            return;
        }
    }
    const RegisteredServer server{request.from,    request.token,     message.key,
                                  message.listing, message.addresses, request.now};
    if (const std::optional<Reason> refusal = servers_.put(code, server, message.listed)) {
        ++figures_.turnedAway;
        return reply(request, hub::Refused{*refusal});
    }
    reply(request, hub::Registered{cookieFor(request), request.from.remote});
}

void Hub::take(const Request& request, const hub::Unregister& message) {
    if (senderOf(request, message.code) != nullptr) servers_.remove(message.code);
}

void Hub::take(const Request& request, const hub::Find& message) {
    if (!admit(request, message.cookie)) return;
    const RegisteredServer* server = servers_.find(message.code);
    if (server == nullptr) return reply(request, hub::Refused{Reason::UnknownCode});

    // The id is a hash of the two ends, so asking again renews the same relay.
    const Endpoint client = request.from.remote;
    WireWriter ends;
    ends(client, request.token, message.code, server->token);
    const RelayId relay{relayIds_(ends.take()) | 1U};
    const bool offered = message.wantsRelay && relays_.open(relay, request.from, message.code, request.now);
    if (message.wantsRelay && !offered) ++figures_.turnedAway;
    ++figures_.introductions;
    send_(server->route, hub::encode({server->token, hub::Introduce{relay, offered, client}}));
    reply(request, hub::Found{cookieFor(request), relay, offered, server->listing, addressesFor(*server, client.ip)});
}

void Hub::take(const Request& request, const hub::Accept& message) {
    OpenRelay* relay = relays_.find(message.relay);
    if (relay != nullptr && senderOf(request, relay->server) != nullptr) relay->accepted = true;
}

void Hub::take(const Request& request, const hub::List& message) {
    if (!admit(request, message.cookie) || !withinRate(bytes_.take(request.now, maxDatagramBytes))) return;
    hub::Page page = servers_.page(message.from);
    page.cookie = cookieFor(request);
    reply(request, std::move(page));
}

/// This is how a message of another version reads.
void Hub::take(const Request& request, const hub::Refused& /*message*/) {
    replyToUnproven(request, hub::Refused{Reason::OtherVersion});
}

void Hub::forward(const Route& from, ByteView payload, Instant now) {
    OpenRelay* relay = relays_.find(from.relay);
    const RegisteredServer* server = relay != nullptr ? servers_.find(relay->server) : nullptr;
    const bool fromClient = server != nullptr && from.remote == relay->client.remote;
    if (!fromClient && (server == nullptr || from.remote != server->route.remote)) {
        // We have restarted, or the sender's address has changed. A new cookie makes it register or ask again.
        const Request request{
            {from.remote, from.local}, static_cast<hub::Token>(from.relay), payload.size() + relayHeaderBytes, now};
        return replyToUnproven(request, hub::Retry{cookieFor(request)});
    }
    if (fromClient) relay->clientHeardAt = now;
    if (!relay->accepted || payload.size() > maxDatagramBytes) return;

    const auto bytes = static_cast<int>(payload.size() + relayHeaderBytes);
    if (!withinRate((fromClient ? relay->toServer : relay->toClient).take(now, bytes) && bytes_.take(now, bytes)))
        return;
    Route to = fromClient ? server->route : relay->client;
    to.relay = from.relay;
    send_(to, payload);
    figures_.relayedBytes += bytes;
}

bool Hub::admit(const Request& request, hub::Cookie cookie) {
    if (!cookies_.isValid(cookie, request.from.remote, request.now)) {
        replyToUnproven(request, hub::Retry{cookieFor(request)});
        return false;
    }
    return withinRate(requestsByAddress_.take(request.from.remote.ip, request.now) && requests_.take(request.now));
}

bool Hub::withinRate(bool within) {
    if (!within) ++figures_.overRate;
    return within;
}

const RegisteredServer* Hub::senderOf(const Request& request, InviteCode code) const {
    const RegisteredServer* server = servers_.find(code);
    const bool same =
        server != nullptr && server->token == request.token && server->route.remote == request.from.remote;
    return same ? server : nullptr;
}

hub::Cookie Hub::cookieFor(const Request& request) const {
    return cookies_.make<hub::Cookie>(request.from.remote, request.now);
}

void Hub::reply(const Request& request, hub::Body body) const {
    send_(request.from, hub::encode({request.token, std::move(body)}));
}

void Hub::replyToUnproven(const Request& request, hub::Body body) const {
    const Bytes datagram = hub::encode({request.token, std::move(body)});
    // Strictly shorter, so that two hubs cannot be made to answer each other for ever.
    if (datagram.size() < request.bytes) send_(request.from, datagram);
}

void Hub::removeExpired(Instant now) {
    servers_.removeExpired(now);
    relays_.removeExpired(now);
}

HubFigures Hub::figures() const {
    HubFigures figures = figures_;
    figures.servers = servers_.size();
    figures.listed = servers_.listed();
    figures.relays = relays_.size();
    return figures;
}

} // namespace stockade
