#include "server/replicate/snapshots/quantised_world.hpp"

#include "server/match/match.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {
namespace {

bool isDangerous(const UnitState& unit) {
    const State state{unit.state};
    return either(either(unit.player != 0, state == State::Fly),
                  either(state == State::WindUp, state == State::Charge));
}

} // namespace

QuantisedWorld::QuantisedWorld(const Grid& grid) : cells_(grid), nearOnlyCells_(grid) {}

void QuantisedWorld::capture(const Match& match, std::span<const QuantisedRect> areas, bool lean) {
    sparingFriends_ = lean && !match.standing().features.rivals;
    sightings_.clear();
    for (const QuantisedRect area : mergeOverlapping(areas)) match.collectSightings(area.box().grown(0.5F), sightings_);
    capture(match.now(), sightings_, areas);
}

void QuantisedWorld::capture(Tick now, std::span<const UnitSighting> units, std::span<const QuantisedRect> areas) {
    ++captures_;
    if (std::exchange(now_, now) != now) firstOfTick_ = captures_;
    cells_.reset(areas);
    nearOnlyCells_.reset(areas.first(sparingFriends_ ? areas.size() : 0));
    quantise(units);
    cells_.sort();
    nearOnlyCells_.sort();
}

void QuantisedWorld::quantise(std::span<const UnitSighting> units) {
    constexpr std::size_t prefetchLead = 16;
    for (std::size_t at = 0; at < units.size(); ++at) {
        const std::uint32_t later = units[std::min(at + prefetchLead, units.size() - 1)].index;
        if (later < units_.size()) prefetch(units_[later]);
        const UnitSighting& sighting = units[at];
        const UnitState state = quantised(sighting);
        if (!cells_.covers(state.x, state.y)) continue;
        if (sighting.index >= units_.size()) units_.resize(sighting.index + std::size_t{1});
        QuantisedUnit& unit = units_[sighting.index];
        STOCKADE_HOT_ASSERT(unit.lastSeen != captures_);
        const std::uint32_t status = state.status();
        const bool same = both(both(unit.x == low16(state.x), unit.y == low16(state.y)),
                               both(unit.facing == state.facing, unit.status == status));
        // If it has changed during a pause, earlier snapshots of this tick are out of date too.
        const std::uint32_t changedAt = countOf(now_) + onlyIf(unit.lastSeen >= firstOfTick_, 1);
        const bool spared = both(sparingFriends_, state.player != 0);
        const bool flying = State{state.state} == State::Fly;
        unit = {.x = low16(state.x),
                .y = low16(state.y),
                .facing = state.facing,
                .dangerous = low16(both(isDangerous(state), either(!spared, flying))),
                .status = status,
                .changedAt = same ? unit.changedAt : changedAt,
                .firstSeen = unit.identity.serial == state.serial ? unit.firstSeen : captures_,
                .lastSeen = captures_,
                .identity = {state.serial, state.player, state.kind}};
        (both(spared, flying) ? nearOnlyCells_ : cells_)
            .add(sighting.index, captures_ - unit.firstSeen, state.x, state.y);
    }
}

void QuantisedWorld::noteDepartures(std::span<const Departure> departures) {
    for (const Departure& departure : departures) {
        if (departure.index >= departures_.size()) departures_.resize(departure.index + std::size_t{1});
        departures_[departure.index] = departure;
    }
}

Fate QuantisedWorld::fateOf(std::uint32_t index, std::uint32_t serial) const {
    if (index >= departures_.size() || departures_[index].serial != Serial{serial}) return Fate::OutOfView;
    return departures_[index].violent ? Fate::Killed : Fate::Ended;
}

} // namespace stockade
