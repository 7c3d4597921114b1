#include "client/link/interpolation/interpolation.hpp"

#include <cassert>
#include <utility>

namespace stockade {

std::size_t Interpolation::noteSnapshot(const ConfirmedMatch& match, bool restarted) {
    snapshotArrived_ = true;
    return buffer_.add(match.snapshots.taken(), restarted);
}

void Interpolation::advance(const ConfirmedMatch& match, double localTick, PlayerId predicted, FeedEvents& events) {
    if (!started_ && !snapshotArrived_) return;
    if (!std::exchange(started_, true)) events.newMatch = true;
    clock_.advance(localTick, match.tick, std::exchange(snapshotArrived_, false), match.paused);
    map_.advanceTo(clock_.wholeTick(), match.rules);
    buffer_.sample(clock_.renderTick(), predicted, frame_, events.departed);
}

Scene Interpolation::scene(const ConfirmedMatch& match) const {
    assert(started_);
    return {.now = clock_.wholeTick(),
            .rules = match.rules,
            .grid = map_.grid(),
            .standing = match.standing,
            .density = match.density,
            .structures = map_.structures(),
            .units = frame_.units,
            .roster = match.roster,
            .villagers = match.villagers,
            .own = match.spectating() ? nullptr : &match.own};
}

} // namespace stockade
