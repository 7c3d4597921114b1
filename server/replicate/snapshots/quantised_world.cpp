#include "server/replicate/snapshots/quantised_world.hpp"

namespace stockade {
namespace {

constexpr std::size_t prefetchLead = 16;

} // namespace

Patch Patch::covering(Box box) {
    const std::uint32_t x = stepsOf(box.min.x);
    const std::uint32_t y = stepsOf(box.min.y);
    return {x, y, stepsOf(box.max.x) - x, stepsOf(box.max.y) - y};
}

Box Patch::box() const {
    return {UnitState{.x = x, .y = y}.position(), UnitState{.x = x + width, .y = y + height}.position()};
}

Patch Patch::joined(Patch other) const {
    const std::uint32_t left = std::min(x, other.x);
    const std::uint32_t top = std::min(y, other.y);
    return {left, top, std::max(x + width, other.x + other.width) - left,
            std::max(y + height, other.y + other.height) - top};
}

std::vector<Patch> clustersOf(std::span<const Patch> patches) {
    constexpr auto gap = static_cast<std::uint32_t>(2 * UnitState::stepsPerPixel);
    std::vector<Patch> clusters;
    for (Patch patch : patches) {
        const auto absorb = [&](Patch other) {
            const Patch both = patch.joined(other);
            if (both.width > patch.width + other.width + gap || both.height > patch.height + other.height + gap)
                return false;
            patch = both;
            return true;
        };
        while (std::erase_if(clusters, absorb) > 0) {
        }
        clusters.push_back(patch);
    }
    return clusters;
}

Census::Census(const Grid& grid)
    : columns_((stepsOf(grid.bounds().max.x) >> cellShift) + 1),
      lines_((stepsOf(grid.bounds().max.y) >> cellShift) + 1), cells_(std::size_t{columns_} * lines_) {}

void Census::begin(std::span<const Patch> patches) {
    ++round_;
    for (const Patch patch : patches) {
        forEachCell(patch, [&](Cell& cell) {
            cell.wanted = round_;
            cell.residents.clear();
        });
    }
}

void Census::take(std::span<const UnitSighting> units) {
    for (std::size_t row = 0; row < units.size(); ++row) {
        const std::uint32_t later = units[std::min(row + prefetchLead, units.size() - 1)].index;
        if (later < entries_.size()) __builtin_prefetch(&entries_[later]);
        const UnitSighting& unit = units[row];
        const UnitState state = quantised(unit);
        Cell& cell = cells_[cellOf(state.x, state.y)];
        if (cell.wanted != round_) continue;
        if (unit.index >= entries_.size()) entries_.resize(unit.index + std::size_t{1});
        Entry& entry = entries_[unit.index];
        entry.changed = state == entry.state ? entry.changed : round_;
        entry.counted = round_;
        entry.state = state;
        cell.residents.emplace_back() = {unit.index, state.x, state.y};
    }
}

std::span<const std::uint32_t> Census::unmarkedIn(Patch patch, std::uint32_t mark) {
    unmarked_.resize(entries_.size() + 1);
    std::size_t count = 0;
    forEachCell(patch, [](const Cell& cell) { __builtin_prefetch(cell.residents.data()); });
    // Which are inside cannot be foreseen, so each is written down, and kept by counting it.
    forEachCell(patch, [&](const Cell& cell) {
        for (const Resident resident : cell.residents) {
            unmarked_[count] = resident.index;
            count += unsigned{patch.contains(resident.x, resident.y)};
        }
    });
    const auto inside = std::span(unmarked_).first(count);
    const auto marked =
        std::ranges::remove_if(inside, [&](std::uint32_t index) { return entries_[index].mark == mark; });
    return {inside.begin(), marked.begin()};
}

void Census::note(std::span<const Departure> departures) {
    for (const Departure& departure : departures) {
        if (departure.index >= departed_.size()) departed_.resize(departure.index + std::size_t{1});
        departed_[departure.index] = departure;
    }
}

Fate Census::fateOf(std::uint32_t index, std::uint32_t serial) const {
    if (index >= departed_.size() || departed_[index].serial != Serial{serial}) return Fate::OutOfView;
    return departed_[index].violent ? Fate::Killed : Fate::Ended;
}

} // namespace stockade
