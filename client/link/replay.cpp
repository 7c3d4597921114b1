#include "client/link/replay.hpp"

#include "client/link/confirmed/confirmed_state.hpp"
#include "client/link/recording/recorder.hpp"
#include "client/link/recording/replay_v1.hpp"
#include "shared/os/files.hpp"
#include "shared/protocol/input_packet.hpp"
#include "shared/world/bad_input.hpp"

#include <utility>

namespace stockade {
namespace {

/// A seek draws no frames until this many seconds before its goal, and then enough for the clock to settle.
constexpr double runUp = 0.5;
/// A longer frame is a stall, during which the replay does not run on.
constexpr double longestFrame = 0.25;
constexpr float lookSmoothing = 20; ///< A spectator's view is recorded at 30 Hz, and followed at this rate a second.
constexpr std::size_t leastBookmarkSpacing = 64 * 1024; ///< Bytes of the file.

/// All that the records before `next` come to.
struct Bookmark {
    std::size_t next = 0;
    Mirror mirror;
    Vec2 looked;
};

} // namespace

class Replay::Parts {
public:
    Parts(std::string bytes, std::string_view origin) : file_(std::move(bytes)) {
        const ByteView file{reinterpret_cast<const std::uint8_t*>(file_.data()), file_.size()};
        version_ = replayVersionOf(file, origin);
        records_ = recordsIn(file);
        while (next_ < records_.size() && !mirror.match().heard) {
            start_ = records_[next_].seconds;
            playNext();
        }
        if (!mirror.match().heard) throw BadInput(std::string(origin) + ": the replay ends before its match begins");
        // Units appear when the render time reaches their first snapshot, which is a little after it arrives.
        start_ = std::min(start_ + 0.1, records_.back().seconds);
        seek(0);
    }

    [[nodiscard]] double length() const { return std::max(records_.back().seconds - start_, 0.0); }

    void playTo(double seconds) {
        const double elapsed = seconds - position;
        takeUpTo(seconds);
        position = std::min(seconds, length());
        mirror.draw((start_ + position) * ticksPerSecond, PlayerId::None);
        MirroredMatch& match = mirror.match();
        if (version_ == 1) replay_v1::markBosses(match.rules, match.drawn.units, mirror.events().departed);
        if (match.own.id != PlayerId::None) {
            focus = match.own.motion.position = mirror.ownPosition();
        } else {
            focus = lerp(focus, looked_, std::clamp(static_cast<float>(elapsed) * lookSmoothing, 0.0F, 1.0F));
        }
    }

    /// Snapshots build on each other, so it plays on from the last bookmark before the goal.
    void seek(double goal) {
        const double from = goal - runUp;
        const auto isEarly = [&](std::size_t next) { return next == 0 || records_[next - 1].seconds - start_ <= from; };
        const Bookmark& mark = *std::find_if(bookmarks_.rbegin(), bookmarks_.rend(),
                                             [&](const Bookmark& one) { return isEarly(one.next); });
        if (!isEarly(next_) || mark.next > next_) {
            next_ = mark.next;
            mirror = mark.mirror;
            looked_ = mark.looked;
        }
        takeUpTo(from);
        mirror.match().clock = {};
        focus = looked_;
        position = from;
        for (int frame = ticksIn(runUp); frame-- > 0;) playTo(goal - secondsIn(frame));
        mirror.events() = {.newMatch = true};
    }

    Mirror mirror;
    Vec2 focus;
    double position = 0;
    float speed = 1;
    bool paused = false;
    std::optional<Instant> lastUpdate;

private:
    void takeUpTo(double seconds) {
        while (next_ < records_.size() && records_[next_].seconds - start_ <= seconds) playNext();
    }

    /// Damage counts as a cut: the replay ends there.
    void playNext() {
        if (!take(records_[next_])) records_.resize(next_ + 1);
        ++next_;
        // So far apart that all bookmarks together take memory in proportion to the file.
        const std::size_t spacing =
            std::max({leastBookmarkSpacing, file_.size() / 64, mirror.match().map.newest().area()});
        if (next_ <= bookmarks_.back().next) return;
        const auto played = records_[next_ - 1].bytes.data() - records_[bookmarks_.back().next].bytes.data();
        if (static_cast<std::size_t>(played) >= spacing) bookmarks_.push_back({next_, mirror, looked_});
    }

    bool takeMessages(ByteView bytes) {
        if (version_ != 1) return mirror.takeMessages(bytes);
        const std::optional<Bytes> migrated = replay_v1::migrateMessages(bytes);
        return migrated && mirror.takeMessages(*migrated);
    }

    bool take(const Record& record) {
        switch (record.type) {
        case RecordType::Messages: return takeMessages(record.bytes);
        case RecordType::Snapshot: return mirror.takeSnapshot(record.bytes) != Mirror::Verdict::Malformed;
        case RecordType::Input:
            if (const auto packet = decodeInput(record.bytes)) looked_ = packet->view.value_or(looked_);
        }
        return true;
    }

    std::string file_;
    std::uint32_t version_ = 0;
    std::vector<Record> records_;
    std::vector<Bookmark> bookmarks_{1}; ///< Of what has been played so far, from the very start.
    std::size_t next_ = 0;
    double start_ = 0; ///< The time in the file of position 0.
    Vec2 looked_;
};

Replay::Replay(const std::filesystem::path& file) : Replay(readFile(file, mostReplayBytes), file.string()) {}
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

std::optional<Scene> Replay::scene() const { return parts_->mirror.scene(); }
Vec2 Replay::focus() const { return parts_->focus; }
const Welcome& Replay::welcome() const { return parts_->mirror.match().welcome; }
const AiOverlay& Replay::aiOverlay() const { return parts_->mirror.match().aiOverlay; }
FeedEvents Replay::takeEvents() { return std::exchange(parts_->mirror.events(), {}); }

} // namespace stockade
