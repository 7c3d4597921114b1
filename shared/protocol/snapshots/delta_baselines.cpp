#include "shared/protocol/snapshots/delta_baselines.hpp"

#include "shared/math/prefetch.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A moving unit's speed is averaged with its last, since one step of rounding over two ticks is a poor measure.
int nextVelocity(int old, bool wasAtRest, std::uint32_t from, std::uint32_t to, int ticks) {
    const int steps = std::clamp(static_cast<std::int32_t>(to - from), -511, 511);
    const int speed = steps * (1 << Baseline::speedShift) / ticks;
    return wasAtRest ? speed : (speed + old) / 2;
}

void updateBaseline(Baseline& baseline, const UnitState& state, Tick tick) {
    int velocityX = 0;
    int velocityY = 0;
    if (baseline.occupied() && (state.x != baseline.state.x || state.y != baseline.state.y)) {
        const int ticks = std::max(tick - baseline.tick, 1);
        velocityX = nextVelocity(baseline.velocityX, baseline.atRest(), baseline.state.x, state.x, ticks);
        velocityY = nextVelocity(baseline.velocityY, baseline.atRest(), baseline.state.y, state.y, ticks);
        if (velocityX == 0 && velocityY == 0) velocityX = 1; // A unit that has moved must not count as at rest.
    }
    baseline.velocityX = static_cast<std::int16_t>(velocityX);
    baseline.velocityY = static_cast<std::int16_t>(velocityY);
    baseline.state = state;
    baseline.tick = tick;
}

} // namespace

void DeltaBaselines::restart(std::uint32_t basis) {
    *this = {};
    basis_ = basis;
}

bool DeltaBaselines::advance(std::uint32_t basis, std::uint64_t taken) {
    const auto isBasis = [&](const Snapshot& snapshot) { return snapshot.sequence == basis; };
    if ((taken & 1U) == 0 || std::none_of(pending_.begin(), pending_.end(), isBasis)) return false;
    while (basis_ != basis) {
        Snapshot& oldest = pending_.front();
        const std::uint32_t age = basis - oldest.sequence;
        if (age < window && (taken >> age & 1U) != 0) enter(oldest);
        basis_ = oldest.sequence;
        spare_ = std::move(oldest.updates);
        pending_.pop_front();
    }
    return true;
}

void DeltaBaselines::enter(const Snapshot& snapshot) {
    fresh_ = false;
    tick_ = snapshot.tick;
    if (snapshot.own) own_ = *snapshot.own;
    if (!snapshot.updates.empty() && snapshot.updates.back().slot >= slots_.size()) {
        slots_.resize(snapshot.updates.back().slot + std::size_t{1});
    }
    // With hundreds of clients, these have left the cache since they were last used.
    prefetchAll<UnitUpdate>(snapshot.updates);
    prefetchAll<Baseline>(slots_);
    for (const UnitUpdate& update : snapshot.updates) {
        STOCKADE_HOT_ASSERT(update.slot < slots_.size());
        Baseline& baseline = slots_[update.slot];
        if (update.fate == Fate::Present) {
            updateBaseline(baseline, update.state, snapshot.tick);
        } else {
            baseline = {};
        }
        baseline.sequence = snapshot.sequence;
    }
}

} // namespace stockade
