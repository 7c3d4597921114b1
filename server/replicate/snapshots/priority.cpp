#include "server/replicate/snapshots/priority.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

constexpr std::uint32_t marginWeight = 1;
constexpr std::uint32_t screenWeight = 3;
constexpr std::uint32_t dangerWeight = 12;
constexpr std::uint32_t nearWeight = 36;
/// Added for near units. Without it a far crowd that has waited long, as after a leap into a horde, pushes them out.
constexpr std::uint32_t nearBonus = 192;
constexpr std::uint32_t topPriority = 1023;

/// More units in view than this are a crowd.
constexpr std::size_t crowdSize = 200;

// Estimated sizes, roughly in proportion to the bits.
constexpr std::uint16_t changeSize = 1;
constexpr std::uint16_t arrivalSize = 9;

bool isDangerous(const UnitState& unit) {
    const State state{unit.state};
    return either(unit.player != 0, state == State::Fly || state == State::WindUp || state == State::Charge);
}

/// The highest weight that applies. It is looked up by three bits, since branches on them would be guessed wrong.
std::uint32_t weightOf(const UnitState& unit, const InterestArea& area) {
    static constexpr std::array weights{marginWeight, screenWeight, dangerWeight, dangerWeight,
                                        nearWeight,   nearWeight,   nearWeight,   nearWeight};
    return weights[onlyIf(area.isNear(unit), 4) + onlyIf(isDangerous(unit), 2) +
                   onlyIf(area.screen.contains(unit.x, unit.y), 1)];
}

std::uint16_t priorityOf(std::uint32_t weight, std::uint32_t snapshotsWaited) {
    const std::uint64_t priority = std::uint64_t{weight} * snapshotsWaited + onlyIf(weight == nearWeight, nearBonus);
    return static_cast<std::uint16_t>(std::min<std::uint64_t>(priority, topPriority));
}

} // namespace

void prioritise(const QuantisedWorld& world, const InterestSet& interest, const DeltaBasis& basis, bool busy,
                std::vector<UpdateCandidate>& candidates) {
    const InterestArea area = interest.area();
    const std::span<const SlotEntry> slots = interest.slots();
    const std::uint32_t minPriority = interest.unitsInViewBefore() > crowdSize ? screenWeight + (busy ? 1 : 0) : 0;
    candidates.resize(slots.size());
    std::size_t count = 0;
    const auto slotCount = static_cast<Slot>(slots.size());
    for (Slot slot = 0; slot < slotCount; ++slot) {
        const SlotEntry& entry = slots[slot];
        const std::uint32_t waited = basis.sequence - entry.sentAt;
        if (entry.fate != Fate::Present) {
            if (entry.serial != 0) candidates[count++] = {slot, priorityOf(nearWeight, waited), changeSize};
            continue;
        }
        const Baseline& baseline = basis.baselines[slot];
        // A unit that has stopped is sent until the client has seen it stand still, or it would be extrapolated.
        const bool unacknowledged = either(baseline.sequence < entry.changedAt, !baseline.atRest());
        const std::uint16_t priority = priorityOf(weightOf(world[entry.index].state, area), waited);
        // Each is written down, and kept by being counted, which takes no branch.
        candidates[count] = {slot, priority, baseline.occupied() ? changeSize : arrivalSize};
        count += onlyIf(both(unacknowledged, priority >= minPriority), 1);
    }
    candidates.resize(count);
}

std::size_t totalSize(std::span<const UpdateCandidate> candidates) {
    std::size_t size = 0;
    for (const UpdateCandidate candidate : candidates) size += candidate.size;
    return size;
}

// Priorities are small whole numbers, so a histogram finds the cut-off with no need to sort.
void keepMostUrgent(std::vector<UpdateCandidate>& candidates, std::size_t room) {
    std::size_t size = totalSize(candidates);
    if (size <= room) return;
    std::array<std::uint32_t, topPriority + 1> sizeByPriority{};
    for (const UpdateCandidate candidate : candidates) sizeByPriority[candidate.priority] += candidate.size;
    std::uint32_t cutOff = 0;
    while (size - sizeByPriority[cutOff] > room) size -= sizeByPriority[cutOff++];

    // All below the cut-off are dropped. Of those exactly at it, the lowest slots stay for as long as they fit.
    size -= sizeByPriority[cutOff];
    std::size_t kept = 0;
    for (const UpdateCandidate candidate : candidates) {
        if (candidate.priority == cutOff) size += candidate.size;
        if (candidate.priority > cutOff || (candidate.priority == cutOff && size <= room))
            candidates[kept++] = candidate;
    }
    candidates.resize(kept);
}

} // namespace stockade
