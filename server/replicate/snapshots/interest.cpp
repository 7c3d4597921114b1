#include "server/replicate/snapshots/interest.hpp"

#include "shared/math/prefetch.hpp"

#include <cassert>
#include <utility>

namespace stockade {
namespace {

/// A unit that comes into view counts as having waited this many snapshots, so that it is sent soon.
constexpr std::uint32_t arrivalWait = 8;
/// When slots run short, this many are kept for units near the player.
constexpr std::size_t reservedSlots = 2048;

} // namespace

void InterestSet::update(const QuantisedWorld& world, const InterestArea& area, const DeltaBasis& basis,
                         InterestScratch& scratch) {
    if (basis.restarted) slots_.clear();
    prefetchAll<SlotEntry>(slots_);
    while (!slots_.empty() && slots_.back().serial == 0) slots_.pop_back();
    area_ = area;
    unitsInViewBefore_ = unitsInView_;
    if (++scratch.stamp == 0) scratch = {.stamp = 1};
    scratch.slotted.resize(world.indexCount());
    scratch.freeSlots.clear();

    for (const SlotEntry& entry : slots_) prefetch(world[entry.index]);
    reviewSlots(world, basis, scratch);
    const auto hasNoSlot = [slotted = std::span(scratch.slotted), stamp = scratch.stamp](std::uint32_t index) {
        return slotted[index] != stamp;
    };
    world.forEachUnitIn(area.entry, hasNoSlot, [&](std::uint32_t index) {
        admit(index, world[index].state, basis.sequence, scratch.freeSlots);
    });
    lastCapture_ = world.captureNumber();
    assert(slots_.size() <= maxSlots);
}

/// Notes which units have changed or left, and frees the slots whose removal the client has acknowledged.
void InterestSet::reviewSlots(const QuantisedWorld& world, const DeltaBasis& basis, InterestScratch& scratch) {
    const QuantisedRect exit = area_.exit;
    const std::uint32_t capture = world.captureNumber();
    std::size_t inView = 0;
    // Backwards, so that the lowest free slot ends up last in the list, and is reused first.
    for (std::size_t slot = slots_.size(); slot-- > 0;) {
        SlotEntry& entry = slots_[slot];
        if (entry.fate == Fate::Present) {
            const auto& [state, lastSeen, lastChanged] = world[entry.index];
            if (lastSeen == capture && state.serial == entry.serial && exit.contains(state.x, state.y)) {
                if (lastChanged > lastCapture_) entry.changedAt = basis.sequence;
                scratch.slotted[entry.index] = scratch.stamp;
                ++inView;
                continue;
            }
            entry.fate = world.fateOf(entry.index, entry.serial);
            entry.changedAt = basis.sequence;
        }
        const bool clientMayHoldIt =
            entry.everSent && basis.baselines[static_cast<Slot>(slot)].sequence < entry.changedAt;
        if (clientMayHoldIt) continue;
        entry = {};
        scratch.freeSlots.push_back(static_cast<Slot>(slot));
    }
    unitsInView_ = inView;
}

/// Gives a slot to a unit that has come into view, if there is one to spare.
void InterestSet::admit(std::uint32_t index, const UnitState& unit, std::uint32_t sequence,
                        std::vector<Slot>& freeSlots) {
    const std::size_t available = maxSlots - slots_.size() + freeSlots.size();
    if (available == 0 || (available <= reservedSlots && !area_.isNear(unit))) return;
    const SlotEntry entry{.index = index,
                          .serial = unit.serial,
                          .changedAt = sequence,
                          .sentAt = sequence - arrivalWait,
                          .fate = Fate::Present};
    if (freeSlots.empty()) {
        slots_.push_back(entry);
    } else {
        slots_[freeSlots.back()] = entry;
        freeSlots.pop_back();
    }
    ++unitsInView_;
}

} // namespace stockade
