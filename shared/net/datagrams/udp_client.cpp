// The client's end of the transport: a state machine that finds the routes to the server, queries on all of them for a
// cookie and its key, connects with ENet on the first that answers, and runs the handshake. docs/transport.md has the
// bytes of each step.
#include "shared/net/datagrams/udp_client.hpp"

#include "shared/net/datagrams/connect_failures.hpp"
#include "shared/net/datagrams/sealed_peer.hpp"
#include "shared/net/enet/enet_filter.hpp"
#include "shared/net/enet/enet_host.hpp"
#include "shared/net/enet/enet_internals.hpp"
#include "shared/net/paths/migration.hpp"
#include "shared/net/paths/path_monitor.hpp"
#include "shared/net/queries/query.hpp"
#include "shared/net/secure/credentials.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/net/secure/known_servers.hpp"

#include <fmt/core.h>

#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration queryInterval = 250ms;
constexpr Duration answerTimeout = 4s;
constexpr Duration connectTimeout = 3s; ///< After this it queries again, in case the server has restarted.
constexpr Duration joinTimeout = 30s;   ///< For the whole join, when the server answers but is busy.

constexpr std::string_view unprovenPassword = "The server could not prove that it knows the password.";

/// What all connections of one Dialer share.
struct Destination {
    DialSettings settings;
    std::string fingerprint; ///< Of the key that the server or its fleet must have. Empty to accept any key.
};

/// The key that the player's identity follows from, and that is pinned.
const PublicKey& scopeOf(const QueryAnswer& answer) {
    return answer.voucher ? answer.voucher->fleet : answer.status.key;
}

std::optional<LinkFailure> checkVoucher(const Voucher& voucher, const PublicKey& server) {
    if (!vouchesFor(voucher, server)) {
        return LinkFailure{CloseReason::Refused,
                           "The server could not prove that it belongs to the fleet that it names."};
    }
    if (voucher.expired(floor<std::chrono::seconds>(std::chrono::system_clock::now()))) {
        return LinkFailure{CloseReason::Refused, "The server's proof that it belongs to its fleet has run out. Check "
                                                 "this computer's date, and if that is right, tell the server's host."};
    }
    return std::nullopt;
}

std::optional<LinkFailure> checkServer(const QueryAnswer& answer, const Destination& destination) {
    const ServerStatus& status = answer.status;
    if (answer.voucher && !destination.settings.takesVouchers) {
        return LinkFailure{CloseReason::KeyChanged, "What answers there has a voucher, and not the fleet's own key."};
    }
    if (auto failure = answer.voucher ? checkVoucher(*answer.voucher, status.key) : std::nullopt) return failure;
    if (auto failure = checkKey(destination.settings.server, destination.fingerprint, status.key, scopeOf(answer))) {
        return failure;
    }
    if (status.protocol != protocolVersion) {
        const bool newer = status.protocol > protocolVersion;
        const std::string detail = fmt::format("It runs version {}. {}", status.version,
                                               newer ? "Update your game." : "Its host must update it.");
        return LinkFailure{CloseReason::OtherVersion, explain(CloseReason::OtherVersion, detail)};
    }
    return std::nullopt;
}

class UdpClient final : public ClientTransport {
public:
    UdpClient(std::shared_ptr<Destination> destination, ByteView hello, Instant now)
        : destination_(std::move(destination)), settings_(destination_->settings), hello_(hello.begin(), hello.end()),
          host_(1, [this](const Route& from, ByteView datagram) { return filter(from, datagram); }),
          finder_(settings_.server, host_.rawSender()), now_(now), stageDeadline_(now + lookupTimeout) {
        if (hello.size() > maxHelloBytes) throw std::length_error("the hello is over its limit");
        awaitLookup();
        if (stage_ == Stage::Searching) search();
    }

    UdpClient(const UdpClient&) = delete;
    UdpClient& operator=(const UdpClient&) = delete;

    ~UdpClient() override {
        if (link_ && link_->sealing()) sendClose();
    }

