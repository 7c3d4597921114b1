#include "server/replicate/rate/congestion_control.hpp"

#include "shared/protocol/encoding/bits.hpp"

#include <cassert>
#include <cmath>
#include <utility>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// Each acknowledgement weighs this much of the next in the measure of the delivery rate.
constexpr double deliveryMemory = 0.8;

// Shares of the capacity: while a queue drains, by its length, and afterwards.
constexpr double gentlestDrain = 0.85;
constexpr double hardestDrain = 0.4;
constexpr double cruisingShare = 0.9;
constexpr double drainMs = 800;
/// A delay is no queue of ours if it stays within this band while so much should have drained.
constexpr double levelBandMs = 40;
constexpr double drainedToJudgeMs = 300;

// Growth, as a share of the rate for each second.
constexpr double idleGrowth = 0.02; ///< While the rate is not used, and so not put to the test.
constexpr double slowGrowth = 0.05;
constexpr double fastGrowth = 0.25;
constexpr double slowSeconds = 4;
constexpr double growthPerSecond = 0.05;

/// A link with little or no room for a queue shows only loss. Well over what play is tuned for, loss starts a trial.
constexpr double suspectLoss = 0.4;
constexpr double snapshotsPerLossPeriod = 90;
/// This many lost in a row are an outage, which says nothing about the rate.
constexpr double outageSnapshots = 16;

double secondsOf(Duration span) { return std::chrono::duration<double>(span).count(); }

} // namespace

void CongestionControl::Delivery::add(const Delivery& later, double weightOfEarlier) {
    for (const auto sum : {&Delivery::snapshots, &Delivery::lost, &Delivery::bytes, &Delivery::seconds}) {
        this->*sum = this->*sum * weightOfEarlier + later.*sum;
    }
}

void CongestionControl::noteSent(std::uint32_t sequence, Instant now, std::size_t bytes, bool limited) {
    assert(sequence == newestSent_ + 1);
    newestSent_ = sequence;
    sent_[sequence % remembered] = {now, static_cast<std::uint32_t>(bytes), static_cast<float>(rate_), limited};
}

void CongestionControl::acknowledge(SnapshotAck ack, ArrivalStamp arrival) {
    const std::uint32_t newest = unwrapped(ack.newest, 16, newestSent_);
    const bool known = newest <= newestSent_ && newestSent_ - newest < remembered - DeltaBaselines::window;
    if (!known || newest <= newestAcknowledged_) return;

    const Sent& sent = sent_[newest % remembered];
    Delivery delivery = deliveryUpTo(newest, ack.taken);
    delivery.seconds = secondsOf(timeBetween(std::exchange(acknowledgedArrival_, arrival), arrival));
    const double sendingSeconds = secondsOf(sent.at - std::exchange(acknowledgedSentAt_, sent.at));
    if (std::exchange(newestAcknowledged_, newest) == 0) return queue_.add(delayMs_, sent.at);
    delayMs_ += 1000 * (delivery.seconds - sendingSeconds);
    queue_.add(delayMs_, sent.at);
    if (delivery.lost >= outageSnapshots) {
        lossPeriod_ = {};
        return;
    }
    recent_.add(delivery, deliveryMemory);

    // Even with no queue, a large snapshot takes longer than a small one to cross a thin link.
    const double harmless = queue_.noise() + 500 * sent.bytes / rate_;
    if (drain_ && sent.at > drain_->began) {
        drain_->drainedMs += 1000 * sendingSeconds * std::max(1 - sent.rate / capacity_, 1 - gentlestDrain);
    }
    if (queue_.queued() > harmless) return drainQueue();
    const bool clear = queue_.queued() < harmless / 2;
    if (drain_ && !clear) return;
    if (drain_) endDrain();
    judgeLoss(delivery, sent.at);
    if (clear && !trial_) grow(sendingSeconds, sent.limited);
}

/// Covers the snapshots since the last acknowledgement.
CongestionControl::Delivery CongestionControl::deliveryUpTo(std::uint32_t newest, std::uint64_t taken) const {
    const std::uint32_t count = newest - newestAcknowledged_;
    Delivery delivery{.snapshots = static_cast<double>(count), .lost = static_cast<double>(count)};
    for (std::uint32_t age = 0; age < std::min(count, DeltaBaselines::window); ++age) {
        if ((taken >> age & 1U) == 0) continue;
        --delivery.lost;
        delivery.bytes += sent_[(newest - age) % remembered].bytes;
    }
    return delivery;
}

void CongestionControl::drainQueue() {
    if (!drain_) drain_ = {.rateBefore = rate_, .began = sent_[newestSent_ % remembered].at};
    lossPeriod_ = {};
    const double queued = queue_.queued();
    drain_->maxQueuedMs = std::max(drain_->maxQueuedMs, queued);
    capacity_ = std::clamp(recent_.rate(), minRate, maxRate_);
    setRate(std::min(capacity_ * std::clamp(1 - queued / drainMs, hardestDrain, gentlestDrain), drain_->rateBefore));

    if (std::abs(queued - drain_->levelMs) > levelBandMs) {
        drain_->levelMs = queued;
        drain_->drainedAtLevelMs = drain_->drainedMs;
    } else if (drain_->drainedMs - drain_->drainedAtLevelMs > drainedToJudgeMs) {
        // The delay is that of a longer route, or of somebody else's queue.
        queue_.rebase();
        setRate(drain_->rateBefore);
        drain_.reset();
    }
}

void CongestionControl::endDrain() {
    const bool passedByItself = drain_->drainedMs < (drain_->maxQueuedMs - queue_.queued()) / 8;
    setRate(passedByItself ? drain_->rateBefore : cruisingShare * capacity_);
    if (!passedByItself) {
        secondsGrown_ = 0;
        trial_.reset();
    }
    drain_.reset();
}

void CongestionControl::judgeLoss(const Delivery& delivery, Instant sentAt) {
    if (trial_ && sentAt <= trial_->began) return;
    lossPeriod_.add(delivery);
    if (lossPeriod_.snapshots < snapshotsPerLossPeriod) return;
    const Delivery period = std::exchange(lossPeriod_, {});
    const double loss = period.lost / period.snapshots;

    if (const std::optional<LossTrial> trial = std::exchange(trial_, std::nullopt)) {
        const bool helped = loss < trial->lossBefore / 2;
        if (!helped) setRate(trial->rateBefore);
        // The loss that remains is the link's own, and the next trial waits until there is clearly more.
        lossAllowance_ = helped ? loss + 0.1 - suspectLoss : std::max(loss + 0.2 - suspectLoss, 0.0);
    } else if (loss > suspectLoss + lossAllowance_) {
        trial_ = {.rateBefore = rate_, .lossBefore = loss, .began = sent_[newestSent_ % remembered].at};
        secondsGrown_ = 0;
        setRate(std::min(cruisingShare * period.rate(), rate_));
    }
}

void CongestionControl::grow(double seconds, bool limited) {
    if (limited) secondsGrown_ += seconds;
    const double growth = slowGrowth + growthPerSecond * std::max(secondsGrown_ - slowSeconds, 0.0);
    setRate(rate_ * (1 + seconds * (limited ? std::min(growth, fastGrowth) : idleGrowth)));
}

} // namespace stockade
