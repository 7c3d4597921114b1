#include "server/replicate/snapshots/priority.hpp"

#include "shared/math/hot_loops.hpp"

#include <algorithm>

namespace stockade {
namespace {

using Numbers = Lanes<std::int16_t>;

constexpr std::int16_t marginWeight = 1;
constexpr std::int16_t screenWeight = 3;
constexpr std::int16_t dangerWeight = 12;
constexpr std::int16_t nearWeight = 36;
/// Near units start from this. Without it a far crowd that has waited long, as after a leap into a horde, pushes them
/// out.
constexpr std::int16_t nearBonus = 192;
constexpr std::int16_t topPriority = 1023;
/// A unit that comes into view counts as having waited this many snapshots, so that it is sent soon.
constexpr int arrivalWait = 8;

/// More units in view than this are a crowd.
constexpr std::size_t crowdSize = 200;

constexpr std::int16_t removalSize = 1;
constexpr std::int16_t moveSize = 3;
constexpr std::int16_t arrivalSize = 14;

/// The highest weight that applies.
std::int16_t weightOf(std::int16_t x, std::int16_t y, std::int16_t dangerous, const InterestArea& area) {
    const std::int16_t byPlace = area.screen.containsPose(x, y) ? screenWeight : marginWeight;
    const std::int16_t byNearness = area.isNear(x, y) ? nearWeight : marginWeight;
    return std::max(std::max(byPlace, byNearness), low16(dangerous * dangerWeight));
}

std::int16_t bonusFor(std::int16_t weight) { return weight == nearWeight ? nearBonus : std::int16_t{0}; }

/// The sizes of one block add up to less than 32,768.
template <class SizeOf>
std::size_t sumOfLanes(SizeOf sizeOf) {
    std::int16_t sum = 0;
    for (std::size_t lane = 0; lane < laneCount; ++lane) sum = low16(sum + sizeOf(lane));
    return static_cast<std::size_t>(sum);
}

} // namespace

void PriorityAccumulator::addArrivals(std::span<const std::uint32_t> slots, const InterestSet& interest,
                                      const QuantisedWorld& world, const InterestArea& area) {
    blocks_.resize(interest.blockCount());
    for (const std::uint32_t slot : slots) {
        const QuantisedUnit::Pose pose = world[interest.indexOf(static_cast<Slot>(slot))].pose;
        const std::int16_t weight = weightOf(pose.x, pose.y, pose.dangerous, area);
        PriorityBlock& block = blocks_[blockOf(slot)];
        block.priority[laneOf(slot)] = low16(bonusFor(weight) + (arrivalWait - 1) * weight);
        block.weight[laneOf(slot)] = weight;
        block.size[laneOf(slot)] = arrivalSize;
    }
}

STOCKADE_HOT_LOOPS void PriorityAccumulator::accumulate(const InterestSet& interest, bool busy,
                                                        Candidates& candidates) {
    const std::int16_t least = low16(interest.unitsInView() > crowdSize ? screenWeight + (busy ? 1 : 0) : 1);
    minPriority_ = least;
    candidates.clear();
    for (PriorityBlock& block : blocks_) {
        block.priority = eachLane<std::int16_t>(
            [&](std::size_t lane) { return std::min(low16(block.priority[lane] + block.weight[lane]), topPriority); });
        candidates.push_back(lanesWhere([&](std::size_t lane) { return block.priority[lane] >= least; }));
    }
}

STOCKADE_HOT_LOOPS std::size_t PriorityAccumulator::totalSize(const Candidates& candidates) const {
    std::size_t size = 0;
    for (std::size_t block = 0; block < blocks_.size(); ++block) {
        const Numbers flags = spread(candidates[block]);
        size += sumOfLanes([&](std::size_t lane) { return blocks_[block].size[lane] & flags[lane]; });
    }
    return size;
}

STOCKADE_HOT_LOOPS std::size_t PriorityAccumulator::sizeAbove(std::int16_t priority) const {
    std::size_t size = 0;
    for (const PriorityBlock& block : blocks_) {
        const Numbers above =
            eachLane<std::int16_t>([&](std::size_t lane) { return block.priority[lane] > priority ? -1 : 0; });
        size += sumOfLanes([&](std::size_t lane) { return block.size[lane] & above[lane]; });
    }
    return size;
}

// Priorities are small whole numbers, so no sorting is needed. The search starts from the last cut-off, in steps that
// double until they pass the answer, and then bisects.
std::int16_t PriorityAccumulator::findCutOff(std::size_t room) const {
    int low = minPriority_;
    int high = topPriority;
    for (int guess = cutOff_, step = 1; low < high; step *= 2) {
        if (guess < low || guess >= high) guess = (low + high) / 2;
        if (sizeAbove(low16(guess)) <= room) {
            high = guess;
            guess -= step;
        } else {
            low = guess + 1;
            guess += step;
        }
    }
    return low16(low);
}

Selection PriorityAccumulator::keepMostUrgent(Candidates& candidates, std::size_t room) {
    if (const std::size_t size = totalSize(candidates); size <= room) return {size};
    const std::int16_t cutOff = cutOff_ = findCutOff(room);

    // All below the cut-off are dropped. Of those exactly at it, the lowest slots stay for as long as they fit.
    std::size_t size = sizeAbove(cutOff);
    for (std::size_t number = 0; number < blocks_.size(); ++number) {
        const PriorityBlock& block = blocks_[number];
        LaneMask kept = lanesWhere([&](std::size_t lane) { return block.priority[lane] > cutOff; });
        const LaneMask tied =
            size <= room ? lanesWhere([&](std::size_t lane) { return block.priority[lane] == cutOff; }) : 0;
        forEachLane(tied & candidates[number], [&](std::size_t lane) {
            size += static_cast<std::size_t>(block.size[lane]);
            kept |= size <= room ? laneBit(lane) : 0;
        });
        candidates[number] &= kept;
    }
    return {totalSize(candidates), false};
}

STOCKADE_HOT_LOOPS void PriorityAccumulator::reweigh(std::size_t block, LaneMask lanes, const BlockNews& news,
                                                     const PoseLanes& poses, const InterestArea& area, LaneMask known) {
    PriorityBlock& slots = blocks_[block];
    const Numbers reviewed = spread(lanes);
    copyLanes(reviewed, eachLane<std::int16_t>([&, view = area](std::size_t lane) {
                  return weightOf(poses.x[lane], poses.y[lane], news.dangerous[lane], view);
              }),
              slots.weight);
    const Numbers moves = spread(news.changed & known);
    const Numbers arrivals = spread(news.changed & ~known);
    copyLanes(reviewed, eachLane<std::int16_t>([&](std::size_t lane) {
                  return (moves[lane] & moveSize) | (arrivals[lane] & arrivalSize);
              }),
              slots.size);

    forEachLane(news.removals, [&](std::size_t lane) {
        slots.weight[lane] = nearWeight;
        slots.size[lane] = removalSize;
    });
    forEachLane(lanes & ~news.inView & ~news.removals,
                [&](std::size_t lane) { slots.priority[lane] = slots.weight[lane] = 0; });
}

STOCKADE_HOT_LOOPS void PriorityAccumulator::markSent(const Candidates& sent) {
    for (std::size_t number = 0; number < blocks_.size(); ++number) {
        PriorityBlock& block = blocks_[number];
        copyLanes(spread(sent[number]),
                  eachLane<std::int16_t>([&](std::size_t lane) { return bonusFor(block.weight[lane]); }),
                  block.priority);
    }
}

} // namespace stockade
