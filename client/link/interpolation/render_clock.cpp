#include "client/link/interpolation/render_clock.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

constexpr double firstDelay = 5;
constexpr double leastDelay = 2;
constexpr double mostDelay = 15;
constexpr double safetyMargin = 0.5;
/// A link that has needed more than the least will sometimes need more again than it has lately.
constexpr double spreadMargin = 0.5;

constexpr std::size_t needsKept = 300;
constexpr std::size_t needsPerReview = 15;
constexpr double shareCovered = 0.992;

constexpr int transitsAveraged = 32;
/// So many arrivals in a row, so far from the mean, say that the server has stalled or the route has changed.
constexpr int mostStrays = 6;
constexpr double strayDistance = 12;

// Shares of real time. Running short is seen at once, and extra delay hardly, so it is added faster than shed.
constexpr double slowestSlew = 0.15;
constexpr double fastestSlew = 0.04;

} // namespace

void ServerClock::advance(double local, Tick newest, bool heard, bool paused) {
    const double elapsed = local - local_;
    const double known = countOf(newest);
    local_ = local;
    if (paused) {
        transits_ = 0;
        transit_ = local - known;
        offset_ = transit_ + firstDelay;
        render_ = std::max(render_, std::clamp(render_ + elapsed, known - mostDelay, known));
        return;
    }
    if (heard) noteTransit(local - known);
    noteNeed(local - known);
    offset_ += std::clamp(wanted_ - offset_, -fastestSlew * elapsed, slowestSlew * elapsed);
    render_ = std::max(render_, std::min(local - offset_, known + mostExtrapolationTicks));
}

void ServerClock::synchronise(double lead) {
    transit_ = lead;
    wanted_ = offset_ = lead + firstDelay;
    transits_ = 1;
    strays_ = 0;
    needs_.clear();
    needsNoted_ = 0;
}

void ServerClock::noteTransit(double lead) {
    const bool stray = std::abs(lead - transit_) > strayDistance;
    strays_ = stray ? strays_ + 1 : 0;
    if (transits_ == 0 || strays_ == mostStrays) {
        synchronise(lead);
    } else if (!stray) {
        transits_ = std::min(transits_ + 1, transitsAveraged);
        transit_ += (lead - transit_) / transits_;
    }
}

void ServerClock::noteNeed(double lead) {
    if (!needs_.empty() && std::floor(local_) == needNotedAt_) {
        double& last = needs_[(needsNoted_ - 1) % needsKept];
        last = std::max(last, lead);
        return;
    }
    needNotedAt_ = std::floor(local_);
    needs_.resize(std::min(needsNoted_ + 1, needsKept));
    needs_[needsNoted_++ % needsKept] = lead;
    if (needsNoted_ % needsPerReview != 0) return;

    std::vector<double> sorted = needs_;
    const auto covered =
        sorted.begin() + static_cast<std::ptrdiff_t>(shareCovered * static_cast<double>(sorted.size()));
    std::nth_element(sorted.begin(), covered, sorted.end());
    const double spread = std::max(*covered - transit_ - leastDelay, 0.0);
    wanted_ = std::clamp(*covered + safetyMargin + spreadMargin * spread, transit_ + leastDelay, transit_ + mostDelay);
}

} // namespace stockade
