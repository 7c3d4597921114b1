// The server's end of the transport. Each ENet peer has a slot that goes from connecting through the handshake to
// admitted, and the game hears of a peer only once it is admitted. Every other stage has a deadline, and the number of
// slots in those stages is limited, so that connections which never finish cannot keep players out.
#include "shared/net/datagrams/udp_server.hpp"

#include "shared/net/datagrams/sealed_peer.hpp"
#include "shared/net/enet/enet_filter.hpp"
#include "shared/net/enet/enet_host.hpp"
#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/hub/hub_registration.hpp"
#include "shared/net/paths/migration.hpp"
#include "shared/net/paths/path_monitor.hpp"
#include "shared/net/queries/query.hpp"
#include "shared/net/secure/connection_gate.hpp"
#include "shared/net/secure/credentials.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cassert>
#include <thread>
#include <unordered_map>
#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration connectTimeout = 3500ms; ///< To finish ENet's connect.
constexpr Duration handshakeTimeout = 10s;
constexpr Duration closeTimeout = 3s;
constexpr Duration pathInterval = 45ms; ///< Between looks at every path, whose timers are all slower than this.
/// With more peers than this, they too are looked at only so often, and datagrams are sent in batches.
constexpr int crowdedAbove = 64;
constexpr Duration readingTime = 2us; ///< About, for what one peer sends in a tick.
/// Far above what any real client sends. The burst is for what piles up while the server stalls.
constexpr RateLimit messagesPerPeer(2000, 2ms);

/// Our side of the ENet peer with the same index.
struct Slot {
    enum class Stage { Free, Connecting, Handshaking, Admitted, Closing };

    Stage stage = Stage::Free;
    Instant deadline; ///< For leaving this stage. Admitted has none.
    std::unique_ptr<SealedPeer> link;
    PeerId id = PeerId::None;
    RateLimit messages = messagesPerPeer;
    Endpoint address;
    std::unique_ptr<Challenge> challenge; ///< Until the proof has come.
    std::unique_ptr<PathMonitor> path;    ///< Once there are keys.
    std::optional<RouteValidator> routes; ///< Once it is admitted.
};

class UdpServer final : public ServerTransport {
public:
    explicit UdpServer(const ListenSettings& settings)
        : identity_(settings.identity), password_(settings.password), voucher_(settings.voucher),
          scope_(voucher_ ? voucher_().fleet : identity_.publicKey()), credentials_(scope_, settings.formerIdentities),
          host_(std::min<std::size_t>(settings.maxPeers + maxPending, ENET_PROTOCOL_MAXIMUM_PEER_ID),
                [this](const Route& from, ByteView datagram) { return filter(from, datagram); }),
          slots_(host_.peers().size()) {
        if (password_.empty() && !settings.password.empty()) {
            throw BadInput("the password is only white space, which would leave the server open to all");
        }
        host_.listen(settings.address);
        setStatus({});
        if (settings.hub)
            hub_.emplace(HubRegistration::Settings{*settings.hub, identity_, settings.listed, host_.address()},
                         host_.rawSender());
    }

    UdpServer(const UdpServer&) = delete;
    UdpServer& operator=(const UdpServer&) = delete;

    ~UdpServer() override {
        if (hub_) hub_->leave();
    }

    void wait(Instant deadline) override {
        // Each receive() visits every peer, so the more there are, the longer their datagrams are left to gather.
        const Instant now = Instant::clock::now();
        Instant gathered = std::min(deadline, now + std::min<Duration>(occupied_ * 50us, 8ms));
        // A crowd's are read once just before the deadline, so that the tick which follows has few left to read.
        if (crowded() && gathered == deadline && std::exchange(readAheadOf_, deadline) != deadline)
            gathered -= occupied_ * readingTime;
        if (gathered > now + 1ms) std::this_thread::sleep_until(gathered);
        // ENet pings and retransmits only while it is being serviced.
        host_.wait(occupied_ > 0 ? std::min(deadline, now + 50ms) : deadline);
    }

    std::vector<PeerEvent> receive(Instant now) override {
        now_ = now;
        if (crowded()) host_.beginBatch();
        host_.service([this](const ENetEvent& event) { handle(event); });
        if (!crowded() || now >= pathsDue_) {
            occupied_ = 0;
            for (ENetPeer& peer : host_.peers()) maintain(peer);
        }
        host_.flush();
        // After the flush, so that no probe overtakes the challenge that gives the client its keys.
        if (now >= pathsDue_) maintainPaths();
        host_.endBatch();
        if (hub_) hub_->update(status_, now);
        return std::exchange(events_, {});
    }

