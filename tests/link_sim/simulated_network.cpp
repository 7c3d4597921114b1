#include "tests/link_sim/simulated_network.hpp"

#include "shared/math/random.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

struct Parcel {
    enum class Kind { Greeting, Message, Farewell, Ping };

    Kind kind = Kind::Message;
    Channel channel = Channel::Control;
    Bytes bytes;
    LinkFailure farewell;
    Instant notBefore;        ///< When it is next sent.
    std::uint64_t number = 0; ///< Within its channel.
};

/// One direction of one connection.
class Lane {
public:
    LinkTraffic traffic; ///< Out is what was sent, and in is what arrived.
    Duration longestWait{};

    explicit Lane(Instant now) : heard_(now), pinged_(now) {}

    void push(Parcel parcel) {
        parcel.number = pushed_[static_cast<std::size_t>(parcel.channel)]++;
        if (parcel.channel == Channel::Bulk) bulkBacklog_ += parcel.bytes.size();
        unsent_.push_back(std::move(parcel));
    }

    void transmit(Instant now, const LinkConditions& link, Random& dice) {
        for (; !bulkArrivals_.empty() && bulkArrivals_.front().first + link.delay <= now; bulkArrivals_.pop_front()) {
            bulkBacklog_ -= bulkArrivals_.front().second;
        }
        for (; !waits_.empty() && waits_.front().first + 2 * link.delay <= now; waits_.pop_front()) {
            usualWait_ += (waits_.front().second - usualWait_) / 8;
        }
        if (now - pinged_ >= 500ms) {
            pinged_ = now;
            unsent_.push_back({.kind = Parcel::Kind::Ping, .channel = Channel::Unreliable});
        }
        const auto travel = [&] {
            const auto wobble = std::chrono::duration_cast<Duration>(link.jitter * double{dice.between(-1, 1)});
            return std::max(Duration{}, link.delay + wobble);
        };
        for (Parcel& parcel : std::exchange(unsent_, {})) {
            if (parcel.notBefore > now) {
                unsent_.push_back(std::move(parcel));
                continue;
            }
            traffic.bytesOut += sizeOf(parcel);
            ++traffic.datagramsOut;
            const std::optional<Instant> departure = dice.chance(link.loss) ? std::nullopt : enqueue(parcel, now, link);
            if (departure) {
                const Duration time = travel();
                flying_.emplace(*departure + (dice.chance(link.duplicates) ? std::min(time, travel()) : time), parcel);
            } else if (parcel.channel != Channel::Unreliable) {
                parcel.notBefore = now + 2 * (link.delay + link.jitter) + usualWait_ + 10ms;
                unsent_.push_back(std::move(parcel));
            }
        }
    }

    std::vector<Parcel> deliver(Instant now) {
        std::vector<Parcel> arrived;
        while (!flying_.empty() && flying_.begin()->first <= now) {
            Parcel parcel = std::move(flying_.extract(flying_.begin()).mapped());
            heard_ = now;
            traffic.bytesIn += sizeOf(parcel);
            ++traffic.datagramsIn;
            const auto channel = static_cast<std::size_t>(parcel.channel);
            if (parcel.channel == Channel::Unreliable) {
                if (parcel.kind == Parcel::Kind::Message) arrived.push_back(std::move(parcel));
                continue;
            }
            if (parcel.channel == Channel::Bulk) bulkArrivals_.emplace_back(now, parcel.bytes.size());
            early_[channel][parcel.number] = std::move(parcel);
            while (auto next = early_[channel].extract(delivered_[channel])) {
                arrived.push_back(std::move(next.mapped()));
                ++delivered_[channel];
            }
        }
        return arrived;
    }

