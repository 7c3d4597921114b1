#include "server/replicate/snapshots/quantised_world.hpp"

#include "server/match/match.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {
namespace {

/// In a fight of many, most projectiles are friends' arrows, which threaten nobody.
bool isDangerous(const UnitState& unit, bool rivals) {
    const State state{unit.state};
    if (state == State::Fly) return unit.player == 0 || rivals;
    return either(unit.player != 0, either(state == State::WindUp, state == State::Charge));
}

} // namespace

QuantisedWorld::QuantisedWorld(const Grid& grid)
    : columns_((stepsOf(grid.bounds().max.x) >> cellShift) + 1), rows_((stepsOf(grid.bounds().max.y) >> cellShift) + 1),
      starts_(cellAt(0, rows_)) {}

void QuantisedWorld::capture(const Match& match, std::span<const QuantisedRect> areas) {
    rivals_ = match.standing().features.rivals;
    sightings_.clear();
    for (const QuantisedRect area : mergeOverlapping(areas)) match.collectSightings(area.box().grown(0.5F), sightings_);
    capture(match.now(), sightings_, areas);
}

void QuantisedWorld::capture(Tick now, std::span<const UnitSighting> units, std::span<const QuantisedRect> areas) {
    beginCapture(now, areas);
    quantise(units);
    sortIntoCells();
}

void QuantisedWorld::beginCapture(Tick now, std::span<const QuantisedRect> areas) {
    ++captures_;
    if (std::exchange(now_, now) != now) firstOfTick_ = captures_;
    wanted_.assign(rows_, {});
    for (const QuantisedRect area : areas) {
        for (std::uint32_t row = rowAt(area.y); row <= rowAt(area.y + area.height); ++row) {
            wanted_[row].west = std::min(wanted_[row].west, columnAt(area.x));
            wanted_[row].pastEast = std::max(wanted_[row].pastEast, columnAt(area.x + area.width) + 1);
        }
    }
    for (std::uint32_t row = 0; row < rows_; ++row) {
        for (std::uint32_t column = wanted_[row].west; column <= wanted_[row].pastEast; ++column)
            starts_[cellAt(column, row)] = 0;
    }
}

/// Leaves the count of each cell in starts_.
void QuantisedWorld::quantise(std::span<const UnitSighting> units) {
    constexpr std::size_t prefetchLead = 16;
    unsorted_.clear();
    for (std::size_t at = 0; at < units.size(); ++at) {
        const std::uint32_t later = units[std::min(at + prefetchLead, units.size() - 1)].index;
        if (later < units_.size()) prefetch(units_[later]);
        const UnitSighting& sighting = units[at];
        const UnitState state = quantised(sighting);
        const std::uint32_t column = columnAt(state.x);
        const std::uint32_t row = rowAt(state.y);
        if (column < wanted_[row].west || column >= wanted_[row].pastEast) continue;
        if (sighting.index >= units_.size()) units_.resize(sighting.index + std::size_t{1});
        QuantisedUnit& unit = units_[sighting.index];
        STOCKADE_HOT_ASSERT(unit.lastSeen != captures_);
        const std::uint32_t status = state.status();
        const bool same = both(both(unit.x == low16(state.x), unit.y == low16(state.y)),
                               both(unit.facing == state.facing, unit.status == status));
        // If it has changed during a pause, earlier snapshots of this tick are out of date too.
        const std::uint32_t changedAt = countOf(now_) + onlyIf(unit.lastSeen >= firstOfTick_, 1);
        unit = {.x = low16(state.x),
                .y = low16(state.y),
                .facing = state.facing,
                .dangerous = low16(isDangerous(state, rivals_)),
                .status = status,
                .changedAt = same ? unit.changedAt : changedAt,
                .lastSeen = captures_,
                .identity = {state.serial, state.player, state.kind}};
        unsorted_.emplace_back(cellAt(column, row), CellEntry{sighting.index, low16(state.x), low16(state.y)});
        ++starts_[cellAt(column, row)];
    }
}

// A counting sort. Each count becomes its cell's end, and filling the cell from the back makes that its start.
void QuantisedWorld::sortIntoCells() {
    std::uint32_t end = 0;
    for (std::uint32_t row = 0; row < rows_; ++row) {
        for (std::uint32_t column = wanted_[row].west; column <= wanted_[row].pastEast; ++column)
            starts_[cellAt(column, row)] = end += starts_[cellAt(column, row)];
    }
    entries_.resize(unsorted_.size());
    for (auto entry = unsorted_.rbegin(); entry != unsorted_.rend(); ++entry)
        entries_[--starts_[entry->first]] = entry->second;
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
