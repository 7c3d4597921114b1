#include "server/replicate/snapshots/quantised_world.hpp"

#include "server/match/match.hpp"
#include "shared/math/hot_loops.hpp"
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
    beginCapture(match.now(), areas);
    for (const QuantisedRect area : mergeOverlapping(areas))
        match.visitSightings(area.box().grown(0.5F), [this](const SightingBatch& batch) { add(batch); });
    endCapture();
}

void QuantisedWorld::capture(Tick now, std::span<const UnitSighting> units, std::span<const QuantisedRect> areas) {
    beginCapture(now, areas);
    SightingBatch batch;
    for (const UnitSighting& unit : units) batch.add(unit, [this](const SightingBatch& full) { add(full); });
    add(batch);
    endCapture();
}

void QuantisedWorld::beginCapture(Tick now, std::span<const QuantisedRect> areas) {
    ++captures_;
    if (std::exchange(now_, now) != now) firstOfTick_ = captures_;
    cells_.reset(areas);
    nearOnlyCells_.reset(areas.first(sparingFriends_ ? areas.size() : 0));
}

void QuantisedWorld::endCapture() {
    cells_.sort();
    nearOnlyCells_.sort();
}

STOCKADE_HOT_LOOPS void QuantisedWorld::add(const SightingBatch& batch) {
    units_.resize(std::max(units_.size(), std::ranges::max(batch.index) + std::size_t{1}));
    const std::span<QuantisedUnit> units = units_;
    for (const std::uint32_t index : batch.index) prefetch(units[index]);
    const auto x = eachLane<std::uint32_t>([&](std::size_t lane) { return quantised(batch[lane]).x; });
    const auto y = eachLane<std::uint32_t>([&](std::size_t lane) { return quantised(batch[lane]).y; });
    const auto facing = eachLane<std::int16_t>([&](std::size_t lane) { return quantised(batch[lane]).facing; });
    const auto status = eachLane<std::uint32_t>([&](std::size_t lane) { return quantised(batch[lane]).status(); });
    const auto player = eachLane<std::uint16_t>([&](std::size_t lane) { return quantised(batch[lane]).player; });
    const auto dangerous = eachLane<std::int16_t>([&](std::size_t lane) { return isDangerous(batch.state[lane]); });

    for (std::size_t lane = 0; lane < batch.count; ++lane) {
        const std::uint32_t cell = cells_.cellOf(x[lane], y[lane]);
        if (cell == UnitCells::uncovered) continue;
        QuantisedUnit& unit = units[batch.index[lane]];
        if (Serial{unit.serial} != batch.serial[lane]) [[unlikely]] {
            const UnitState state = quantised(batch[lane]);
            unit = {.firstSeen = captures_, .serial = state.serial, .kind = state.kind};
        }
        // A shot outlives its owner's seat, and may then be for other clients than before.
        if (unit.player != player[lane]) [[unlikely]] {
            unit.player = player[lane];
            unit.lastSeen = 0;
        }
        update(unit, {low16(x[lane]), low16(y[lane]), facing[lane], dangerous[lane]}, status[lane]);

        UnitCells* cells = &cells_;
        if (unit.player != 0) [[unlikely]] {
            const bool arrow = batch.state[lane] == State::Fly;
            unit.pose.dangerous = low16(arrow || !sparingFriends_);
            // A client may have been spared it, however well inside its area it was.
            if (arrow) unit.steadyFor = 0;
            if (arrow && sparingFriends_) cells = &nearOnlyCells_;
        }
        cells->add(cell, batch.index[lane], unit.pose.x, unit.pose.y, unit.steadyFor);
    }
}

void QuantisedWorld::update(QuantisedUnit& unit, QuantisedUnit::Pose pose, std::uint32_t status) const {
    STOCKADE_HOT_ASSERT(unit.lastSeen != captures_);
    const std::int16_t dx = low16(pose.x - unit.pose.x);
    const std::int16_t dy = low16(pose.y - unit.pose.y);
    const std::uint32_t statusChange = status ^ unit.revision.status;
    const bool changed = (dx | dy | (pose.facing ^ unit.pose.facing) | statusChange) != 0;
    // If it has changed during a pause, earlier snapshots of this tick are out of date too.
    const std::uint32_t changedAt = countOf(now_) + onlyIf(unit.lastSeen >= firstOfTick_, 1);
    const bool steady =
        isStride(dx) && isStride(dy) && regionColumn.of(statusChange) == 0 && unit.lastSeen + 1 == captures_;

    unit.pose = pose;
    unit.revision = {status, unit.revision.changedAt + onlyIf(changed, changedAt - unit.revision.changedAt)};
    unit.lastSeen = captures_;
    unit.steadyFor = static_cast<std::uint8_t>(steady ? std::min(unit.steadyFor + 1, UINT8_MAX) : 0);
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
    if (units_[index].serial == serial && units_[index].lastSeen != 0) return Fate::OutOfView;
    if (index >= departures_.size() || departures_[index].serial != Serial{serial}) return Fate::OutOfView;
    return departures_[index].violent ? Fate::Killed : Fate::Ended;
}

} // namespace stockade