    [[nodiscard]] Duration silence(Instant now) const { return now - heard_; }
    [[nodiscard]] std::size_t bulkBacklog() const { return bulkBacklog_; }
    /// What the queue adds to the round trip. As in ENet, it is a moving mean over acknowledged datagrams.
    [[nodiscard]] Duration usualWait() const { return usualWait_; }

private:
    /// Gives when the datagram has passed the link's narrowest point, or nothing if it is dropped there.
    std::optional<Instant> enqueue(const Parcel& parcel, Instant now, const LinkConditions& link) {
        constexpr std::size_t ipAndUdpHeaders = 28;
        Instant departure = now;
        if (link.kbitPerSecond > 0) {
            const Duration wait = std::max(freeAt_ - now, Duration{});
            if (wait > link.queue) return std::nullopt;
            const auto bits = static_cast<std::int64_t>(8 * (sizeOf(parcel) + ipAndUdpHeaders));
            freeAt_ = now + wait + bits * Duration(1ms) / link.kbitPerSecond;
            if (!link.policed) {
                departure = freeAt_;
                longestWait = std::max(longestWait, wait);
            }
        }
        if (parcel.channel != Channel::Unreliable || parcel.kind == Parcel::Kind::Ping) {
            waits_.emplace_back(departure, departure - now);
        }
        return departure;
    }

    static std::size_t sizeOf(const Parcel& parcel) {
        constexpr std::size_t pingAndAcknowledgement = 18;
        return parcel.kind == Parcel::Kind::Ping ? pingAndAcknowledgement : parcel.bytes.size() + datagramOverheadBytes;
    }

    std::vector<Parcel> unsent_;
    std::multimap<Instant, Parcel> flying_;
    std::array<std::map<std::uint64_t, Parcel>, channelCount> early_;
    std::array<std::uint64_t, channelCount> pushed_{};
    std::array<std::uint64_t, channelCount> delivered_{};
    Instant heard_;
    Instant pinged_;
    Instant freeAt_; ///< When the queue will have emptied.

    // What the sender learns from acknowledgements, and what is on its way back in them.
    std::size_t bulkBacklog_ = 0;
    Duration usualWait_{};
    std::deque<std::pair<Instant, std::size_t>> bulkArrivals_;
    std::deque<std::pair<Instant, Duration>> waits_;
};

struct Circuit {
    int player = 0;
    Endpoint from;
    Lane up;
    Lane down;
    bool admitted = false;
    bool closed = false; ///< By the server.
};

Parcel messageParcel(Channel channel, ByteView bytes, const LinkConditions& link) {
    checkMessageSize(channel, bytes.size(), link.payloadBudget);
    return {.channel = channel, .bytes = {bytes.begin(), bytes.end()}};
}

LinkQuality qualityOf(const Circuit& circuit, const LinkConditions& link) {
    return {.roundTrip = 2 * link.delay + circuit.up.usualWait() + circuit.down.usualWait(), .loss = link.loss};
}

} // namespace

struct SimulatedNetwork::Medium {
    LinkConditions common;
    std::map<int, LinkConditions> particular;
    Random dice;
    ServerStatus status;
    std::uint32_t lastPeer = 0;
    std::map<PeerId, std::shared_ptr<Circuit>> circuits; ///< That the server knows of, or is about to.

    [[nodiscard]] const LinkConditions& of(const Circuit& circuit) const {
        const auto own = particular.find(circuit.player);
        return own == particular.end() ? common : own->second;
    }
};

namespace {

using Medium = SimulatedNetwork::Medium;

class SimulatedServer final : public ServerTransport {
public:
    explicit SimulatedServer(std::shared_ptr<Medium> medium) : medium_(std::move(medium)) {
        std::erase_if(medium_->circuits, [](const auto& each) { return each.second->admitted; });
    }

    void wait(Instant /*deadline*/) override {}
    void linger(Instant /*deadline*/) override { flush(now_); }

    std::vector<PeerEvent> receive(Instant now) override {
        std::vector<PeerEvent> events;
        std::erase_if(medium_->circuits,
                      [&](const auto& each) { return !serve(each.first, *each.second, now, events); });
        flush(now);
        return events;
    }

    void send(PeerId peer, Channel channel, ByteView bytes) override {
        if (Circuit* circuit = find(peer)) circuit->down.push(messageParcel(channel, bytes, medium_->of(*circuit)));
    }

