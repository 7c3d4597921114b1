#include "server/replicate/snapshots/quantised_world.hpp"

#include "server/match/match.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {
namespace {

bool isDangerous(State state) {
    return either(state == State::Fly, either(state == State::WindUp, state == State::Charge));
}

bool isStride(std::int16_t steps) { return steps >= -UnitCells::stride && steps <= UnitCells::stride; }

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

[[gnu::flatten]] void QuantisedWorld::quantise(std::span<const UnitSighting> units) {
    constexpr std::size_t prefetchLead = 16;
    for (std::size_t at = 0; at < units.size(); ++at) {
        const std::uint32_t later = units[std::min(at + prefetchLead, units.size() - 1)].index;
        if (later < units_.size()) prefetch(units_[later]);
        const std::uint32_t index = units[at].index;
        const UnitState state = quantised(units[at]);
        const std::uint32_t cell = cells_.cellOf(state.x, state.y);
        if (cell == UnitCells::uncovered) continue;
        if (index >= units_.size()) units_.resize(index + std::size_t{1});
        QuantisedUnit& unit = units_[index];
        update(unit, state);

        UnitCells* cells = &cells_;
        if (state.player != 0) {
            const bool arrow = State{state.state} == State::Fly;
            unit.dangerous = arrow || !sparingFriends_;
            // A client may have been spared it, however well inside its area it was.
            if (arrow) unit.steadyFor = 0;
            if (arrow && sparingFriends_) cells = &nearOnlyCells_;
        }
        cells->add(cell, index, unit.x, unit.y, unit.steadyFor);
    }
}

void QuantisedWorld::update(QuantisedUnit& unit, const UnitState& state) const {
    STOCKADE_HOT_ASSERT(unit.lastSeen != captures_);
    if (unit.identity.serial != state.serial) [[unlikely]] {
        unit.identity = {state.serial, state.player, state.kind};
        unit.firstSeen = captures_;
        unit.lastSeen = 0;
    }
    const std::uint32_t status = state.status();
    const std::int16_t dx = low16(state.x - unit.x);
    const std::int16_t dy = low16(state.y - unit.y);
    const bool changed = (dx | dy | (unit.facing ^ state.facing) | (unit.status ^ status)) != 0;
    // If it has changed during a pause, earlier snapshots of this tick are out of date too.
    const std::uint32_t changedAt = countOf(now_) + onlyIf(unit.lastSeen >= firstOfTick_, 1);
    const bool inStride = both(both(isStride(dx), isStride(dy)), regionColumn.of(unit.status ^ status) == 0);
    const bool steady = both(inStride, unit.lastSeen + 1 == captures_);

    unit.x = low16(state.x);
    unit.y = low16(state.y);
    unit.facing = state.facing;
    unit.dangerous = isDangerous(State{state.state});
    unit.steadyFor = static_cast<std::uint8_t>(onlyIf(steady, std::min(unit.steadyFor + 1, UINT8_MAX)));
    unit.status = status;
    unit.changedAt += onlyIf(changed, changedAt - unit.changedAt);
    unit.lastSeen = captures_;
}

void QuantisedWorld::noteDepartures(std::span<const Departure> departures) {
    for (const Departure& departure : departures) {
        if (departure.index >= departures_.size()) departures_.resize(departure.index + std::size_t{1});
        departures_[departure.index] = departure;
        if (departure.index < units_.size()) units_[departure.index].lastSeen = 0;
    }
}

Fate QuantisedWorld::fateOf(std::uint32_t index, std::uint32_t serial) const {
    // Most have only walked off, as the unit itself shows without a trip to memory.
    if (units_[index].identity.serial == serial && units_[index].lastSeen != 0) return Fate::OutOfView;
    if (index >= departures_.size() || departures_[index].serial != Serial{serial}) return Fate::OutOfView;
    return departures_[index].violent ? Fate::Killed : Fate::Ended;
}

} // namespace stockade
