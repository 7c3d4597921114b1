// The network half of the client's frame, which Link::Parts::update runs in this order:
//
//   receive -> confirmed state -> reconcile -> input -> predict -> send -> interpolate -> scene
#include "client/link/link.hpp"

#include "client/link/live/connection.hpp"
#include "client/link/live/input_sampler.hpp"
#include "client/link/live/link_meter.hpp"
#include "client/link/media/media_download.hpp"
#include "client/link/recording/recorder.hpp"
#include "client/link/scene_builder.hpp"
#include "shared/text/player_text.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

using Decide = std::function<PlayerInput(const Scene&)>;

constexpr std::chrono::milliseconds overlayRequestPeriod{100};

double ticksOf(Duration span) { return std::chrono::duration<double>(span).count() * ticksPerSecond; }

Hello cleaned(Hello hello) {
    hello.name = cleanName(hello.name);
    return hello;
}

/// A spectator starts by looking at a player, if there is one.
Vec2 firstView(const ConfirmedMatch& match) {
    return match.roster.empty() ? match.map.grid().bounds().centre() : match.roster.front().position;
}

} // namespace

class Link::Parts {
public:
    Parts(LinkSettings settings, Instant now)
        : recorder_(settings.record.empty() ? std::nullopt : std::make_optional<Recorder>(settings.record)),
          connection_(std::move(settings.dialer), cleaned(settings.hello), now), start_(now), now_(now),
          lastSnapshotAt_(now) {
        if (!settings.mediaCache.empty()) download_.emplace(MediaCache(std::move(settings.mediaCache)));
    }

    /// With `decide`, each tick's input comes from it and not from `held`.
    void update(Instant now, const PlayerInput& held, const Decide* decide) {
        const double elapsed = ticksInFrame(now - std::exchange(now_, now));
        receive();
        if (loaded() && !connection_.failed()) {
            if (download_) fetchMedia(*download_);
            // An attack names the moment that was on screen when it was made, so input comes before the new frame.
            runInput(held, decide, elapsed);
            sendInput(elapsed);
            sendOverlayRequest();
            interpolation_.advance(match(), ticksOf(now - start_), match().welcome.seat, events_);
            if (interpolation_.started()) {
                sceneBuilder_.build(match(), interpolation_, predict(elapsed));
                meter_.noteFrame(match(), interpolation_,
                                 match().spectating() ? focus() : prediction_.motion().position);
            }
        }
        connection_.flush(now);
        meter_.noteTime(now, connection_.traffic(), connection_.quality());
    }

private:
    friend class Link;

    [[nodiscard]] const ConfirmedMatch& match() const { return confirmed_.match(); }
    /// Whether the match has loaded, and came over the present connection and not over one that was lost.
    [[nodiscard]] bool loaded() const { return match().loaded && lossesAtWelcome_ == connection_.losses(); }
    [[nodiscard]] bool playing() const { return loaded() && interpolation_.started(); }
    [[nodiscard]] std::optional<Scene> scene() const { return sceneBuilder_.scene(match(), interpolation_); }

    [[nodiscard]] Vec2 focus() const {
        if (!match().spectating()) return prediction_.character().position;
        return match().map.grid().bounds().nearestTo(spectatorView_.value_or(Vec2{}));
    }

    void receive() {
        for (const auto& [channel, bytes] : connection_.receive(now_)) {
            const bool wellFormed = channel == Channel::Unreliable ? receiveSnapshot(bytes) : receiveMessages(bytes);
            if (!wellFormed) return connection_.abandon();
        }
    }

    bool receiveMessages(ByteView bytes) {
        const int welcomes = confirmed_.welcomes();
        const bool wellFormed = confirmed_.applyMessages(bytes, events_);
        if (confirmed_.welcomes() != welcomes) beginMatch();
        if (!wellFormed) return false;
        interpolation_.noteMessages(match());
        if (match().newMediaChunks.empty()) {
            record(RecordType::Messages, bytes);
        } else if (recorder_) {
            record(RecordType::Messages, withoutMediaChunks(bytes));
        }
        if (download_ && match().loaded) receiveMedia(*download_);
        if (!spectatorView_ && match().loaded) spectatorView_ = firstView(match());
        return true;
    }