    void flush(Instant now) override {
        now_ = now;
        for (const auto& [peer, circuit] : medium_->circuits) {
            if (!circuit->admitted) continue;
            circuit->down.transmit(now, medium_->of(*circuit), medium_->dice);
            traffic_.bytesOut += std::exchange(circuit->down.traffic.bytesOut, 0);
            traffic_.datagramsOut += std::exchange(circuit->down.traffic.datagramsOut, 0);
            traffic_.bytesIn += std::exchange(circuit->up.traffic.bytesIn, 0);
            traffic_.datagramsIn += std::exchange(circuit->up.traffic.datagramsIn, 0);
        }
    }

    void close(PeerId peer, CloseReason reason, std::string_view detail) override {
        Circuit* circuit = find(peer);
        if (!circuit) return;
        circuit->down.push({.kind = Parcel::Kind::Farewell, .farewell = {reason, explain(reason, detail)}});
        circuit->closed = true;
    }

    void setStatus(const ServerStatus& status) override { medium_->status = status; }
    std::size_t payloadBudget(PeerId peer) const override { return conditionsOf(peer).payloadBudget; }

    std::size_t bulkBacklog(PeerId peer) const override {
        const Circuit* circuit = find(peer);
        return circuit ? circuit->down.bulkBacklog() : 0;
    }

    LinkQuality quality(PeerId peer) const override {
        const Circuit* circuit = find(peer);
        return circuit ? qualityOf(*circuit, medium_->of(*circuit)) : LinkQuality{};
    }

    LinkTraffic traffic() const override { return traffic_; }
    Endpoint address() const override { return {IpAddress::Loopback, defaultPort}; }

private:
    Circuit* find(PeerId peer) const {
        const auto found = medium_->circuits.find(peer);
        return found == medium_->circuits.end() || found->second->closed ? nullptr : found->second.get();
    }

    const LinkConditions& conditionsOf(PeerId peer) const {
        const Circuit* circuit = find(peer);
        return circuit ? medium_->of(*circuit) : medium_->common;
    }

    /// False once the connection is over.
    static bool serve(PeerId peer, Circuit& circuit, Instant now, std::vector<PeerEvent>& events) {
        const auto end = [&](CloseReason reason) {
            if (circuit.admitted && !circuit.closed) events.emplace_back(PeerLeft{peer, reason});
            return false;
        };
        for (Parcel& parcel : circuit.up.deliver(now)) {
            if (parcel.kind == Parcel::Kind::Farewell) return end(CloseReason::Left);
            if (parcel.kind == Parcel::Kind::Greeting) {
                circuit.admitted = true;
                circuit.down.push({.kind = Parcel::Kind::Greeting});
                events.emplace_back(
                    PeerJoined{peer, simulatedIdentity(circuit.player), circuit.from, std::move(parcel.bytes)});
            } else if (!circuit.closed) {
                events.emplace_back(PeerMessage{peer, parcel.channel, std::move(parcel.bytes)});
            }
        }
        return circuit.up.silence(now) < silenceLimit || end(CloseReason::Lost);
    }

    std::shared_ptr<Medium> medium_;
    LinkTraffic traffic_;
    Instant now_;
};

class SimulatedClient final : public ClientTransport {
public:
    SimulatedClient(std::shared_ptr<Medium> medium, std::shared_ptr<Circuit> circuit, Instant now)
        : medium_(std::move(medium)), circuit_(std::move(circuit)), now_(now) {}
    SimulatedClient(const SimulatedClient&) = delete;
    SimulatedClient& operator=(const SimulatedClient&) = delete;

    ~SimulatedClient() override {
        circuit_->up.push({.kind = Parcel::Kind::Farewell});
        flush(now_);
    }

