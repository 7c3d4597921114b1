#include "tests/loopback/loopback.hpp"

#include "shared/net/octets.hpp"

#include <thread>
#include <utility>

namespace stockade {

using namespace std::chrono_literals;

Bytes bytesOf(std::string_view text) { return {text.begin(), text.end()}; }

bool keepTrying(const std::function<bool()>& attempt) {
    const Instant deadline = Instant::clock::now() + 60s;
    for (int attempts = 0; Instant::clock::now() < deadline; ++attempts) {
        if (attempt()) return true;
        if (attempts > 8) std::this_thread::sleep_for(200us); // On loopback, most things take a few turns and no time.
    }
    return false;
}

PlainSocket::PlainSocket(IpAddress ip)
    : host(1, [this](const Route& from, ByteView bytes) {
          inbox.push_back({from.remote, {bytes.begin(), bytes.end()}});
          return false;
      }) {
    host.listen({ip, 0});
}

std::vector<PlainSocket::Datagram> PlainSocket::receive() {
    host.service([](const ENetEvent&) {});
    return std::exchange(inbox, {});
}

void Relay::forward(Endpoint server, Instant now) {
    for (const Way way : {Way::Up, Way::Down}) {
        for (auto& [from, bytes] : (way == Way::Up ? front : *back).receive()) {
            if (way == Way::Up) client = from;
            (way == Way::Up ? up : down).push_back(bytes);
            for (const Duration delay : fate(way, bytes)) held_.push_back({now + delay, way, bytes});
        }
    }
    held_.remove_if([&](const Held& held) {
        if (held.due > now) return false;
        (held.way == Way::Up ? *back : front).host.sendRaw({held.way == Way::Up ? server : client}, held.bytes);
        return true;
    });
}

HandmadeEnd::HandmadeEnd(IpAddress ip)
    : host(1, [this](const Route& from, ByteView bytes) {
          if (const std::optional<std::uint64_t> token = decodeQuery(bytes)) query = {from.remote, *token};
          if (const std::optional<QueryAnswer> decoded = decodeAnswer(bytes)) answer = decoded;
          if (path) path->receive(bytes);
          return true;
      }) {
    host.listen({ip, 0});
}

void HandmadeEnd::turn(Instant now) {
    host.service([&](const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_CONNECT && !link) link.emplace(*event.peer, now);
        if (event.packet) payloads.emplace_back(event.packet->data, event.packet->data + event.packet->dataLength);
    });
}

void HandmadeEnd::sendUnsealed(Channel channel, ByteView bytes) const {
    EnetPacket packet = makePacket(channel, bytes.size());
    std::copy(bytes.begin(), bytes.end(), packet->data);
    sendPacket(peer(), channel, packet);
}

void HandmadeEnd::sendProof(std::string_view password) {
    const Bytes credentials = makeCredentials(Identity::generate(), agreement.server, agreement.transcript, {});
    link->sendFrame(FrameType::Proof, makeProof(agreement, EphemeralKey(), Password(password), credentials)->message);
}

Loopback::Loopback(const std::string& password, int maxPeers)
    : server(listenOnUdp({{IpAddress::Loopback, 0}, identity, password, maxPeers})) {}

DialSettings Loopback::settings() const {
    return {.server = {"127.0.0.1", server->address().port}, .identity = Identity::generate()};
}

TestClient& Loopback::dial(const Dialer& dialer, std::string_view hello) {
    return clients.emplace_back(dialer(octetsOf(hello), now()));
}

TestClient& Loopback::join(const DialSettings& settings) {
    TestClient& client = dial(udpDialer(settings));
    if (!until([&] { return client.connected() || client.closed(); })) throw std::runtime_error("the join hangs");
    return client;
}

TestClient& Loopback::joinThrough(Relay& through, std::string_view password) {
    relay = &through;
    DialSettings dialling = settings();
    dialling.server.port = through.front.host.address().port;
    dialling.identity = through.player;
    dialling.password = Password(password);
    return join(dialling);
}

HandmadeEnd& Loopback::askByHand(IpAddress from) {
    HandmadeEnd& client = handmade.emplace_back(from);
    client.host.sendRaw({server->address()}, encodeQuery(1));
    if (!until([&] { return client.answer.has_value(); })) throw std::runtime_error("no answer");
    return client;
}

HandmadeEnd& Loopback::connectByHand(enet_uint32 mtu) {
    HandmadeEnd& client = askByHand();
    // ENet 1.3.17 offers the peer's MTU, and 1.3.18 the host's.
    client.peer().mtu = mtu;
    client.peer().host->mtu = mtu;
    client.host.connect({server->address()}, client.answer->cookie);
    if (!until([&] { return client.link.has_value(); })) throw std::runtime_error("no connection");
    return client;
}

HandmadeEnd& Loopback::agreeByHand(enet_uint32 mtu) {
    HandmadeEnd& client = connectByHand(mtu);
    const EphemeralKey ephemeral;
    const Bytes offer = makeOffer(ephemeral, protocolVersion);
    client.link->sendInTheClear(offer);
    if (!until([&] { return client.payloads.size() == 1; })) throw std::runtime_error("no challenge");
    client.agreement = checkChallenge(client.payloads[0], offer, ephemeral, identity.publicKey()).value();
    client.link->startSealing(client.agreement.keys);
    client.path.emplace(client.agreement, client.host.pathTo(client.peer()), client.host.rawSender());
    return client;
}

HandmadeEnd& Loopback::joinByHand(enet_uint32 mtu) {
    HandmadeEnd& client = agreeByHand(mtu);
    client.sendProof();
    if (!until([&] { return client.payloads.size() == 2; })) throw std::runtime_error("no welcome");
    return client;
}

void Loopback::turn() {
    for (PeerEvent& event : server->receive(now())) events.push_back(std::move(event));
    if (relay) relay->forward(server->address(), now());
    for (TestClient& client : clients) {
        for (ReceivedMessage& message : client.link->receive(now())) client.received.push_back(std::move(message));
    }
    for (HandmadeEnd& client : handmade) client.turn(now());
    if (relay) relay->forward(server->address(), now());
}

bool Loopback::until(const std::function<bool()>& condition) {
    return keepTrying([&] {
        turn();
        return condition();
    });
}

void Loopback::skip(Duration time) {
    for (int turns = 0; turns < 3; ++turns) turn();
    skipped += time;
    for (int turns = 0; turns < 3; ++turns) turn();
}

} // namespace stockade
