#include "client/link/live/link_meter.hpp"

#include "shared/world/view/view_area.hpp"

#include <algorithm>
#include <cassert>

namespace stockade {
namespace {

constexpr std::chrono::milliseconds ratePeriod{500};

float millisecondsOf(Duration span) { return std::chrono::duration<float, std::milli>(span).count(); }

} // namespace

void LinkMeter::noteEntry(const ConfirmedMatch& match, bool rejoined) {
    const bool kept = played_ && match.welcome.returning && played_->seat == match.own.id;
    totals_.rejoins += rejoined && played_ ? 1 : 0;
    totals_.charactersKept += rejoined && kept ? 1 : 0;
    if (!kept) played_ = {match.own.id, match.ownTally.damage};
    inputsRun_ = 0;
    inputsSentAt_.clear();
}

void LinkMeter::noteSnapshot(Instant now, const ConfirmedMatch& match, std::size_t bytes, std::size_t unitsChanged,
                             float correctionPx) {
    noteWait(now);
    lastSnapshotAt_ = now;
    ++totals_.snapshots;
    totals_.snapshotBytes += bytes;
    totals_.changedUpdates += unitsChanged;
    if (match.spectating()) return;

    assert(played_);
    gauges_.correctionPx = correctionPx;
    totals_.correctionPx.add(correctionPx);
    gauges_.inputBufferMs = static_cast<float>(match.snapshots.taken().input.buffered * msPerTick / 2);
    totals_.inputBufferMs.add(gauges_.inputBufferMs);
    totals_.damageDealt += std::max<std::int64_t>(std::int64_t{match.ownTally.damage} - played_->damage, 0);
    played_->damage = match.ownTally.damage;
}

void LinkMeter::noteInputsSent(Instant now, std::uint32_t last) {
    while (inputsRun_ + inputsSentAt_.size() < last) inputsSentAt_.push_back(now);
}

void LinkMeter::noteInputsRun(Instant now, std::uint32_t last) {
    for (; inputsRun_ < last; ++inputsRun_) {
        if (inputsSentAt_.empty()) continue; // Only a broken server says that it has run an input that was never sent.
        totals_.roundTripMs.add(millisecondsOf(now - inputsSentAt_.front()));
        inputsSentAt_.pop_front();
    }
}

void LinkMeter::noteWait(Instant now) {
    if (lastSnapshotAt_)
        totals_.longestGapMs = std::max<double>(totals_.longestGapMs, millisecondsOf(now - *lastSnapshotAt_));
}

void LinkMeter::noteFrame(const ConfirmedMatch& match, const Interpolation& interpolation, Vec2 focus) {
    if (match.paused) return;
    gauges_.interpolationMs = static_cast<float>(interpolation.clock().delay() * msPerTick);
    totals_.interpolationMs.add(gauges_.interpolationMs);
    totals_.positionsDrawn += interpolation.frame().units.size();
    totals_.positionsExtrapolated += interpolation.frame().extrapolated;

    const Box view = viewAbout(focus, match.map.grid());
    const double arrivingTick = interpolation.clock().arrivingTick();
    gauges_.unitsKnown = 0;
    for (const UnitHistory& unit : interpolation.buffer().histories()) {
        if (unit.empty() || !view.contains(unit.newest().position())) continue;
        ++gauges_.unitsKnown;
        if (!unit.moving()) continue;
        totals_.stalenessMs.add(static_cast<float>((arrivingTick - countOf(unit.newestTick())) * msPerTick));
    }
    totals_.unitsInView.add(gauges_.unitsKnown);
}

void LinkMeter::noteTime(Instant now, LinkTraffic traffic, LinkQuality quality) {
    if (!played_) return;
    noteWait(now);
    if (!first_) first_ = lastRate_ = {now, traffic};
    totals_.seconds = std::chrono::duration<double>(now - first_->time).count();
    totals_.bytesIn = traffic.bytesIn - first_->traffic.bytesIn;
    gauges_.roundTripMs = millisecondsOf(quality.roundTrip);
    gauges_.loss = quality.loss;
    gauges_.relayed = quality.relayed;
    if (now - lastRate_.time < ratePeriod) return;
    const float seconds = std::chrono::duration<float>(now - lastRate_.time).count();
    gauges_.bytesInPerSecond = static_cast<float>(traffic.bytesIn - lastRate_.traffic.bytesIn) / seconds;
    gauges_.bytesOutPerSecond = static_cast<float>(traffic.bytesOut - lastRate_.traffic.bytesOut) / seconds;
    lastRate_ = {now, traffic};
}

} // namespace stockade
