#include "client/link/interpolation/render_clock.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

constexpr double firstDelay = 5;
constexpr double minDelay = 2;
constexpr double maxDelay = 15;
constexpr double safetyMargin = 0.5;
/// A link that needs more than the least delay is erratic, so this share of the excess is added again.
constexpr double spreadMargin = 0.5;

constexpr std::size_t leadsKept = 300;
constexpr std::size_t leadsPerReview = 15;
constexpr double shareCovered = 0.992;

constexpr int arrivalsAveraged = 32;
/// This many arrivals in a row, this far from the mean, show that the server has stalled or the route has changed.
constexpr int maxOutliers = 6;
constexpr double outlierDistance = 12;

// How much slower or faster than real time the clock may run. Too little delay shows at once and too much hardly
// does, so delay is added faster than it is shed.
constexpr double slowestSlew = 0.15;
constexpr double fastestSlew = 0.04;

} // namespace

void RenderClock::advance(double local, Tick newest, bool arrived, bool paused) {
    const double elapsed = local - local_;
    const double known = countOf(newest);
    local_ = local;
    if (paused) {
        arrivals_ = 0;
        arrivalOffset_ = local - known;
        offset_ = arrivalOffset_ + firstDelay;
        render_ = std::max(render_, std::clamp(render_ + elapsed, known - maxDelay, known));
        return;
    }
    if (arrived) noteArrival(local - known);
    noteFrame(local - known);
    offset_ += std::clamp(wantedOffset_ - offset_, -fastestSlew * elapsed, slowestSlew * elapsed);
    render_ = std::max(render_, std::min(local - offset_, known + maxExtrapolationTicks));
}

void RenderClock::synchronise(double lead) {
    arrivalOffset_ = lead;
    wantedOffset_ = offset_ = lead + firstDelay;
    arrivals_ = 1;
    outliers_ = 0;
    leads_.clear();
    leadsNoted_ = 0;
}

void RenderClock::noteArrival(double lead) {
    const bool outlier = std::abs(lead - arrivalOffset_) > outlierDistance;
    outliers_ = outlier ? outliers_ + 1 : 0;
    if (arrivals_ == 0 || outliers_ == maxOutliers) {
        synchronise(lead);
    } else if (!outlier) {
        arrivals_ = std::min(arrivals_ + 1, arrivalsAveraged);
        arrivalOffset_ += (lead - arrivalOffset_) / arrivals_;
    }
}

void RenderClock::noteFrame(double lead) {
    if (!leads_.empty() && std::floor(local_) == leadNotedAt_) {
        double& last = leads_[(leadsNoted_ - 1) % leadsKept];
        last = std::max(last, lead);
        return;
    }
    leadNotedAt_ = std::floor(local_);
    leads_.resize(std::min(leadsNoted_ + 1, leadsKept));
    leads_[leadsNoted_++ % leadsKept] = lead;
    if (leadsNoted_ % leadsPerReview != 0) return;

    std::vector<double> sorted = leads_;
    const auto covered =
        sorted.begin() + static_cast<std::ptrdiff_t>(shareCovered * static_cast<double>(sorted.size()));
    std::nth_element(sorted.begin(), covered, sorted.end());
    const double spread = std::max(*covered - arrivalOffset_ - minDelay, 0.0);
    wantedOffset_ = std::clamp(*covered + safetyMargin + spreadMargin * spread, arrivalOffset_ + minDelay,
                               arrivalOffset_ + maxDelay);
}

} // namespace stockade
