#include "server/replicate/rate/queue_delay.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {
namespace {

constexpr std::chrono::seconds period{10};
constexpr int fallsAveraged = 32;
/// One fall counts for no more than this, so that the end of a stall does not pass for jitter.
constexpr double maxFall = 100;
/// A client sees an arrival only at its next frame. At 30 frames a second that adds up to 33 ms, and more on a busy
/// machine. It can stay the same for seconds and then jump, so it does not show as jitter.
constexpr double minNoise = 60;
constexpr double noisePerFall = 4;

} // namespace

void QueueDelay::add(double delay, Instant sentAt) {
    if (recent_[0] != unknown) {
        falls_ = std::min(falls_ + 1, fallsAveraged);
        meanFall_ += (std::clamp(recent_[0] - delay, 0.0, maxFall) - meanFall_) / falls_;
    }
    recent_ = {delay, recent_[0], recent_[1], recent_[2]};
    if (sentAt >= periodEnd_) {
        periodEnd_ = sentAt + period;
        minBefore_ = std::exchange(least_, unknown);
    }
    least_ = std::min(least_, delay);
}

double QueueDelay::queued() const {
    assert(recent_[0] != unknown);
    const double least = std::min(least_, minBefore_);
    // On a link that is sent several times its capacity, each further snapshot takes long to arrive.
    const double lastTwo = std::min(recent_[0], recent_[1]) - least;
    return lastTwo > 2 * noise() ? lastTwo : std::max(recentLeast() - least, 0.0);
}

double QueueDelay::noise() const { return minNoise + noisePerFall * meanFall_; }

double QueueDelay::recentLeast() const { return std::min({recent_[0], recent_[1], recent_[2], recent_[3]}); }

} // namespace stockade
