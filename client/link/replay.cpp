#include "client/link/replay.hpp"

#include "client/link/recording/recorded_media.hpp"
#include "client/link/recording/recorder.hpp"
#include "client/link/recording/replay_v1.hpp"
#include "client/link/scene_builder.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

/// A seek draws no frames until this many seconds before its goal, and then enough for the clock to settle.
constexpr double runUp = 0.5;
/// A longer frame is a stall, during which the replay does not run on.
constexpr double longestFrame = 0.25;
/// A spectator's view is recorded only 30 times a second. The camera closes on it at this rate, per second.
constexpr float viewSmoothing = 20;
constexpr std::size_t minBookmarkSpacing = 64 * 1024; ///< Bytes of the file.

/// The state that the records before `next` lead to. A copy of it is a bookmark, from which a seek can play on.
struct Playback {
    std::size_t next = 0;
    ConfirmedState confirmed;
    Interpolation interpolation;
    SceneBuilder sceneBuilder;
    Vec2 spectatorView;
};

} // namespace

class Replay::Parts {
public:
    Parts(std::string bytes, std::string_view origin) : file_(std::move(bytes)) {
        const ByteView file{reinterpret_cast<const std::uint8_t*>(file_.data()), file_.size()};
        version_ = replayVersionOf(file, origin);
        if (version_ == 1) state_.confirmed = ConfirmedState(replay_v1::unitsDecoder());
        bookmarks_.push_back(state_);
        records_ = recordsIn(file);
        media = RecordedMedia(records_);
        const auto hasSnapshot = [this] { return match().snapshots.ack().taken != 0; };
        while (state_.next < records_.size() && !hasSnapshot()) {
            start_ = records_[state_.next].seconds;
            applyNext();
        }
        if (!hasSnapshot()) throw BadInput(std::string(origin) + ": the replay ends before its match begins");
        // Units appear when the render time reaches their first snapshot, which is a little after it arrives.
        start_ = std::min(start_ + 0.1, records_.back().seconds);
        seek(0);
    }

    [[nodiscard]] double length() const { return std::max(records_.back().seconds - start_, 0.0); }
    [[nodiscard]] const ConfirmedMatch& match() const { return state_.confirmed.match(); }
    [[nodiscard]] std::optional<Scene> scene() const {
        return state_.sceneBuilder.scene(match(), state_.interpolation);
    }

    /// One frame. It is a live link's frame without input or prediction.
    void playTo(double seconds) {
        const auto elapsed = static_cast<float>(seconds - position);
        applyUpTo(seconds);
        position = std::min(seconds, length());
        state_.interpolation.advance(match(), (start_ + position) * ticksPerSecond, PlayerId::None, events);
        if (!state_.interpolation.started()) return;
        const int changes = state_.confirmed.mediaChanges();
        if (std::exchange(mediaChanges_, changes) != changes) media.follow(match().media);
        state_.sceneBuilder.build(match(), state_.interpolation, nullptr);
        if (version_ == 1) replay_v1::markBosses(match().rules, state_.sceneBuilder.units(), events.departed);
        focus = match().spectating()
                    ? lerp(focus, state_.spectatorView, std::clamp(elapsed * viewSmoothing, 0.0F, 1.0F))
                    : scene()->own->motion.position;
    }

    /// Snapshots build on each other, so it plays on from the last bookmark before the goal.
    void seek(double goal) {
        const double from = goal - runUp;
        const auto isEarly = [&](const Playback& state) {
            return state.next == 0 || records_[state.next - 1].seconds - start_ <= from;
        };
        const Playback& bookmark = *std::find_if(bookmarks_.rbegin(), bookmarks_.rend(), isEarly);
        if (!isEarly(state_) || bookmark.next > state_.next) state_ = bookmark;
        applyUpTo(from);
        state_.interpolation.resetClock();
        focus = state_.spectatorView;
        position = from;
        for (int frame = ticksIn(runUp); frame-- > 0;) playTo(goal - secondsIn(frame));
        events = {.newMatch = true};
    }

