#include "shared/protocol/snapshots/delta_baselines.hpp"

#include "shared/math/hot_loops.hpp"
#include "shared/math/prefetch.hpp"

#include <algorithm>

namespace stockade {
namespace {

using Numbers = Lanes<std::int16_t>;

constexpr int velocityShift = 5;
constexpr std::int16_t maxAge = 255;
constexpr std::int16_t maxStride = 511;

std::int16_t ticksBetween(std::uint32_t from, Tick to) {
    return std::min(std::max(low16(countOf(to) - from), std::int16_t{1}), maxAge);
}

/// 32,767 divided by the ticks since each baseline. Vector instructions divide only floats, which is exact here.
Numbers ratesSince(const BaselineBlock& block, Tick now) {
    const Numbers ages = eachLane<std::int16_t>([&](std::size_t lane) { return ticksBetween(block.tick[lane], now); });
    return eachLane<std::int16_t>([&](std::size_t lane) { return static_cast<int>(32767.0F / ages[lane]); });
}

Numbers velocitiesBetween(const Numbers& from, const Numbers& to, const Numbers& rates) {
    return eachLane<std::int16_t>([&](std::size_t lane) {
        const std::int16_t stride = std::min(std::max(low16(to[lane] - from[lane]), low16(-maxStride)), maxStride);
        return low16(stride * 64 + 1) * rates[lane] >> 16;
    });
}

std::int16_t extrapolated(std::int16_t from, std::int16_t velocity, std::int16_t ticks) {
    return low16(from + (low16(velocity * ticks + 16) >> velocityShift));
}

} // namespace

STOCKADE_HOT_LOOPS PoseLanes BaselineBlock::predictedAt(Tick now) const {
    const Numbers ages = eachLane<std::int16_t>([&](std::size_t lane) { return ticksBetween(tick[lane], now); });
    return {eachLane<std::int16_t>(
                [&](std::size_t lane) { return extrapolated(poses.x[lane], velocityX[lane], ages[lane]); }),
            eachLane<std::int16_t>(
                [&](std::size_t lane) { return extrapolated(poses.y[lane], velocityY[lane], ages[lane]); }),
            poses.facing};
}

STOCKADE_HOT_LOOPS PoseLanes BaselineBlock::predictedAt(Tick now, const PoseLanes& later, Tick laterTick) const {
    const Numbers rates = ratesSince(*this, laterTick);
    const std::int16_t ticks = ticksBetween(countOf(laterTick), now);
    const auto onward = [&](const Numbers& from, const Numbers& to) {
        const Numbers velocities = velocitiesBetween(from, to, rates);
        return eachLane<std::int16_t>(
            [&](std::size_t lane) { return extrapolated(to[lane], velocities[lane], ticks); });
    };
    return {onward(poses.x, later.x), onward(poses.y, later.y), later.facing};
}

STOCKADE_HOT_LOOPS void BaselineBlock::enter(const BlockChanges& changes, Tick now) {
    const PoseLanes& next = changes.poses;
    const LaneMask moved = occupied & lanesWhere([&](std::size_t lane) {
                               return low16((next.x[lane] ^ poses.x[lane]) | (next.y[lane] ^ poses.y[lane])) != 0;
                           });
    const Numbers updated = spread(changes.updated);
    const Numbers hasMoved = spread(moved);
    const Numbers wasMoving = spread(moving);
    const Numbers rates = ratesSince(*this, now);
    const auto enterAxis = [&](const Numbers& to, Numbers& position, Numbers& velocity) {
        const Numbers latest = velocitiesBetween(position, to, rates);
        // A velocity is averaged with the last, since one step of rounding over two ticks is a poor measure.
        copyLanes(updated, eachLane<std::int16_t>([&](std::size_t lane) {
                      const std::int16_t last =
                          low16((velocity[lane] & wasMoving[lane]) | (latest[lane] & ~wasMoving[lane]));
                      return (low16(last + latest[lane] + 1) >> 1) & hasMoved[lane];
                  }),
                  velocity);
        copyLanes(updated, to, position);
    };
    enterAxis(next.x, poses.x, velocityX);
    enterAxis(next.y, poses.y, velocityY);
    copyLanes(updated, next.facing, poses.facing);
    copyLanes(updated, eachLane<std::uint32_t>([&](std::size_t /*lane*/) { return countOf(now); }), tick);
    moving = (moving & ~changes.updated) | (moved & changes.updated);
    occupied |= changes.updated;
}

void DeltaBaselines::restart(std::uint32_t basis) {
    *this = {};
    basis_ = basis;
}

void DeltaBaselines::prefetchBlock(const UnitChanges& units, std::size_t block) const {
    if (block < units.blocks.size()) prefetchAll(std::span(&units.blocks[block], 1));
    if (block < blocks_.size()) prefetchAll(std::span(&blocks_[block], 1));
}

void DeltaBaselines::prefetch() const {
    prefetchAll<PendingSnapshot>(pending_);
    if (pending_.empty()) return;
    prefetchBlock(pending_.front().units, 0);
    prefetchAll<RareUpdate>(pending_.front().units.rare);
}

bool DeltaBaselines::advance(std::uint32_t basis, std::uint64_t taken) {
    const auto last = std::ranges::find(pending_, basis, &PendingSnapshot::sequence);
    if ((taken & 1U) == 0 || last == pending_.end()) return false;
    for (const PendingSnapshot& snapshot : std::span(pending_.begin(), last + 1)) {
        const std::uint32_t age = basis - snapshot.sequence;
        if (age < window && (taken >> age & 1U) != 0) enter(snapshot);
    }
    basis_ = basis;
    spare_ = std::move(last->units);
    pending_.erase(pending_.begin(), last + 1);
    return true;
}

void DeltaBaselines::enter(const PendingSnapshot& snapshot) {
    fresh_ = false;
    tick_ = snapshot.tick;
    if (snapshot.own) own_ = *snapshot.own;
    const std::vector<BlockChanges>& changes = snapshot.units.blocks;
    blocks_.resize(std::max(blocks_.size(), changes.size()));
    for (std::size_t block = 0; block < changes.size(); ++block) {
        prefetchBlock(snapshot.units, block + 1);
        if (changes[block].updated != 0) blocks_[block].enter(changes[block], snapshot.tick);
    }
    for (const RareUpdate& update : snapshot.units.rare) {
        BaselineBlock& block = blocks_[blockOf(update.slot)];
        block.status[laneOf(update.slot)] = update.status;
        if (update.fate != Fate::Present) block.occupied &= ~laneBit(update.slot);
    }
}

} // namespace stockade