    void receiveMedia(MediaDownload& download) {
        if (std::exchange(mediaChanges_, confirmed_.mediaChanges()) != confirmed_.mediaChanges())
            download.expect(match().media);
        for (const MediaChunk& chunk : match().newMediaChunks) download.take(chunk);
    }

    void fetchMedia(MediaDownload& download) {
        const MediaRequest request = download.beginIfDue(now_);
        if (!request.files.empty()) connection_.send(Channel::Control, encodeFromClient(request));
        for (const std::shared_ptr<const Bytes>& file : download.takeNewFiles()) record(RecordType::Media, *file);
        if (const std::optional<std::string> failure = download.takeCacheFailure())
            events_.announcements.push_back({.text = "The mods' files will be fetched again next time: " + *failure});
    }

    void beginMatch() {
        lossesAtWelcome_ = connection_.losses();
        hasSnapshot_ = false;
        prediction_ = {};
        interpolation_ = {};
        sceneBuilder_ = {};
        overlaySent_ = {};
    }

    bool receiveSnapshot(ByteView bytes) {
        using Verdict = ConfirmedState::Verdict;
        const Verdict verdict = loaded() ? confirmed_.applySnapshot(bytes) : Verdict::Stale;
        if (verdict == Verdict::Stale) return true;
        if (verdict == Verdict::Malformed) return false;
        const std::size_t unitsChanged = interpolation_.noteSnapshot(match(), verdict == Verdict::Restarted);
        const float correction = prediction_.reconcile(match());
        input_.adjustPace(match().snapshots.taken());

        record(RecordType::Snapshot, bytes);
        if (!std::exchange(hasSnapshot_, true)) {
            meter_.noteEntry(match(), connection_.rejoining());
            connection_.markPlaying();
        }
        lastSnapshotAt_ = now_;
        meter_.noteSnapshot(now_, match(), bytes.size(), unitsChanged, correction);
        meter_.noteInputsRun(now_, prediction_.inputsRun());
        return true;
    }

    [[nodiscard]] bool canMakeInput() const {
        return interpolation_.started() && !match().paused && !match().spectating() && prediction_.hasRoom();
    }

    /// Makes an input for each tick that has ended, and runs it on the predicted character.
    void runInput(const PlayerInput& held, const Decide* decide, double elapsed) {
        input_.addFrame(held, elapsed);
        while (canMakeInput()) {
            std::optional<PlayerInput> input = input_.nextTick();
            if (!input) return;
            if (decide != nullptr) {
                sceneBuilder_.updateOwn(match(), prediction_);
                input = (*decide)(*scene());
            }
            prediction_.step(match(), *input, interpolation_, events_);
        }
        input_.discard();
    }

    void sendInput(double elapsed) {
        if (!input_.packetDue(elapsed)) return;
        InputPacket packet{.epoch = match().welcome.epoch, .ack = match().snapshots.ack()};
        if (match().spectating()) packet.view = focus();
        prediction_.addPendingInputs(packet);
        if (hasSnapshot_) packet.arrival = arrivalStampOf(lastSnapshotAt_ - start_);
        const Bytes bytes = encodeInputWithin(packet, connection_.payloadBudget());
        connection_.send(Channel::Unreliable, bytes);
        if (!packet.inputs.empty()) meter_.noteInputsSent(now_, packet.last());
        if (packet.view) record(RecordType::Input, bytes);
    }

    void sendOverlayRequest() {
        if (!overlayWanted_.any()) overlaysHidden_ = confirmed_.aiOverlays();
        if (!match().welcome.overlayAllowed || overlayWanted_ == overlaySent_ || now_ < overlayDue_) return;
        overlayDue_ = now_ + overlayRequestPeriod;
        overlaySent_ = overlayWanted_;
        connection_.send(Channel::Control, encodeFromClient(overlayWanted_));
    }

    /// Advances the prediction by one frame, and gives it. A spectator has none.
    const PlayerPrediction* predict(double elapsed) {
        if (match().spectating()) return nullptr;
        prediction_.advance(match(), interpolation_.scene(match()), input_.partial(), input_.tickShare(),
                            tickSeconds * static_cast<float>(elapsed), events_);
        return &prediction_;
    }

