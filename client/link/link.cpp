#include "client/link/link.hpp"

#include "client/link/prediction/player_prediction.hpp"
#include "client/link/live/connection.hpp"
#include "client/link/live/link_meter.hpp"
#include "client/link/recording/recorder.hpp"
#include "shared/text/player_text.hpp"

#include <utility>

namespace stockade {
namespace {

using Decide = std::function<PlayerInput(const Scene&)>;

constexpr double ticksPerInputPacket = 2;
/// A longer frame is a stall, and its ticks are not made up for.
constexpr double mostTicksPerFrame = 15;
constexpr std::chrono::milliseconds overlayRequestPeriod{100};

/// Adds a frame's input to what earlier frames of the same tick had, so that no tap is lost, and no step that has been
/// drawn is taken back.
PlayerInput latched(const PlayerInput& earlier, PlayerInput input) {
    for (const auto button : {&PlayerInput::strike, &PlayerInput::shoot, &PlayerInput::dash, &PlayerInput::use}) {
        input.*button = input.*button || earlier.*button;
    }
    if (earlier.moveX != 0 || earlier.moveY != 0) {
        input.moveX = earlier.moveX;
        input.moveY = earlier.moveY;
    }
    return input;
}

/// Of the input clock. It slows while it is ahead of the server's, by enough to halve a backlog in about a second.
double paceFor(InputReceipt receipt) { return receipt.tooFast ? 1 - std::max(0.03, receipt.buffered / 200.0) : 1; }

Hello cleaned(Hello hello) {
    hello.name = cleanName(hello.name);
    return hello;
}

/// A spectator starts by a player, if there is one.
Vec2 firstSight(const MirroredMatch& match) {
    return match.roster.empty() ? match.map.shown().bounds().centre() : match.roster.front().position;
}

} // namespace

class Link::Parts {
public:
    Parts(LinkSettings settings, Instant now)
        : recorder(settings.record.empty() ? std::nullopt : std::make_optional<Recorder>(settings.record)),
          connection(std::move(settings.dialer), cleaned(settings.hello), now), start_(now), now_(now), heardAt_(now) {}

    /// Without `decide`, the ticks that are due take this frame's input.
    void update(Instant now, const PlayerInput& held, const Decide* decide) {
        const double elapsed = std::min(ticksOf(now - std::exchange(now_, now)), mostTicksPerFrame);
        receive();
        if (current() && !connection.failed()) {
            drawFrame(held, decide, elapsed);
            sendInput(elapsed);
            sendOverlayRequest();
        }
        connection.flush(now);
        meter.noteTime(now, connection.traffic(), connection.quality());
    }

    /// The mirror's match is the one on the present connection, and has loaded.
    [[nodiscard]] bool current() const { return mirror.match().loaded && welcomedAfter_ == connection.losses(); }
    [[nodiscard]] bool playing() const { return current() && mirror.match().drawable; }
    [[nodiscard]] Duration silence() const { return playing() ? now_ - heardAt_ : Duration{}; }

    [[nodiscard]] Vec2 focus() const {
        if (mirror.match().own.id != PlayerId::None) return avatar_.position();
        return mirror.match().map.shown().bounds().nearestTo(looking.value_or(Vec2{}));
    }

    std::optional<Recorder> recorder;
    Connection connection;
    Mirror mirror;
    Meter meter;
    AiOverlayRequest overlay;
    std::optional<Vec2> looking;

private:
    static double ticksOf(Duration span) { return std::chrono::duration<double>(span).count() * ticksPerSecond; }

    void receive() {
        for (const ReceivedMessage& message : connection.receive(now_)) {
            if (message.channel == Channel::Unreliable ? takeSnapshot(message.bytes) : takeMessages(message.bytes)) {
                continue;
            }
            connection.abandon();
            return;
        }
    }

    bool takeMessages(ByteView bytes) {
        const int welcomes = mirror.welcomes();
        if (!mirror.takeMessages(bytes)) return false;
        record(RecordType::Messages, bytes);
        if (mirror.welcomes() != welcomes) {
            welcomedAfter_ = connection.losses();
            avatar_ = Avatar(mirror);
            overlaySent_ = {};
            entered_ = false;
        }
        if (!looking && mirror.match().loaded) looking = firstSight(mirror.match());
        return true;
    }

    bool takeSnapshot(ByteView bytes) {
        const Mirror::Verdict verdict = current() ? mirror.takeSnapshot(bytes) : Mirror::Verdict::Ignored;
        if (verdict != Mirror::Verdict::Taken) return verdict == Mirror::Verdict::Ignored;
        record(RecordType::Snapshot, bytes);
        if (!std::exchange(entered_, true)) {
            meter.noteEntry(mirror.match(), connection.rejoining());
            connection.prove();
        }
        heardAt_ = now_;
        pace_ = paceFor(mirror.match().snapshots.taken().input);
        meter.noteSnapshot(mirror, bytes.size(), avatar_.reconcile());
        return true;
    }

    void record(RecordType type, ByteView bytes) {
        const std::optional<std::string> failure = recorder ? recorder->add(type, bytes, now_) : std::nullopt;
        if (failure) mirror.events().announcements.push_back({.text = *failure});
    }