    FeedEvents events;
    RecordedMedia media;
    Vec2 focus;
    double position = 0;
    float speed = 1;
    bool paused = false;
    std::optional<Instant> lastUpdate;

private:
    void applyUpTo(double seconds) {
        while (state_.next < records_.size() && records_[state_.next].seconds - start_ <= seconds) applyNext();
    }

    /// A malformed record ends the replay.
    void applyNext() {
        if (!apply(records_[state_.next])) records_.resize(state_.next + 1);
        ++state_.next;
        // Bookmarks are far enough apart that all of them together take memory in proportion to the file.
        const std::size_t spacing = std::max({minBookmarkSpacing, file_.size() / 64, match().map.grid().area()});
        if (state_.next <= bookmarks_.back().next) return;
        const auto played = records_[state_.next - 1].bytes.data() - records_[bookmarks_.back().next].bytes.data();
        if (static_cast<std::size_t>(played) >= spacing) bookmarks_.push_back(state_);
    }

    bool apply(const Record& record) {
        switch (record.type) {
        case RecordType::Messages: {
            if (version_ != 1) return applyMessages(record.bytes);
            const std::optional<Bytes> migrated = replay_v1::migrateMessages(record.bytes);
            return migrated && applyMessages(*migrated);
        }
        case RecordType::Snapshot: return applySnapshot(record.bytes);
        case RecordType::Media: return true;
        case RecordType::Input:
            if (const auto packet = decodeInput(record.bytes); packet && packet->view)
                state_.spectatorView = *packet->view;
        }
        return true;
    }

    bool applyMessages(ByteView bytes) {
        const int welcomes = state_.confirmed.welcomes();
        const bool wellFormed = state_.confirmed.applyMessages(bytes, events);
        if (state_.confirmed.welcomes() != welcomes) {
            state_.interpolation = {};
            state_.sceneBuilder = {};
        }
        state_.interpolation.noteMessages(match());
        return wellFormed;
    }

    bool applySnapshot(ByteView bytes) {
        using Verdict = ConfirmedState::Verdict;
        const Verdict verdict = state_.confirmed.applySnapshot(bytes);
        if (verdict == Verdict::Malformed) return false;
        if (verdict != Verdict::Stale) state_.interpolation.noteSnapshot(match(), verdict == Verdict::Restarted);
        return true;
    }

    std::string file_;
    std::uint32_t version_ = 0;
    std::vector<Record> records_;
    double start_ = 0;     ///< The time in the file of position 0.
    int mediaChanges_ = 0; ///< ConfirmedState::mediaChanges() when `media` last followed it.
    Playback state_;
    std::vector<Playback> bookmarks_; ///< Made as the file is first played. The first is its very start.
};

Replay::Replay(const std::filesystem::path& file) : Replay(readFile(file, maxReplayBytes), pathText(file)) {}
Replay::Replay(std::string bytes, std::string_view origin)
    : parts_(std::make_unique<Parts>(std::move(bytes), origin)) {}
Replay::~Replay() = default;

void Replay::update(Instant now) {
    const std::chrono::duration<double> frame = now - std::exchange(parts_->lastUpdate, now).value_or(now);
    if (!paused()) parts_->playTo(position() + std::min(frame.count(), longestFrame) * speed());
}

void Replay::setPaused(bool paused) { parts_->paused = paused; }
void Replay::setSpeed(float speed) { parts_->speed = std::clamp(speed, 1.0F / 16, 16.0F); }
void Replay::seek(double seconds) { parts_->seek(std::clamp(seconds, 0.0, length())); }

bool Replay::paused() const { return parts_->paused; }
float Replay::speed() const { return parts_->speed; }
double Replay::position() const { return parts_->position; }
double Replay::length() const { return parts_->length(); }

std::optional<Scene> Replay::scene() const { return parts_->scene(); }
Vec2 Replay::focus() const { return parts_->focus; }
const Welcome& Replay::welcome() const { return parts_->match().welcome; }
const AiOverlay& Replay::aiOverlay() const { return parts_->match().aiOverlay; }
std::shared_ptr<const MatchMedia> Replay::media() const { return parts_->media.media(); }
const Chronicle& Replay::chronicle() const { return parts_->match().chronicle; }
FeedEvents Replay::takeEvents() { return std::exchange(parts_->events, {}); }

} // namespace stockade
