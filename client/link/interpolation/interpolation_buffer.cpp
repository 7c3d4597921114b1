#include "client/link/interpolation/interpolation_buffer.hpp"

#include "shared/math/angle.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

namespace stockade {
namespace {

/// When no frames are drawn, as during a seek, a removed unit is forgotten after this many ticks.
constexpr int removedUnitTicks = 2 * ticksPerSecond;
/// Of 20 degrees, which allows for a shot that leads a running target.
constexpr float aimCosine = 0.94F;
constexpr float arrivalsAveraged = 16;

/// About. What appears on screen may be a warning, and must not wait.
bool offScreen(const UnitState& unit, const Snapshot& snapshot) {
    if (!snapshot.own) return false;
    const auto own = [&](OwnField field) { return std::bit_cast<float>((*snapshot.own)[rowOf(field)]); };
    return !Box::around({own(OwnField::X), own(OwnField::Y)}, viewSize / 2).contains(unit.position());
}

} // namespace

std::size_t InterpolationBuffer::add(const Snapshot& snapshot, bool restarted) {
    std::erase_if(removed_,
                  [&](const RemovedUnit& unit) { return std::abs(snapshot.tick - unit.removedAt) > removedUnitTicks; });
    if (restarted) {
        for (UnitHistory& history : histories_) remove(history, Fate::OutOfView, snapshot.tick);
    }
    std::size_t changed = 0;
    for (const UnitUpdate& update : snapshot.updates) changed += apply(update, snapshot) ? 1 : 0;
    while (!histories_.empty() && histories_.back().empty()) histories_.pop_back();
    newestTick_ = snapshot.tick;
    return changed;
}

bool InterpolationBuffer::apply(const UnitUpdate& update, const Snapshot& snapshot) {
    const Tick tick = snapshot.tick;
    if (update.slot >= histories_.size()) histories_.resize(update.slot + std::size_t{1});
    UnitHistory& history = histories_[update.slot];
    const bool known = !history.empty();
    if (update.fate != Fate::Present) {
        remove(history, update.fate, tick);
        return known;
    }
    const bool changed = !known || history.newest() != update.state;
    float& usual = arrivalDelays_[State{update.state.state} == State::Fly ? 0 : update.state.player != 0 ? 1 : 2];
    if (history.young() && history.moving())
        usual += (static_cast<float>(newestTick_ - history.newestTick()) - usual) / arrivalsAveraged;
    history.add(update.state, tick, newestTick_);
    if (!known && offScreen(update.state, snapshot)) history.expectDelay(usual);
    return changed;
}

double InterpolationBuffer::tickOfTarget(PlayerId attacker, Vec2 from, float facing, float reach) const {
    const Vec2 ahead = directionOf(facing);
    double tick = lastRenderTick_;
    for (const UnitHistory& history : histories_) {
        if (history.empty() || history.newest().ownedBy(attacker) || State{history.newest().state} == State::Fly)
            continue;
        const double drawnAt = lastRenderTick_ - history.extraDelay();
        const Vec2 offset = history.at(drawnAt).position - from;
        const float away = length(offset);
        if (away > reach || dot(offset, ahead) < aimCosine * away) continue;
        reach = away;
        tick = drawnAt;
    }
    return tick;
}

void InterpolationBuffer::remove(UnitHistory& history, Fate fate, Tick tick) {
    if (history.empty()) return;
    // A moving unit ends at its last state. Extrapolated up to its removal, an arrow would fly through its target.
    const Tick removedAt = history.moving() ? history.newestTick() : tick;
    if (removed_.size() < maxSlots) removed_.push_back({history, removedAt, fate});
    history = {};
}

void InterpolationBuffer::sample(double renderTick, PlayerId predicted, InterpolatedUnits& frame,
                                 std::vector<DepartedUnit>& departed) {
    const double elapsed = std::max(renderTick - lastRenderTick_, 0.0);
    lastRenderTick_ = renderTick;
    frame.units.clear();
    frame.extrapolated = 0;
    const auto draw = [&](UnitHistory& history) {
        const double tick = history.advanceDelay(renderTick, elapsed);
        if (!history.existsAt(tick)) return;
        frame.units.push_back(history.at(tick));
        frame.extrapolated += tick > countOf(history.moving() ? history.newestTick() : newestTick_) ? 1 : 0;
    };
    for (UnitHistory& history : histories_) {
        if (!history.empty() && !history.newest().ownedBy(predicted)) draw(history);
    }
    const auto hasGone = [&](const RemovedUnit& unit) { return renderTick >= countOf(unit.removedAt); };
    for (RemovedUnit& unit : removed_) {
        if (unit.history.newest().ownedBy(predicted)) continue;
        if (!hasGone(unit)) {
            draw(unit.history);
        } else if (unit.fate != Fate::OutOfView) {
            departed.push_back({unit.history.at(countOf(unit.removedAt) + 1.0), unit.fate == Fate::Killed});
        }
    }
    std::erase_if(removed_, hasGone);
}

} // namespace stockade
