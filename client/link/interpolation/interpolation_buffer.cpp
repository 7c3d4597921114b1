#include "client/link/interpolation/interpolation_buffer.hpp"

#include "client/link/interpolation/render_clock.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float mostLag = 16;
constexpr float lagSlew = 0.3F;
/// Ticks after which a leaver that no frame has shown out is forgotten.
constexpr int leaverPatience = 2 * ticksPerSecond;

/// Whether a unit was put somewhere else between two samples, and so is not to be drawn on the way.
bool leaps(const UnitState& from, const UnitState& to, float ticks) {
    const bool returned = (State{from.state} == State::Down) != (State{to.state} == State::Down);
    return returned || !within(from.position(), to.position(), longestStride * ticks);
}

} // namespace

void Track::add(const UnitState& state, Tick tick, Tick before, std::uint32_t snapshot) {
    if (vacant()) {
        first_ = tick;
    } else {
        if (!moving_ && newestTick() < before) {
            const Sample stood{newest(), before};
            samples_[count_++ % length] = stood;
        }
        const auto skipped = static_cast<float>(moving_ ? snapshot - lastSnapshot_ - 1 : 0);
        wantedLag_ = std::min(std::max(skipped * ticksPerSnapshot, wantedLag_ - 0.5F), mostLag);
        moving_ = state.x != newest().x || state.y != newest().y;
        if (newestTick() >= tick) --count_;
    }
    samples_[count_++ % length] = {state, tick};
    lastSnapshot_ = snapshot;
}

double Track::keepUp(double renderTick, double elapsed) {
    const float most = lagSlew * static_cast<float>(elapsed);
    lag_ += std::clamp(wantedLag_ - lag_, -most, most);
    return renderTick - lag_;
}

UnitSighting Track::at(double tick) const {
    const std::uint32_t kept = std::min(count_, length);
    std::uint32_t back = 0;
    while (back + 1 < kept && countOf(sample(back).tick) > tick) ++back;
    const Sample& from = sample(back);
    UnitSighting unit = sightingOf(from.state);
    const auto since = static_cast<float>(tick - countOf(from.tick));
    if (since <= 0 || (back == 0 && (!moving_ || kept == 1))) return unit;

    const Sample& other = sample(back == 0 ? 1 : back - 1);
    const auto span = static_cast<float>(std::int64_t{countOf(other.tick)} - countOf(from.tick));
    if (span == 0 || leaps(from.state, other.state, std::abs(span))) return unit;
    // Past the newest sample the span is negative, which carries the last step on.
    const float share = (back == 0 ? std::min(since, float{mostExtrapolationTicks}) : since) / span;
    unit.position = lerp(unit.position, other.state.position(), share);
    if (back > 0 && other.state.facing != from.state.facing) {
        unit.facing = wrapAngle(unit.facing + share * turnBetween(unit.facing, sightingOf(other.state).facing));
    }
    return unit;
}

std::size_t Tracks::take(const Snapshot& snapshot, bool restarted) {
    ++snapshots_;
    std::erase_if(leavers_,
                  [&](const Leaver& leaver) { return std::abs(snapshot.tick - leaver.gone) > leaverPatience; });
    if (restarted) {
        for (Track& track : present_) retire(track, Fate::OutOfView, snapshot.tick);
    }
    if (!snapshot.updates.empty())
        present_.resize(std::max(present_.size(), snapshot.updates.back().slot + std::size_t{1}));
    for (const UnitUpdate& update : snapshot.updates) present_[update.slot].prefetch();
    std::size_t changed = 0;
    for (const UnitUpdate& update : snapshot.updates) {
        Track& track = present_[update.slot];
        if (update.fate != Fate::Present) {
            changed += track.vacant() ? 0 : 1;
            retire(track, update.fate, snapshot.tick);
        } else {
            changed += track.vacant() || track.newest() != update.state ? 1 : 0;
            track.add(update.state, snapshot.tick, newest_, snapshots_);
        }
    }
    while (!present_.empty() && present_.back().vacant()) present_.pop_back();
    newest_ = snapshot.tick;
    return changed;
}

void Tracks::retire(Track& track, Fate fate, Tick tick) {
    if (track.vacant()) return;
    // It went at some time after its last state. Carried on until the news, an arrow would fly through its target.
    const Tick gone = track.moving() ? track.newestTick() : tick;
    if (leavers_.size() < mostSlots) leavers_.push_back({track, gone, fate});
    track = {};
}

void Tracks::draw(double renderTick, PlayerId predicted, Drawn& drawn, std::vector<DepartedUnit>& departed) {
    const double elapsed = std::max(renderTick - lastDrawn_, 0.0);
    lastDrawn_ = renderTick;
    drawn.units.clear();
    drawn.extrapolated = 0;
    const auto isPredicted = [&](const Track& track) { return track.newest().player == rowOf(predicted) + 1; };
    const auto show = [&](Track& track) {
        const double tick = track.keepUp(renderTick, elapsed);
        if (!track.existsAt(tick)) return;
        drawn.units.push_back(track.at(tick));
        drawn.extrapolated += tick > countOf(track.moving() ? track.newestTick() : newest_) ? 1 : 0;
    };
    for (Track& track : present_) {
        if (track.vacant()) continue;
        if (!isPredicted(track)) {
            show(track);
        } else if (State{track.newest().state} != State::Fly) {
            predictedCharacter_ = track.newest();
        }
    }
    const auto hasGone = [&](const Leaver& leaver) { return renderTick >= countOf(leaver.gone); };
    for (Leaver& leaver : leavers_) {
        if (isPredicted(leaver.track)) continue;
        if (!hasGone(leaver)) {
            show(leaver.track);
        } else if (leaver.fate != Fate::OutOfView) {
            departed.push_back({leaver.track.at(countOf(leaver.gone) + 1.0), leaver.fate == Fate::Killed});
        }
    }
    std::erase_if(leavers_, hasGone);
}

int Tracks::survey(Box view, double arrivingTick, Histogram& stalenessMs) const {
    int count = 0;
    for (const Track& track : present_) {
        if (track.vacant() || !view.contains(track.newest().position())) continue;
        ++count;
        if (track.moving())
            stalenessMs.add(static_cast<float>((arrivingTick - countOf(track.newestTick())) * msPerTick));
    }
    return count;
}

} // namespace stockade