    void drawFrame(const PlayerInput& held, const Decide* decide, double elapsed) {
        // Attacks name the moment that was on screen when they were made, so ticks come before the new frame.
        unsampled_ = latched(unsampled_, held);
        tickShare_ += elapsed * pace_;
        for (; tickShare_ >= 1 && avatar_.ready(); --tickShare_) {
            avatar_.step(decide != nullptr ? (*decide)(*mirror.scene()) : unsampled_);
            unsampled_ = held;
        }
        if (!avatar_.ready()) {
            tickShare_ = 0;
            unsampled_ = {};
        }
        mirror.draw(ticksOf(now_ - start_), avatar_.predicted());
        if (!mirror.match().drawable) return;
        meter.noteFrame(mirror.match(),
                        mirror.match().own.id != PlayerId::None ? mirror.match().own.motion.position : focus());
        avatar_.draw(unsampled_, static_cast<float>(tickShare_), tickSeconds * static_cast<float>(elapsed));
    }

    void sendInput(double elapsed) {
        // Half a tick early is on time, or frames that jitter about the period would make it three ticks.
        sinceSent_ += elapsed;
        if (sinceSent_ < ticksPerInputPacket - 0.5) return;
        sinceSent_ = std::min(sinceSent_ - ticksPerInputPacket, 0.25);
        const MirroredMatch& match = mirror.match();
        InputPacket packet{.epoch = match.welcome.epoch, .ack = match.snapshots.ack()};
        if (match.own.id == PlayerId::None) packet.view = focus();
        avatar_.report(packet);
        const Bytes bytes = encodeInput(packet);
        connection.send(Channel::Unreliable, bytes);
        if (packet.view) record(RecordType::Input, bytes);
    }

    void sendOverlayRequest() {
        MirroredMatch& match = mirror.match();
        if (!overlay.any()) match.aiOverlay = {};
        if (!match.welcome.overlayAllowed || overlay == overlaySent_ || now_ < overlayDue_) return;
        overlayDue_ = now_ + overlayRequestPeriod;
        overlaySent_ = overlay;
        connection.send(Channel::Control, encodeFromClient(overlay));
    }

    Avatar avatar_{mirror};
    Instant start_;
    Instant now_;
    Instant heardAt_;
    int welcomedAfter_ = -1; ///< So many losses.
    bool entered_ = false;   ///< A snapshot has followed the last Welcome.
    double pace_ = 1;
    PlayerInput unsampled_; ///< Of the frames since the last tick.
    double tickShare_ = 0;
    double sinceSent_ = 0; ///< Ticks.
    AiOverlayRequest overlaySent_;
    Instant overlayDue_;
};

Link::Link(LinkSettings settings, Instant now) : parts_(std::make_unique<Parts>(std::move(settings), now)) {}
Link::~Link() = default;

void Link::update(Instant now, const PlayerInput& input) { parts_->update(now, input, nullptr); }
void Link::update(Instant now, const Decide& decide) { parts_->update(now, {}, &decide); }

void Link::send(const ClientMessage& message) {
    const auto* say = std::get_if<Say>(&message);
    parts_->connection.send(Channel::Control, encodeFromClient(say ? Say{cleanChat(say->text)} : message));
}

void Link::requestAiOverlay(const AiOverlayRequest& request) {
    parts_->overlay = request.any() ? request : AiOverlayRequest{};
}
void Link::lookAt(Vec2 centre) { parts_->looking = centre; }

LinkState Link::state() const {
    const Connection& connection = parts_->connection;
    if (connection.failed()) return LinkState::Failed;
    if (parts_->playing()) return LinkState::Playing;
    if (connection.rejoining()) return LinkState::Rejoining;
    return parts_->mirror.welcomes() > 0 ? LinkState::Loading : LinkState::Connecting;
}

float Link::progress() const {
    switch (parts_->connection.progress()) {
    case LinkProgress::Handshaking: return 0.1F;
    case LinkProgress::Connected: return parts_->playing() ? 1 : 0.2F + 0.7F * parts_->mirror.match().map.progress();
    default: return 0;
    }
}

const LinkFailure& Link::failure() const { return parts_->connection.failure(); }
bool Link::awaitingRestart() const { return state() == LinkState::Rejoining && parts_->connection.awaitingRestart(); }
bool Link::paused() const { return parts_->mirror.match().paused; }
Duration Link::silence() const { return parts_->silence(); }
LinkGauges Link::gauges() const { return parts_->meter.gauges(); }
const LinkTotals& Link::totals() const { return parts_->meter.totals(); }

std::optional<Scene> Link::scene() const { return parts_->mirror.scene(); }
Vec2 Link::focus() const { return parts_->focus(); }
const Welcome& Link::welcome() const { return parts_->mirror.match().welcome; }
const AiOverlay& Link::aiOverlay() const { return parts_->mirror.match().aiOverlay; }
FeedEvents Link::takeEvents() { return std::exchange(parts_->mirror.events(), {}); }

} // namespace stockade