    std::vector<ReceivedMessage> receive(Instant now) override {
        if (stage_ == Stage::Closed) return {};
        now_ = now;
        host_.service([this](const ENetEvent& event) { handle(event); });
        for (const auto& [from, datagram] : std::exchange(pathFrames_, {})) takePathFrame(from, datagram);
        if (link_ && link_->maintain(now).has_value()) onConnectionLost();
        if (stage_ == Stage::LookingUp) awaitLookup();
        if (stage_ == Stage::Connecting) awaitConnect();
        if (stage_ == Stage::Searching) search();
        if (stage_ < Stage::Connected && now >= joinDeadline_) fail(CloseReason::Busy);
        if (selector_ && selector_->searchDue(now)) searchForRoute();
        // In play, acknowledgements wait for the caller's flush, and share a datagram with its input.
        if (stage_ != Stage::Connected || received_.empty()) host_.flush();
        if (path_) path_->update(now, link_->quality().roundTrip);
        return welcomed_ ? std::exchange(received_, {}) : std::vector<ReceivedMessage>{};
    }

    void send(Channel channel, ByteView bytes) override {
        if (stage_ == Stage::Connected) link_->sendMessage(channel, bytes);
    }

    void flush(Instant /*now*/) override { host_.flush(); }

    LinkProgress progress() const override {
        if (stage_ <= Stage::Searching) return LinkProgress::Searching;
        if (stage_ < Stage::Connected) return LinkProgress::Handshaking;
        return stage_ == Stage::Connected ? LinkProgress::Connected : LinkProgress::Closed;
    }

    const LinkFailure& failure() const override { return failure_; }
    std::size_t payloadBudget() const override {
        return path_ ? link_->payloadBudget(path_->path().maxBytes) : maxUnreliableBytes;
    }

    LinkQuality quality() const override {
        LinkQuality quality = link_ ? link_->quality() : LinkQuality{};
        quality.relayed = selector_ && selector_->current().relayed();
        return quality;
    }

    LinkTraffic traffic() const override { return host_.traffic(); }

private:
    enum class Stage { LookingUp, Searching, Connecting, Handshaking, Connected, Closed };

    struct TimedAnswer {
        QueryAnswer answer;
        Route from;
        Duration roundTrip{};
    };

    ENetPeer& peer() const { return host_.peers().front(); }

    /// Deals with all that is not for ENet, and says whether ENet may have the datagram.
    bool filter(const Route& from, ByteView datagram) {
        if (stage_ > Stage::Searching && isOrdinaryTraffic(datagram, host_.peers())) {
            if (selector_) selector_->noteHeard(from, now_);
            return true;
        }
        if (connectionOfPathFrame(datagram)) {
            // It waits for ENet's events, one of which may bring the keys that open it.
            if (datagram.size() <= maxDatagramBytes)
                pathFrames_.emplace_back(from, Bytes(datagram.begin(), datagram.end()));
        } else if (const std::optional<QueryAnswer> answer = decodeAnswer(datagram)) {
            const std::optional<Duration> roundTrip = queries_.roundTripOf(*answer, now_);
            const bool awaited = stage_ == Stage::Searching && (!answer_ || answer_->from.relayed());
            if (awaited && roundTrip && finder_.matches(answer->status.key)) answer_ = {*answer, from, *roundTrip};
        } else if (finder_.receive(from, datagram, now_)) {
            tryRoutes();
        }
        return false;
    }

    void awaitLookup() {
        if (!finder_.lookedUp()) {
            if (now_ >= stageDeadline_) fail(finder_.timeoutFailure());
            return;
        }
        stage_ = Stage::Searching;
        stageDeadline_ = now_ + answerTimeout;
        joinDeadline_ = now_ + joinTimeout;
    }

