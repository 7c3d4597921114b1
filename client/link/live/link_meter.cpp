#include "client/link/live/link_meter.hpp"

#include "shared/protocol/snapshots/view.hpp"

namespace stockade {
namespace {

constexpr std::chrono::milliseconds ratePeriod{500};

} // namespace

void Meter::noteEntry(const MirroredMatch& match, bool rejoined) {
    const bool kept = played_ && match.welcome.returning && played_->seat == match.own.id;
    totals_.rejoins += rejoined ? 1 : 0;
    totals_.charactersKept += rejoined && kept ? 1 : 0;
    if (!kept) played_ = {match.own.id, match.tally.damage};
}

void Meter::noteSnapshot(const Mirror& mirror, std::size_t bytes, float correctionPx) {
    const MirroredMatch& match = mirror.match();
    ++totals_.snapshots;
    totals_.snapshotBytes += bytes;
    totals_.changedUpdates += mirror.unitsChanged();
    if (match.own.id == PlayerId::None) return;

    gauges_.correctionPx = correctionPx;
    totals_.correctionPx.add(correctionPx);
    gauges_.inputBufferMs = static_cast<float>(match.snapshots.taken().input.buffered * msPerTick / 2);
    totals_.inputBufferMs.add(gauges_.inputBufferMs);
    totals_.damageDealt += std::max<std::int64_t>(std::int64_t{match.tally.damage} - played_->damage, 0);
    played_->damage = match.tally.damage;
}

void Meter::noteFrame(const MirroredMatch& match, Vec2 focus) {
    if (match.paused) return;
    gauges_.interpolationMs = static_cast<float>(match.clock.delay() * msPerTick);
    totals_.interpolationMs.add(gauges_.interpolationMs);
    totals_.positionsDrawn += match.drawn.units.size();
    totals_.positionsExtrapolated += match.drawn.extrapolated;
    gauges_.unitsKnown =
        match.tracks.survey(viewAbout(focus, match.map.shown()), match.clock.arrivingTick(), totals_.stalenessMs);
    totals_.unitsInView.add(gauges_.unitsKnown);
}

void Meter::noteTime(Instant now, LinkTraffic traffic, LinkQuality quality) {
    if (!played_) return;
    if (!first_) first_ = lastRate_ = {now, traffic};
    totals_.seconds = std::chrono::duration<double>(now - first_->time).count();
    totals_.bytesIn = traffic.bytesIn - first_->traffic.bytesIn;
    gauges_.roundTripMs = std::chrono::duration<float, std::milli>(quality.roundTrip).count();
    gauges_.loss = quality.loss;
    if (now - lastRate_.time < ratePeriod) return;
    const float seconds = std::chrono::duration<float>(now - lastRate_.time).count();
    gauges_.bytesInPerSecond = static_cast<float>(traffic.bytesIn - lastRate_.traffic.bytesIn) / seconds;
    gauges_.bytesOutPerSecond = static_cast<float>(traffic.bytesOut - lastRate_.traffic.bytesOut) / seconds;
    lastRate_ = {now, traffic};
}

} // namespace stockade
