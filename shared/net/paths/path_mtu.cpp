#include "shared/net/paths/path_mtu.hpp"

#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

constexpr Duration queryInterval = 1s;
constexpr Duration raiseInterval = 30s;
constexpr Duration minProbeSpacing = 100ms;
constexpr std::size_t closeEnough = 16;

/// With 25% loss each way, all of six probes are lost 0.7% of the time, and all of three 8%. A false failure matters
/// most for the full size and the size in use. Within a search it costs only some bytes.
constexpr int probesForSizeThatShouldFit = 6;
constexpr int probesInSearch = 3;

} // namespace

std::optional<path::Frame> PathMtu::poll(Instant now, Duration roundTrip) {
    if (probing_ == 0 && now >= raiseDue_) {
        raiseDue_ = Instant::max();
        tooLarge_ = maxDatagramBytes + 1;
        startProbing(maxDatagramBytes);
    }
    const int probes =
        probing_ == confirmed_ || probing_ == maxDatagramBytes ? probesForSizeThatShouldFit : probesInSearch;
    if (probing_ != 0 && now >= probeDue_ && probesSent_ == probes) onProbeFailed(now);
    if (probing_ != 0 && now >= probeDue_) {
        const bool last = ++probesSent_ == probes;
        probeDue_ = now + (last ? roundTrip + minProbeSpacing : std::max(minProbeSpacing, roundTrip / 2));
        return path::SizeProbe{static_cast<std::uint16_t>(probing_)};
    }
    if (now < queryDue_ || largestSent_ <= minDatagramBytes) return std::nullopt;
    queryDue_ = now + queryInterval;
    largestAskedAbout_ = std::exchange(largestSent_, 0);
    return path::SizeQuery{};
}

void PathMtu::take(path::SizeAck ack) {
    if (ack.bytes > maxDatagramBytes || ack.bytes != probing_) return;
    confirmed_ = ack.bytes;
    narrow();
}

void PathMtu::take(path::SizeReport report) {
    const bool largestWasLost = report.bytes < std::min(std::exchange(largestAskedAbout_, 0), confirmed_);
    if (largestWasLost && probing_ != confirmed_ && confirmed_ > minDatagramBytes) startProbing(confirmed_);
}

void PathMtu::startProbing(std::size_t bytes) {
    probing_ = bytes;
    probesSent_ = 0;
    probeDue_ = Instant::min();
}

void PathMtu::onProbeFailed(Instant now) {
    tooLarge_ = probing_;
    if (probing_ == confirmed_) confirmed_ = minDatagramBytes;
    raiseDue_ = now + raiseInterval;
    narrow();
}

void PathMtu::narrow() { startProbing(tooLarge_ - confirmed_ > closeEnough ? (confirmed_ + tooLarge_) / 2 : 0); }

} // namespace stockade