    void search() {
        if (const std::optional<TimedAnswer> found = std::exchange(answer_, std::nullopt)) {
            if (auto failure = checkServer(found->answer, *destination_)) return fail(std::move(*failure));
            if (!found->answer.status.busy) return connect(*found);
            stageDeadline_ = now_ + answerTimeout;
        }
        if (finder_.failure() || now_ >= stageDeadline_) return fail(finder_.timeoutFailure());
        if (queries_.ask(now_)) searchForRoute();
    }

    void searchForRoute() {
        finder_.askHub(now_);
        tryRoutes();
    }

    /// Before the join it sends a query on each route, and after it a ping.
    void tryRoutes() {
        if (stage_ == Stage::Searching) {
            for (const Route& route : finder_.routes()) host_.sendRaw(route, queries_.queryAt(now_));
        } else if (selector_) {
            for (const Route& route : selector_->routesToPing(finder_, now_)) path_->send(route, path::Ping{});
        }
    }

    void takePathFrame(const Route& from, ByteView datagram) {
        const std::optional<PathCipher::Opened> opened = path_ ? path_->receive(datagram) : std::nullopt;
        if (!opened || !selector_) return;
        if (std::holds_alternative<path::Unheard>(opened->frame) && from == selector_->current())
            selector_->noteUnheard(now_);
        const auto* challenge = std::get_if<path::Challenge>(&opened->frame);
        if (challenge == nullptr || !selector_->choose(from, finder_, now_)) return;
        path_->send(from, path::Response{challenge->cookie});
        if (from == path_->path().route) return;
        host_.moveTo(peer(), from);
        path_->restart();
    }

    void connect(const TimedAnswer& found) {
        server_ = found.answer.status.key;
        scope_ = scopeOf(found.answer);
        finder_.add(found.from);
        // The random part spreads out the retries of a crowd that has found the server busy.
        const auto roundTrip = std::chrono::ceil<std::chrono::milliseconds>(found.roundTrip + 100ms);
        setExpectedRoundTrip(host_.connect(found.from, found.answer.cookie),
                             roundTrip + std::chrono::milliseconds(secureRandom<std::uint8_t>()));
        stage_ = Stage::Connecting;
        stageDeadline_ = now_ + connectTimeout;
    }

    void awaitConnect() {
        limitBackoff(peer());
        if (now_ >= stageDeadline_) onConnectionLost();
    }