    void send(PeerId peer, Channel channel, ByteView bytes) override {
        if (const Slot* slot = find(peer)) slot->link->sendMessage(channel, bytes);
    }

    void flush(Instant /*now*/) override {
        if (crowded()) host_.beginBatch();
        host_.flush();
        host_.endBatch();
    }

    void close(PeerId peer, CloseReason reason, std::string_view detail) override {
        if (Slot* slot = find(peer)) sendClose(*slot, reason, detail);
    }

    void linger(Instant deadline) override {
        const auto isClosing = [](const Slot& slot) { return slot.stage == Slot::Stage::Closing; };
        host_.flush();
        while (std::any_of(slots_.begin(), slots_.end(), isClosing) && Instant::clock::now() < deadline) {
            wait(deadline);
            pathsDue_ = now_; // The time stands still here, and a crowd must be maintained all the same.
            events_ = receive(now_);
        }
    }

    void setStatus(const ServerStatus& status) override {
        status_ = status;
        status_.protocol = protocolVersion;
        status_.needsPassword = !password_.empty();
        status_.key = identity_.publicKey();
    }

    std::size_t payloadBudget(PeerId peer) const override {
        const Slot* slot = find(peer);
        return slot ? slot->link->payloadBudget(slot->path->path().maxBytes) : maxUnreliableBytes;
    }

    std::size_t bulkBacklog(PeerId peer) const override {
        const Slot* slot = find(peer);
        return slot ? slot->link->bulkBacklog() : 0;
    }

    LinkQuality quality(PeerId peer) const override {
        const Slot* slot = find(peer);
        if (slot == nullptr) return {};
        LinkQuality quality = slot->link->quality();
        quality.relayed = slot->path->path().route.relayed();
        return quality;
    }

    LinkTraffic traffic() const override { return host_.traffic(); }
    const HubStatus* hubStatus() const override { return hub_ ? &hub_->status() : nullptr; }
    Endpoint address() const override { return host_.address(); }

private:
    bool crowded() const { return occupied_ > crowdedAbove; }

    Slot* find(PeerId peer) const {
        const auto found = admitted_.find(peer);
        return found == admitted_.end() ? nullptr : found->second;
    }

    ENetPeer& peerOf(const Slot& slot) const { return host_.peers()[&slot - slots_.data()]; }

    /// Who is at the other end. Empty for a relay that our hub has not introduced.
    std::optional<Endpoint> clientOn(const Route& route) const {
        if (!route.relayed()) return route.remote;
        return hub_ ? hub_->clientBehind(route) : std::nullopt;
    }

    Endpoint addressOf(const ENetPeer& peer) const {
        const Route route = host_.routeOf(peer);
        return clientOn(route).value_or(route.remote);
    }

    /// Deals with all that is not for ENet, and says whether ENet may have the datagram.
    bool filter(const Route& from, ByteView datagram) {
        const std::optional<Endpoint> client = clientOn(from);
        if (!client) return false;
        if (from.relayed()) hub_->noteTraffic(from.relay, now_);
        if (isOrdinaryTraffic(datagram, host_.peers())) {
            challengeIfStray(slots_[peerIndexOf(datagram)], from, datagram.size());
            return true;
        }
        if (const std::optional<std::uint32_t> cookie = cookieOfConnect(datagram)) {
            return gate_.isValid(*cookie, *client, now_) && !isBusyFor(client->ip) &&
                   gate_.takeConnect(client->ip, now_);
        }
        if (const std::optional<ConnectionId> connection = connectionOfPathFrame(datagram)) {
            const auto found = connections_.find(*connection);
            if (found != connections_.end()) takePathFrame(*found->second, from, *client, datagram);
        } else if (const std::optional<std::uint64_t> token = decodeQuery(datagram)) {
            answerQuery(*token, from, *client);
        } else if (hub_) {
            hub_->receive(from, datagram, now_);
        }
        return false;
    }

