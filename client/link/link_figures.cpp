#include "client/link/link_figures.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace stockade {
namespace {

// A float's exponent and its top five bits of mantissa number the bins.
constexpr unsigned binShift = 18;
constexpr float minCounted = 1.0F / 256;
constexpr std::uint32_t firstBin = std::bit_cast<std::uint32_t>(minCounted) >> binShift;

} // namespace

void Histogram::add(float value) {
    const std::size_t bin = value < minCounted ? 0 : (std::bit_cast<std::uint32_t>(value) >> binShift) - firstBin + 1;
    ++counts_[std::min(bin, counts_.size() - 1)];
}

Histogram& Histogram::operator+=(const Histogram& other) {
    std::transform(counts_.begin(), counts_.end(), other.counts_.begin(), counts_.begin(), std::plus{});
    return *this;
}

float Histogram::quantile(double share) const {
    const double wanted = share * static_cast<double>(std::reduce(counts_.begin(), counts_.end()));
    std::uint32_t bin = 0;
    for (std::uint64_t seen = counts_[0]; static_cast<double>(seen) < wanted;) seen += counts_[++bin];
    return bin == 0 ? 0 : std::bit_cast<float>((firstBin + bin) << binShift);
}

LinkTotals& LinkTotals::operator+=(const LinkTotals& other) {
    seconds += other.seconds;
    for (const auto count :
         {&LinkTotals::rejoins, &LinkTotals::charactersKept, &LinkTotals::bytesIn, &LinkTotals::snapshots,
          &LinkTotals::snapshotBytes, &LinkTotals::changedUpdates, &LinkTotals::positionsDrawn,
          &LinkTotals::positionsExtrapolated, &LinkTotals::damageDealt}) {
        this->*count += other.*count;
    }
    longestGapMs = std::max(longestGapMs, other.longestGapMs);
    interpolationMs += other.interpolationMs;
    inputBufferMs += other.inputBufferMs;
    unitsInView += other.unitsInView;
    stalenessMs += other.stalenessMs;
    correctionPx += other.correctionPx;
    roundTripMs += other.roundTripMs;
    return *this;
}

} // namespace stockade
