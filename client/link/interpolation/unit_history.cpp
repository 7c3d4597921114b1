#include "client/link/interpolation/unit_history.hpp"

#include "client/link/interpolation/render_clock.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

constexpr float maxExtraDelay = 16;     ///< Ticks.
constexpr float delayForgotten = 0.25F; ///< Of what is wanted, with each sample that needs less.
// How far the extra delay may rise or fall in one tick. Too little shows at once, and too much hardly does.
constexpr float delayRise = 0.5F;
constexpr float delayFall = 0.3F;

/// Whether a unit was put somewhere else between two samples, and so must not be drawn on the way there.
bool teleported(const UnitState& from, const UnitState& to, float ticks) {
    const bool downedOrReturned = (State{from.state} == State::Down) != (State{to.state} == State::Down);
    return downedOrReturned || !within(from.position(), to.position(), longestStride * ticks);
}

} // namespace

void UnitHistory::add(const UnitState& state, Tick tick, Tick previousTick) {
    if (empty()) {
        firstTick_ = tick;
    } else {
        // A unit at rest was still there at the last snapshot, so its next move starts from that tick.
        if (!moving_ && newestTick() < previousTick) {
            const Sample stood{newest(), previousTick};
            samples_[count_++ % length] = stood;
        }
        // The render clock allows for the time between snapshots, whatever their rate. This is the wait beyond that.
        const auto skipped = static_cast<float>(moving_ ? std::max(previousTick - newestTick(), 0) : 0);
        wantedDelay_ = std::min(std::max(skipped, wantedDelay_ - delayForgotten), maxExtraDelay);
        moving_ = state.x != newest().x || state.y != newest().y;
        if (newestTick() >= tick) --count_; // While the match is paused, a new state replaces that of the same tick.
    }
    samples_[count_++ % length] = {state, tick};
}

void UnitHistory::expectDelay(float ticks) { extraDelay_ = wantedDelay_ = std::clamp(ticks, 0.0F, maxExtraDelay); }

double UnitHistory::advanceDelay(double renderTick, double elapsed) {
    const auto ticks = static_cast<float>(elapsed);
    extraDelay_ += std::clamp(wantedDelay_ - extraDelay_, -delayFall * ticks, delayRise * ticks);
    return renderTick - extraDelay_;
}

UnitSighting UnitHistory::at(double tick) const {
    STOCKADE_HOT_ASSERT(!empty());
    const std::uint32_t kept = std::min(count_, length);
    std::uint32_t back = 0;
    while (back + 1 < kept && countOf(sample(back).tick) > tick) ++back;
    const Sample& from = sample(back);
    UnitSighting unit = sightingOf(from.state);
    const auto since = static_cast<float>(tick - countOf(from.tick));
    if (since <= 0 || (back == 0 && (!moving_ || kept == 1))) return unit;

    const Sample& other = sample(back == 0 ? 1 : back - 1);
    const auto span = static_cast<float>(std::int64_t{countOf(other.tick)} - countOf(from.tick));
    if (span == 0 || teleported(from.state, other.state, std::abs(span))) return unit;
    // Past the newest sample the span is negative, which extrapolates the last step.
    const float share = (back == 0 ? std::min(since, float{maxExtrapolationTicks}) : since) / span;
    unit.position = lerp(unit.position, other.state.position(), share);
    if (back > 0 && other.state.facing != from.state.facing) {
        unit.facing = wrapAngle(unit.facing + share * turnBetween(unit.facing, sightingOf(other.state).facing));
    }
    return unit;
}

} // namespace stockade
