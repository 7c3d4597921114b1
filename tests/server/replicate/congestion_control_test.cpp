#include "server/replicate/rate/congestion_control.hpp"
#include "shared/math/random.hpp"

#include <gtest/gtest.h>

#include <map>

namespace stockade {
namespace {

constexpr double maxRate = 36'000;

Instant instantAt(double seconds) {
    return Instant{} + std::chrono::duration_cast<Duration>(std::chrono::duration<double>(seconds));
}

/// A sender that uses all of its rate, 30 times a second, over a link with one queue. Times are in seconds.
class Path {
public:
    double capacity = 1e9;
    double delay = 0.03;
    double delayBack = 0.03;
    double jitter = 0;
    float loss = 0;
    double clientClockSpeed = 1;
    CongestionControl control{maxRate};

    /// Gives the mean rate, as a share of the most.
    double run(double seconds) {
        double sum = 0;
        const int steps = static_cast<int>(seconds * 30);
        for (int step = 0; step < steps; ++step) {
            now_ += 1.0 / 30;
            send();
            answer();
            sum += control.rate();
        }
        return sum / steps / maxRate;
    }

private:
    void send() {
        const double bytes = control.rate() / 30;
        control.noteSent(++sequence_, instantAt(now_), static_cast<std::size_t>(bytes), true);
        if (random_.chance(loss)) return;
        freeAt_ = std::max(freeAt_, now_) + bytes / capacity;
        down_.emplace(freeAt_ + delay + jitter * double{random_.between(-1, 1)}, sequence_);
    }

    void answer() {
        for (; !down_.empty() && down_.begin()->first <= now_; down_.erase(down_.begin())) {
            const auto [at, sequence] = *down_.begin();
            if (sequence < newest_) continue;
            ack_ = {static_cast<std::uint16_t>(sequence),
                    (sequence - newest_ < 64 ? ack_.taken << (sequence - newest_) : 0) | 1U};
            newest_ = sequence;
            arrival_ = arrivalStampOf(instantAt(777 + at * clientClockSpeed).time_since_epoch());
        }
        if (newest_ > 0 && !random_.chance(loss)) up_.emplace(now_ + delayBack, std::pair{ack_, arrival_});
        for (; !up_.empty() && up_.begin()->first <= now_; up_.erase(up_.begin())) {
            control.acknowledge(up_.begin()->second.first, up_.begin()->second.second);
        }
    }

    Random random_{1};
    double now_ = 0;
    double freeAt_ = 0;
    std::uint32_t sequence_ = 0;
    std::uint32_t newest_ = 0;
    SnapshotAck ack_;
    ArrivalStamp arrival_{};
    std::multimap<double, std::uint32_t> down_;
    std::multimap<double, std::pair<SnapshotAck, ArrivalStamp>> up_;
};

TEST(CongestionControl, IsNotSlowedByRandomLoss) {
    Path path;
    path.delay = path.delayBack = 0.15;
    path.jitter = 0.02;
    path.loss = 0.25F;
    EXPECT_GT(path.run(3000), 0.995) << "the sequence and the stamps wrap meanwhile";
}

TEST(CongestionControl, TakesBackTheCutThatDidNotEndHeavyLoss) {
    Path path;
    path.loss = 0.55F;
    path.run(10);
    EXPECT_GT(path.run(300), 0.98);
}

TEST(CongestionControl, IsHardlySlowedByWildJitter) {
    Path path;
    path.delay = 0.1;
    path.jitter = 0.07;
    EXPECT_GT(path.run(300), 0.97);
}

TEST(CongestionControl, IsNotSlowedByAQueueTowardsTheServerOrByADriftingClock) {
    Path path;
    path.clientClockSpeed = 1.0005;
    path.run(5);
    path.delayBack = 0.5;
    EXPECT_EQ(path.run(600), 1);
}

TEST(CongestionControl, IsBackAtFullRateSoonAfterALongerRouteAStallOrAnOutage) {
    Path path;
    path.run(5);
    path.delay += 0.2;
    path.run(3);
    EXPECT_EQ(path.run(30), 1) << "a longer route";

    for (int tenth = 3; tenth > 0; --tenth) {
        path.delay += 0.3;
        path.run(0.1);
        path.delay -= 0.3;
    }
    path.run(2);
    EXPECT_EQ(path.run(5), 1) << "a stall";

    path.loss = 1;
    path.run(3);
    path.loss = 0;
    EXPECT_EQ(path.run(10), 1) << "an outage";
}

TEST(CongestionControl, FindsTheCapacityAndLeavesItWhenTheLinkWidens) {
    for (const double capacity : {6'000.0, 16'000.0, 30'000.0}) {
        Path path;
        path.capacity = capacity;
        path.run(10);
        EXPECT_NEAR(path.run(120) * maxRate / capacity, 0.93, 0.07) << capacity;
        path.capacity = 1e9;
        path.run(15);
        EXPECT_EQ(path.run(1), 1) << capacity;
    }
}

TEST(CongestionControl, StaysWithinItsBoundsWhateverAClientClaims) {
    Random random(1);
    CongestionControl control(maxRate);
    for (std::uint32_t sequence = 1; sequence < 100'000; ++sequence) {
        control.noteSent(sequence, instantAt(sequence / 30.0), 1000, random.chance(0.5F));
        const auto newest =
            static_cast<std::uint16_t>(random.chance(0.1F) ? random.next() : sequence - random.below(3));
        control.acknowledge({newest, random.next()}, ArrivalStamp{static_cast<std::uint16_t>(random.next())});
        ASSERT_TRUE(control.rate() >= CongestionControl::minRate && control.rate() <= maxRate);
    }
}

} // namespace
} // namespace stockade
