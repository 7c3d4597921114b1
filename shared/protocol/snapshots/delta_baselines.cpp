#include "shared/protocol/snapshots/delta_baselines.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// Half of the old speed is kept, since one step of rounding over two ticks is a poor measure.
int nextSpeed(int old, bool wasAtRest, std::uint32_t from, std::uint32_t to, int ticks) {
    const int steps = std::clamp(static_cast<std::int32_t>(to - from), -511, 511);
    const int speed = steps * (1 << Baseline::speedShift) / ticks;
    return (speed + old + speed * int{wasAtRest}) / 2;
}

// In a jostling crowd no test here can be foreseen, so they are factors and not branches.
void moveOn(Baseline& baseline, const UnitState& state, Tick tick) {
    const int moved = int{baseline.held()} & int{((state.x ^ baseline.state.x) | (state.y ^ baseline.state.y)) != 0};
    const int ticks = std::max(tick - baseline.tick, 1);
    const int speedX = nextSpeed(baseline.speedX, baseline.atRest(), baseline.state.x, state.x, ticks);
    const int speedY = nextSpeed(baseline.speedY, baseline.atRest(), baseline.state.y, state.y, ticks);
    baseline.speedX = static_cast<std::int16_t>(moved * (speedX + int{(speedX | speedY) == 0}));
    baseline.speedY = static_cast<std::int16_t>(moved * speedY);
    baseline.state = state;
    baseline.tick = tick;
}

} // namespace

void DeltaBaselines::restart(std::uint32_t basis) {
    *this = {};
    basis_ = basis;
}

Snapshot DeltaBaselines::remember(Snapshot snapshot) {
    pending_.push_back(std::move(snapshot));
    return {.updates = std::move(spare_)};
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
    for (std::size_t row = 0; row < snapshot.updates.size(); row += 2) __builtin_prefetch(&snapshot.updates[row]);
    for (std::size_t slot = 0; slot < slots_.size(); slot += 2) __builtin_prefetch(&slots_[slot]);
    for (const UnitUpdate& update : snapshot.updates) {
        Baseline& baseline = slots_[update.slot];
        if (update.fate == Fate::Present) {
            moveOn(baseline, update.state, snapshot.tick);
        } else {
            baseline = {};
        }
        baseline.sequence = snapshot.sequence;
    }
}

} // namespace stockade