    std::vector<ReceivedMessage> receive(Instant now) override {
        if (progress_ == LinkProgress::Closed) return {};
        std::vector<ReceivedMessage> messages;
        for (Parcel& parcel : circuit_->down.deliver(now)) {
            if (parcel.kind == Parcel::Kind::Farewell) {
                fail(parcel.farewell);
                return messages;
            }
            progress_ = LinkProgress::Connected;
            if (parcel.kind == Parcel::Kind::Message) messages.push_back({parcel.channel, std::move(parcel.bytes)});
        }
        const bool connected = progress_ == LinkProgress::Connected;
        if (circuit_->down.silence(now) >= (connected ? silenceLimit : 4s)) {
            const CloseReason reason = connected ? CloseReason::Lost : CloseReason::NoAnswer;
            fail({reason, explain(reason)});
        }
        flush(now);
        return messages;
    }

    void send(Channel channel, ByteView bytes) override {
        if (progress_ == LinkProgress::Connected) circuit_->up.push(messageParcel(channel, bytes, link()));
    }

    void flush(Instant now) override {
        now_ = now;
        if (progress_ != LinkProgress::Closed) circuit_->up.transmit(now, link(), medium_->dice);
    }

    LinkProgress progress() const override { return progress_; }
    const LinkFailure& failure() const override { return failure_; }
    std::size_t payloadBudget() const override { return link().payloadBudget; }
    LinkQuality quality() const override { return qualityOf(*circuit_, link()); }

    LinkTraffic traffic() const override {
        const LinkTraffic& in = circuit_->down.traffic;
        const LinkTraffic& out = circuit_->up.traffic;
        return {in.bytesIn, out.bytesOut, in.datagramsIn, out.datagramsOut};
    }

private:
    const LinkConditions& link() const { return medium_->of(*circuit_); }

    void fail(const LinkFailure& failure) {
        progress_ = LinkProgress::Closed;
        failure_ = failure;
    }

    std::shared_ptr<Medium> medium_;
    std::shared_ptr<Circuit> circuit_;
    Instant now_;
    LinkProgress progress_ = LinkProgress::Searching;
    LinkFailure failure_;
};

} // namespace

SimulatedNetwork::SimulatedNetwork(LinkConditions conditions, std::uint64_t seed)
    : medium_(std::make_shared<Medium>(Medium{.common = conditions, .dice = Random(seed)})) {}

std::unique_ptr<ServerTransport> SimulatedNetwork::listen() { return std::make_unique<SimulatedServer>(medium_); }

Dialer SimulatedNetwork::dialer(int player, IpAddress from) {
    return [medium = medium_, player, from](ByteView hello, Instant now) {
        if (hello.size() > maxHelloBytes) throw std::length_error("the hello is over its limit");
        const Endpoint address{from, static_cast<std::uint16_t>(++medium->lastPeer)};
        const auto circuit = std::make_shared<Circuit>(Circuit{player, address, Lane(now), Lane(now)});
        circuit->up.push({.kind = Parcel::Kind::Greeting, .bytes = {hello.begin(), hello.end()}});
        medium->circuits[PeerId{medium->lastPeer}] = circuit;
        auto client = std::make_unique<SimulatedClient>(medium, circuit, now);
        client->flush(now);
        return client;
    };
}

void SimulatedNetwork::setConditions(const LinkConditions& conditions) { medium_->common = conditions; }

void SimulatedNetwork::setConditions(int player, const LinkConditions& conditions) {
    medium_->particular[player] = conditions;
}

QueueWaits SimulatedNetwork::takeLongestWaits() {
    QueueWaits longest;
    for (const auto& [peer, circuit] : medium_->circuits) {
        longest.up = std::max(longest.up, std::exchange(circuit->up.longestWait, {}));
        longest.down = std::max(longest.down, std::exchange(circuit->down.longestWait, {}));
    }
    return longest;
}

const ServerStatus& SimulatedNetwork::status() const { return medium_->status; }

std::string simulatedIdentity(int player) {
    Random bits(player);
    PublicKey key;
    for (std::uint8_t& byte : key) byte = static_cast<std::uint8_t>(bits.next());
    return fingerprintOf(key);
}

} // namespace stockade