    void handle(const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            link_.emplace(*event.peer, now_);
            link_->sendInTheClear(makeOffer(ephemeral_.emplace(), protocolVersion));
            stage_ = Stage::Handshaking;
        } else if (event.type == ENET_EVENT_TYPE_DISCONNECT) {
            onConnectionLost();
        } else if (!link_->sealing()) {
            if (Channel{event.channelID} == Channel::Control)
                takeChallenge({event.packet->data, event.packet->dataLength});
        } else if (std::optional<OpenedFrame> frame = link_->open(event, now_)) {
            takeFrame(std::move(*frame));
        }
    }

    void takeChallenge(ByteView challenge) {
        const auto agreement = checkChallenge(challenge, makeOffer(*ephemeral_, protocolVersion), *ephemeral_, server_);
        if (!agreement) return fail(CloseReason::Malformed, "The server could not prove that its key is its own.");
        link_->startSealing(agreement->keys);
        path_.emplace(*agreement, host_.pathTo(peer()), host_.rawSender());
        // The answer to the query also says whether there is a password, but only the challenge is signed.
        const bool asked = agreement->serverShare.has_value();
        if (asked == settings_.password.empty()) {
            sendClose();
            return fail(asked ? CloseReason::PasswordNeeded : CloseReason::NoPasswordAsked);
        }
        const Digest transcript = scopedTranscript(agreement->transcript, server_, scope_);
        const Bytes credentials = makeCredentials(settings_.identity, scope_, transcript, hello_);
        std::optional<Proof> proof = makeProof(*agreement, *ephemeral_, settings_.password, credentials);
        ephemeral_.reset();
        if (!proof) return fail(CloseReason::Malformed, unprovenPassword);
        proof_ = std::move(*proof);
        link_->sendFrame(FrameType::Proof, proof_.message);
    }

    void takeFrame(OpenedFrame frame) {
        if (frame.type == FrameType::Close) {
            const CloseFrame closing = decodeCloseFrame(frame.body);
            return fail(closing.reason, closing.detail);
        }
        if (frame.type == FrameType::Welcome && !welcomed_) takeWelcome(frame.body);
        if (frame.type == FrameType::Message) takeMessage({frame.channel, std::move(frame.body)});
    }

    void takeWelcome(ByteView welcome) {
        if (!isValidWelcome(welcome, proof_)) return fail(CloseReason::Malformed, unprovenPassword);
        stage_ = Stage::Connected;
        welcomed_ = true;
        selector_.emplace(path_->path().route, now_);
        pinServer();
    }

    void takeMessage(ReceivedMessage message) {
        if (!welcomed_) earlyBytes_ += sizeof message + message.bytes.size();
        if (earlyBytes_ > maxBacklogBytes) return fail(CloseReason::Malformed);
        received_.push_back(std::move(message));
    }

    void sendClose() {
        link_->sendFrame(FrameType::Close, encodeCloseFrame(CloseReason::Left, {}));
        host_.flush();
    }

    void pinServer() {
        destination_->fingerprint = fingerprintOf(scope_);
        if (settings_.knownServers.empty() || settings_.server.invite) return; // An invite is its own pin.
        try {
            pinFingerprint(settings_.knownServers, settings_.server, destination_->fingerprint);
        } catch (const std::runtime_error&) { // NOLINT(bugprone-empty-catch): a full disk is no reason not to play.
        }
    }

    /// Starts the join again, unless it was complete, or a retry would give an impostor a second guess at the password.
    void onConnectionLost() {
        if (stage_ == Stage::Connected || !proof_.welcome.empty()) return fail(CloseReason::Lost);
        disconnect();
        received_.clear();
        stage_ = Stage::Searching;
        stageDeadline_ = now_ + answerTimeout;
    }

    void fail(CloseReason reason, std::string_view detail = {}) { fail({reason, explain(reason, detail)}); }

    void fail(LinkFailure failure) {
        failure_ = std::move(failure);
        stage_ = Stage::Closed;
        disconnect();
    }

    void disconnect() {
        selector_.reset();
        path_.reset();
        link_.reset();
        enet_peer_reset(&peer());
    }

    std::shared_ptr<Destination> destination_;
    const DialSettings& settings_;
    Bytes hello_;
    QueryScheduler queries_{queryInterval};
    std::optional<TimedAnswer> answer_;
    EnetHost host_;
    RouteFinder finder_;
    std::optional<SealedPeer> link_;
    std::optional<PathMonitor> path_;       ///< Once there are keys.
    std::optional<RouteSelector> selector_; ///< Once it is connected.
    std::vector<std::pair<Route, Bytes>> pathFrames_;

    Stage stage_ = Stage::LookingUp;
    Instant now_;
    Instant stageDeadline_;
    Instant joinDeadline_ = Instant::max();
    PublicKey server_{};
    PublicKey scope_{};
    std::optional<EphemeralKey> ephemeral_;
    Proof proof_;
    bool welcomed_ = false; ///< Until its Welcome proves the password, the server's messages are held back.

    std::vector<ReceivedMessage> received_;
    std::size_t earlyBytes_ = 0; ///< The size of the messages that arrived before the Welcome.
    LinkFailure failure_;
};

} // namespace

Dialer udpDialer(DialSettings settings) {
    const std::string pinned =
        settings.knownServers.empty() ? "" : pinnedFingerprint(settings.knownServers, settings.server);
    std::string fingerprint = settings.server.fingerprint.empty() ? pinned : settings.server.fingerprint;
    auto destination = std::make_shared<Destination>(std::move(settings), std::move(fingerprint));
    return [destination](ByteView hello, Instant now) { return std::make_unique<UdpClient>(destination, hello, now); };
}

} // namespace stockade