    void answerQuery(std::uint64_t token, const Route& route, Endpoint asker) {
        if (!gate_.takeQuery(asker.ip, now_)) return;
        QueryAnswer answer{.token = token, .cookie = gate_.cookieFor(asker, now_), .status = status_};
        answer.status.busy = isBusyFor(asker.ip);
        if (voucher_) answer.voucher = voucher_();
        host_.sendRaw(route, encodeAnswer(answer));
    }

    /// A client's traffic on another route than its own may mean that its address has changed.
    void challengeIfStray(Slot& slot, const Route& from, std::size_t bytes) const {
        if (!slot.routes || from == slot.path->path().route) return;
        if (const auto challenge = slot.routes->challengeStray(from, bytes, now_)) slot.path->send(from, *challenge);
    }

    void takePathFrame(Slot& slot, const Route& from, Endpoint client, ByteView datagram) {
        const std::optional<PathCipher::Opened> opened = slot.path->receive(datagram);
        if (!opened || !slot.routes) return;
        if (std::holds_alternative<path::Ping>(opened->frame)) {
            if (const auto challenge = slot.routes->challengePing(from, now_)) slot.path->send(from, *challenge);
        } else if (from != slot.path->path().route && slot.routes->proves(*opened, from, now_)) {
            host_.moveTo(peerOf(slot), from);
            slot.path->restart();
            const bool newAddress = std::exchange(slot.address, client) != client;
            if (newAddress && slot.id != PeerId::None) events_.emplace_back(PeerMoved{slot.id, client});
        }
    }

    /// Whether too many connections are pending. It counts ENet's peers, since ENet accepts a connect without an event.
    bool isBusyFor(IpAddress ip) const {
        const IpAddress network = ip.network();
        int pending = 0;
        int pendingFromThere = 0;
        for (const ENetPeer& peer : host_.peers()) {
            if (peer.state == ENET_PEER_STATE_DISCONNECTED || slots_[host_.indexOf(peer)].id != PeerId::None) continue;
            ++pending;
            if (addressOf(peer).ip.network() == network) ++pendingFromThere;
        }
        return pending >= maxPending || pendingFromThere >= maxPendingPerAddress ||
               admitted_.size() + pending >= slots_.size();
    }

