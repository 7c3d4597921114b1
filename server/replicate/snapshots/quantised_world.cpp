#include "server/replicate/snapshots/quantised_world.hpp"

#include "server/match/match.hpp"

namespace stockade {

QuantisedWorld::QuantisedWorld(const Grid& grid)
    : columns_((stepsOf(grid.bounds().max.x) >> cellShift) + 1), rows_((stepsOf(grid.bounds().max.y) >> cellShift) + 1),
      cells_(std::size_t{columns_} * rows_) {}

void QuantisedWorld::capture(const Match& match, std::span<const QuantisedRect> areas) {
    beginCapture(areas);
    collectSightings(match, areas);
    quantise(sightings_);
}

void QuantisedWorld::capture(std::span<const UnitSighting> units, std::span<const QuantisedRect> areas) {
    beginCapture(areas);
    quantise(units);
}

void QuantisedWorld::beginCapture(std::span<const QuantisedRect> areas) {
    ++captures_;
    for (const QuantisedRect area : areas) {
        forEachCellIn(area, [&](std::uint32_t cell) {
            cells_[cell].lastWanted = captures_;
            cells_[cell].entries.clear();
        });
    }
}

/// A query by area costs several times as much for each unit as a pass over all units. So it is used only when the
/// areas cover under a tenth of the map.
void QuantisedWorld::collectSightings(const Match& match, std::span<const QuantisedRect> areas) {
    const auto sizeOf = [](Box box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); };
    const std::vector<QuantisedRect> merged = mergeOverlapping(areas);
    float covered = 0;
    for (const QuantisedRect area : merged) covered += sizeOf(area.box());

    sightings_.clear();
    if (10 * covered < sizeOf(match.grid().bounds())) {
        for (const QuantisedRect area : merged) match.collectSightings(area.box().grown(1), sightings_);
    } else {
        const auto wanted = [this](Vec2 position) {
            return cells_[cellAt(stepsOf(position.x), stepsOf(position.y))].lastWanted == captures_;
        };
        match.collectSightings(wanted, sightings_);
    }
}

void QuantisedWorld::quantise(std::span<const UnitSighting> units) {
    constexpr std::size_t prefetchLead = 16;
    for (std::size_t row = 0; row < units.size(); ++row) {
        const std::uint32_t later = units[std::min(row + prefetchLead, units.size() - 1)].index;
        if (later < units_.size()) prefetch(units_[later]);
        const UnitSighting& sighting = units[row];
        const UnitState state = quantised(sighting);
        Cell& cell = cells_[cellAt(state.x, state.y)];
        if (cell.lastWanted != captures_) continue;
        if (sighting.index >= units_.size()) units_.resize(sighting.index + std::size_t{1});
        QuantisedUnit& unit = units_[sighting.index];
        STOCKADE_HOT_ASSERT(unit.lastSeen != captures_);
        if (state != unit.state) unit.lastChanged = captures_;
        unit.lastSeen = captures_;
        unit.state = state;
        cell.entries.emplace_back() = {sighting.index, state.x, state.y};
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
