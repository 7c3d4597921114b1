// Congestion control: how many bytes a second one client's link can take.
//
// A link that is sent too much queues it, and then everything arrives seconds late. So when a queue forms, the rate
// drops below that at which snapshots are arriving, which is then the link's capacity, until the queue has drained.
// From just under that capacity it grows again: slowly at first, and faster for as long as no queue returns.
//
// Loss and delay have other causes too, such as radio noise and a new route, and slowing down does not help those.
// So each cut is an experiment: if the delay or the loss stays as it was, or the delay ends sooner than the cut can
// explain, the cut is taken back. A link starts at the highest rate, and one that shows neither a queue nor very heavy
// loss is never slowed.
#pragma once

#include "server/replicate/rate/queue_delay.hpp"
#include "shared/protocol/input_packet.hpp"

namespace stockade {

class CongestionControl {
public:
    /// Rates are in bytes a second, with all headers.
    static constexpr double minRate = 3000;

    explicit CongestionControl(double maxRate) : maxRate_(std::max(maxRate, minRate)) {}

    /// Call it for each snapshot, in order from 1. `bytes` includes the reliable updates that went with it, and
    /// `limited` says that a higher rate would have been used.
    void noteSent(std::uint32_t sequence, Instant now, std::size_t bytes, bool limited);
    /// Whatever a client claims, the rate stays within its bounds.
    void acknowledge(SnapshotAck ack, ArrivalStamp arrival);

    [[nodiscard]] double rate() const { return rate_; }

private:
    struct Sent {
        Instant at;
        std::uint32_t bytes = 0;
        float rate = 0;
        bool limited = false;
    };
    /// What became of a run of snapshots.
    struct Delivery {
        double snapshots = 0;
        double lost = 0;
        double bytes = 0;   ///< Of those that arrived.
        double seconds = 0; ///< Over which they arrived.

        void add(const Delivery& later, double weightOfEarlier = 1);
        [[nodiscard]] double rate() const { return bytes / std::max(seconds, 0.001); }
    };
    /// A cut in the rate to drain a queue.
    struct Drain {
        double rateBefore = 0;
        Instant began;
        double maxQueuedMs = 0;
        double drainedMs = 0; ///< How much of a real queue the cut must have drained by now.
        // The delay has been within a narrow band of this since that much was drained.
        double levelMs = 0;
        double drainedAtLevelMs = 0;
    };
    /// A cut in the rate to see whether loss falls.
    struct LossTrial {
        double rateBefore = 0;
        double lossBefore = 0;
        Instant began;
    };
    static constexpr std::uint32_t remembered = 256;

    [[nodiscard]] Delivery deliveryUpTo(std::uint32_t newest, std::uint64_t taken) const;
    void drainQueue();
    void endDrain();
    void judgeLoss(const Delivery& delivery, Instant sentAt);
    void grow(double seconds, bool limited);
    void setRate(double rate) { rate_ = std::clamp(rate, minRate, maxRate_); }

    double maxRate_;
    double rate_ = maxRate_;
    double capacity_ = maxRate_; ///< As last measured behind a queue.
    double secondsGrown_ = 0;    ///< At the limit, since the last cut.

    std::vector<Sent> sent_{remembered}; ///< A ring, by sequence.
    std::uint32_t newestSent_ = 0;
    std::uint32_t newestAcknowledged_ = 0;
    Instant acknowledgedSentAt_;
    ArrivalStamp acknowledgedArrival_{};

    double delayMs_ = 0; ///< Of the newest acknowledged snapshot, less that of the first.
    QueueDelay queue_;
    Delivery recent_; ///< Of the last few acknowledgements.
    std::optional<Drain> drain_;

    Delivery lossPeriod_;
    double lossAllowance_ = 0; ///< Added to the loss that starts a trial. It is learnt from earlier trials.
    std::optional<LossTrial> trial_;
};

} // namespace stockade