    void record(RecordType type, ByteView bytes) {
        if (bytes.empty()) return;
        const std::optional<std::string> failure = recorder_ ? recorder_->add(type, bytes, now_) : std::nullopt;
        if (failure) events_.announcements.push_back({.text = *failure});
    }

    std::optional<Recorder> recorder_;
    Connection connection_;
    InputSampler input_;
    ConfirmedState confirmed_;
    PlayerPrediction prediction_;
    Interpolation interpolation_;
    SceneBuilder sceneBuilder_;
    FeedEvents events_;
    LinkMeter meter_;
    std::optional<MediaDownload> download_;
    int mediaChanges_ = 0; ///< ConfirmedState::mediaChanges() when the download was last told.

    Instant start_;
    Instant now_;
    Instant lastSnapshotAt_;
    int lossesAtWelcome_ = -1; ///< Connection::losses() when the last Welcome came.
    bool hasSnapshot_ = false; ///< A snapshot has followed the last Welcome.
    std::optional<Vec2> spectatorView_;

    AiOverlayRequest overlayWanted_;
    AiOverlayRequest overlaySent_;
    Instant overlayDue_;
    int overlaysHidden_ = 0; ///< ConfirmedState::aiOverlays() when the overlay was last off. Only later ones are shown.
};

Link::Link(LinkSettings settings, Instant now) : parts_(std::make_unique<Parts>(std::move(settings), now)) {}
Link::~Link() = default;

void Link::update(Instant now, const PlayerInput& input) { parts_->update(now, input, nullptr); }
void Link::update(Instant now, const Decide& decide) { parts_->update(now, {}, &decide); }

void Link::send(const ClientMessage& message) {
    const auto* say = std::get_if<Say>(&message);
    parts_->connection_.send(Channel::Control, encodeFromClient(say ? Say{cleanChat(say->text)} : message));
}

void Link::requestAiOverlay(const AiOverlayRequest& request) {
    parts_->overlayWanted_ = request.any() ? request : AiOverlayRequest{};
}
void Link::lookAt(Vec2 centre) { parts_->spectatorView_ = centre; }

LinkState Link::state() const {
    const Connection& connection = parts_->connection_;
    if (connection.failed()) return LinkState::Failed;
    if (parts_->playing()) return LinkState::Playing;
    if (connection.rejoining()) return LinkState::Rejoining;
    return parts_->confirmed_.welcomes() > 0 ? LinkState::Loading : LinkState::Connecting;
}

float Link::progress() const {
    switch (parts_->connection_.progress()) {
    case LinkProgress::Handshaking: return 0.1F;
    case LinkProgress::Connected: return parts_->playing() ? 1 : 0.2F + 0.7F * parts_->match().map.progress();
    default: return 0;
    }
}

std::optional<MediaProgress> Link::mediaProgress() const {
    return parts_->download_ ? parts_->download_->progress() : std::nullopt;
}

std::shared_ptr<const MatchMedia> Link::media() const {
    return parts_->download_ ? parts_->download_->media() : nullptr;
}

const LinkFailure& Link::failure() const { return parts_->connection_.failure(); }
bool Link::awaitingRestart() const { return state() == LinkState::Rejoining && parts_->connection_.awaitingRestart(); }
bool Link::paused() const { return parts_->match().paused; }
Duration Link::silence() const { return parts_->playing() ? parts_->now_ - parts_->lastSnapshotAt_ : Duration{}; }
LinkGauges Link::gauges() const { return parts_->meter_.gauges(); }
const LinkTotals& Link::totals() const { return parts_->meter_.totals(); }
void Link::forgetRoundTrips() { parts_->meter_.forgetRoundTrips(); }

std::optional<Scene> Link::scene() const { return parts_->scene(); }
Vec2 Link::focus() const { return parts_->focus(); }
const Welcome& Link::welcome() const { return parts_->match().welcome; }
const LobbyState& Link::lobby() const { return parts_->match().lobby; }
FeedEvents Link::takeEvents() { return std::exchange(parts_->events_, {}); }

const Chronicle& Link::chronicle() const { return parts_->match().chronicle; }

const AiOverlay& Link::aiOverlay() const {
    static const AiOverlay none;
    return parts_->confirmed_.aiOverlays() == parts_->overlaysHidden_ ? none : parts_->match().aiOverlay;
}

} // namespace stockade
