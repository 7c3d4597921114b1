#pragma once

#include "shared/net/channel.hpp"

#include <array>

namespace stockade {

/// How a link is doing now, for graphs.
struct LinkGauges {
    float roundTripMs = 0;
    float loss = 0; ///< The share of datagrams lost.
    float bytesInPerSecond = 0;
    float bytesOutPerSecond = 0;
    float interpolationMs = 0;
    float inputBufferMs = 0;
    float correctionPx = 0; ///< How far the newest snapshot moved the predicted character.
    int unitsKnown = 0;
    bool relayed = false; ///< By a hub.
};

class Mean {
public:
    void add(double value) { *this += Mean(value, 1); }
    Mean& operator+=(const Mean& other) {
        sum_ += other.sum_;
        count_ += other.count_;
        return *this;
    }
    /// 0 if nothing has been added.
    [[nodiscard]] double value() const { return count_ > 0 ? sum_ / count_ : 0; }

    Mean() = default;

private:
    Mean(double sum, double count) : sum_(sum), count_(count) {}

    double sum_ = 0;
    double count_ = 0;
};

/// Counts values from 0 to 65,536 in bins that are 3% wide.
class Histogram {
public:
    void add(float value);
    Histogram& operator+=(const Histogram& other);
    /// Gives the top of the quantile's bin, so it never understates. Values under 1/256 count as 0.
    [[nodiscard]] float quantile(double share) const;

private:
    std::array<std::uint64_t, 24 * 32 + 1> counts_{};
};

/// What a link has measured since it first joined. The totals of many links can be added together.
struct LinkTotals {
    double seconds = 0;
    std::uint64_t rejoins = 0;
    std::uint64_t charactersKept = 0;
    std::uint64_t bytesIn = 0; ///< UDP payload.
    std::uint64_t snapshots = 0;
    std::uint64_t snapshotBytes = 0;
    std::uint64_t changedUpdates = 0; ///< Updates that differed from what was known of their unit.
    std::uint64_t positionsDrawn = 0;
    std::uint64_t positionsExtrapolated = 0;
    std::uint64_t damageDealt = 0;
    double longestGapMs = 0; ///< The longest wait for a snapshot, counting one that has not yet ended.
    Mean interpolationMs;
    Mean inputBufferMs;
    Mean unitsInView;
    Histogram stalenessMs;  ///< The age of the newest state of each moving unit in view, at each frame.
    Histogram correctionPx; ///< How far each snapshot moved the predicted character.
    Histogram roundTripMs;  ///< For each input: from first sending it, to the snapshot that says it has run.

    LinkTotals& operator+=(const LinkTotals& other);
};

} // namespace stockade