    void handle(const ENetEvent& event) {
        Slot& slot = slots_[host_.indexOf(*event.peer)];
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            assert(!slot.link);
            slot = {.stage = Slot::Stage::Handshaking,
                    .deadline = now_ + handshakeTimeout,
                    .link = std::make_unique<SealedPeer>(*event.peer, now_),
                    .address = addressOf(*event.peer)};
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            drop(slot, CloseReason::Lost);
        } else if (!slot.link->sealing()) {
            takeOffer(slot, {event.packet->data, event.packet->dataLength});
        } else if (std::optional<OpenedFrame> frame = slot.link->open(event, now_)) {
            takeFrame(slot, std::move(*frame));
        }
    }

    void takeOffer(Slot& slot, ByteView offer) {
        const std::optional<Challenge> challenge = answerOffer(offer, EphemeralKey(), identity_, password_);
        if (!challenge) return refuse(slot, CloseReason::Malformed);
        slot.challenge = std::make_unique<Challenge>(*challenge);
        slot.link->sendInTheClear(challenge->message);
        slot.link->startSealing(challenge->agreement.keys);
        slot.path = std::make_unique<PathMonitor>(challenge->agreement, host_.pathTo(peerOf(slot)), host_.rawSender());
        connections_[slot.path->connection()] = &slot;
        pathsDue_ = now_; // Its first probe should be answered before the download begins.
        if (challenge->protocol != protocolVersion) refuse(slot, CloseReason::OtherVersion);
    }

    void takeFrame(Slot& slot, OpenedFrame frame) {
        if (frame.type == FrameType::Close) return drop(slot, CloseReason::Left);
        if (slot.stage == Slot::Stage::Handshaking && frame.type == FrameType::Proof)
            return takeProof(slot, frame.body);
        if (slot.stage != Slot::Stage::Admitted) return;
        if (!slot.messages.take(now_)) {
            events_.emplace_back(PeerLeft{slot.id, CloseReason::TooFast});
            sendClose(slot, CloseReason::TooFast, {});
        } else if (frame.type == FrameType::Message) {
            events_.emplace_back(PeerMessage{slot.id, frame.channel, std::move(frame.body)});
        }
    }

    void takeProof(Slot& slot, ByteView proof) {
        const std::unique_ptr<Challenge> challenge = std::move(slot.challenge);
        assert(challenge != nullptr);
        // The password is checked first. Otherwise a refusal for another reason could confirm a guess without counting
        // it.
        const std::optional<OpenedProof> opened = openProof(proof, *challenge);
        if (const auto refusal = gate_.judgePassword(opened.has_value(), slot.address.ip, now_)) {
            return refuse(slot, *refusal);
        }
        const Digest transcript = scopedTranscript(challenge->agreement.transcript, identity_.publicKey(), scope_);
        std::optional<ProvenClient> client = credentials_.check(opened->credentials, transcript);
        if (!client) return refuse(slot, CloseReason::Malformed);

        slot.stage = Slot::Stage::Admitted;
        slot.id = PeerId{++lastId_};
        slot.routes.emplace();
        admitted_[slot.id] = &slot;
        slot.link->sendFrame(FrameType::Welcome, opened->welcome);
        events_.emplace_back(PeerJoined{.peer = slot.id,
                                        .identity = std::move(client->identity),
                                        .address = slot.address,
                                        .hello = std::move(client->hello)});
    }

    void maintain(ENetPeer& peer) {
        Slot& slot = slots_[host_.indexOf(peer)];
        if (slot.link) {
            if (const std::optional<CloseReason> end = slot.link->maintain(now_)) return drop(slot, *end);
            const bool toldWhy = slot.stage == Slot::Stage::Closing && slot.link->controlDelivered();
            const bool overdue = slot.stage != Slot::Stage::Admitted && now_ >= slot.deadline;
            if (toldWhy || overdue) return drop(slot, CloseReason::Lost);
        } else if (peer.state == ENET_PEER_STATE_DISCONNECTED) {
            slot.stage = Slot::Stage::Free;
            return;
        } else if (slot.stage == Slot::Stage::Free) {
            slot = {.stage = Slot::Stage::Connecting, .deadline = now_ + connectTimeout};
        } else if (now_ < slot.deadline) {
            limitBackoff(peer);
        } else {
            enet_peer_reset(&peer);
            slot = {};
        }
        ++occupied_;
    }

    void maintainPaths() {
        pathsDue_ = now_ + pathInterval;
        for (const auto& [connection, slot] : connections_) {
            slot->path->update(now_, slot->link->quality().roundTrip);
            if (slot->routes && slot->routes->complaintDue(slot->link->lastHeard(), now_)) {
                slot->path->send(slot->path->path().route, path::Unheard{});
            }
        }
    }

    void refuse(Slot& slot, CloseReason reason) {
        events_.emplace_back(PeerRefused{slot.address, reason});
        if (slot.link->sealing()) return sendClose(slot, reason, {});
        drop(slot, reason);
    }

    void sendClose(Slot& slot, CloseReason reason, std::string_view detail) {
        admitted_.erase(std::exchange(slot.id, PeerId::None));
        slot.stage = Slot::Stage::Closing;
        slot.deadline = now_ + closeTimeout;
        slot.link->sendFrame(FrameType::Close, encodeCloseFrame(reason, detail));
    }

    void drop(Slot& slot, CloseReason reason) {
        if (admitted_.erase(slot.id) > 0) events_.emplace_back(PeerLeft{slot.id, reason});
        if (slot.path) connections_.erase(slot.path->connection());
        slot = {};
    }

    Identity identity_;
    Password password_;
    std::function<Voucher()> voucher_;
    PublicKey scope_; ///< The key that players' identities follow from.
    CredentialChecker credentials_;
    ServerStatus status_;
    ConnectionGate gate_;
    EnetHost host_;
    std::vector<Slot> slots_;
    std::unordered_map<PeerId, Slot*> admitted_;
    std::unordered_map<ConnectionId, Slot*> connections_; ///< The slots that have keys.
    std::optional<HubRegistration> hub_;
    int occupied_ = 0; ///< How many slots were in use when they were last maintained.
    std::uint32_t lastId_ = 0;
    Instant now_;
    Instant readAheadOf_;
    Instant pathsDue_ = Instant::min();
    std::vector<PeerEvent> events_;
};

} // namespace

std::unique_ptr<ServerTransport> listenOnUdp(const ListenSettings& settings) {
    return std::make_unique<UdpServer>(settings);
}

} // namespace stockade
