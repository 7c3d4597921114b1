#include "server/replicate/snapshots/interest.hpp"

#include "shared/math/hot_loops.hpp"
#include "shared/math/prefetch.hpp"

#include <utility>

namespace stockade {
namespace {

/// When slots run short, this many are kept for units near the player.
constexpr std::size_t reservedSlots = 2048;

void splitPoses(const Lanes<QuantisedUnit::Pose>& poses, PoseLanes& __restrict lanes,
                Lanes<std::int16_t>& __restrict dangerous) {
    for (std::size_t lane = 0; lane < laneCount; ++lane) {
        lanes.x[lane] = poses[lane].x;
        lanes.y[lane] = poses[lane].y;
        lanes.facing[lane] = poses[lane].facing;
        dangerous[lane] = poses[lane].dangerous;
    }
}

} // namespace

void InterestSet::prefetch() const {
    for (const SlotBlock& block : blocks_)
        prefetchAll(std::as_bytes(std::span(&block, 1)).first(offsetof(SlotBlock, leftAt)));
}

void InterestSet::admitArrivals(const QuantisedWorld& world, const InterestArea& area, std::uint32_t sequence,
                                std::vector<std::uint32_t>& arrivals) {
    slottedUnits_.grow(world.indexCount());
    const std::uint32_t lastCapture = std::exchange(lastCapture_, world.captureNumber());
    const UnitCells::Known known{std::exchange(admittedArea_, area.entry), world.captureNumber() - lastCapture};
    arrivals.clear();
    world.cells().listNewIn(area.entry, known, arrivals);
    world.nearOnlyCells().listNewIn(area.nearby, {}, arrivals);

    while (!blocks_.empty() && slotsInUse(blocks_.size() - 1) == 0) blocks_.pop_back();
    std::size_t admitted = 0;
    std::size_t block = 0;
    for (const std::uint32_t index : arrivals) {
        const QuantisedUnit& unit = world[index];
        if (slottedUnits_.contains(index)) {
            if (unit.firstSeen <= lastCapture) continue;
            // It is newer than the last snapshot, and has taken over the index of one that still holds a slot.
            evict(index, world, sequence);
        }
        const std::size_t available = maxSlots - slotsInUse_;
        if (available > reservedSlots || (available > 0 && area.isNear(unit.pose.x, unit.pose.y))) {
            arrivals[admitted++] = admit(index, unit.serial, block);
        } else {
            admittedArea_.reset();
        }
    }
    arrivals.resize(admitted);
}

Slot InterestSet::admit(std::uint32_t index, std::uint32_t serial, std::size_t& block) {
    while (block < blocks_.size() && ~slotsInUse(block) == 0) ++block;
    if (block == blocks_.size()) blocks_.emplace_back();
    const auto lane = static_cast<std::size_t>(std::countr_one(slotsInUse(block)));
    SlotBlock& slots = blocks_[block];
    slots.present |= laneBit(lane);
    slots.everSent &= ~laneBit(lane);
    slots.index[lane] = index;
    slots.serial[lane] = serial;
    slottedUnits_.insert(index);
    ++slotsInUse_;
    ++unitsInView_;
    return slotAt(block, lane);
}

void InterestSet::evict(std::uint32_t index, const QuantisedWorld& world, std::uint32_t sequence) {
    for (SlotBlock& slots : blocks_) {
        const LaneMask holder =
            slots.present & lanesWhere([&](std::size_t lane) { return slots.index[lane] == index; });
        if (holder != 0) return noteLeavers(slots, holder, world, sequence);
    }
}

STOCKADE_HOT_LOOPS void InterestSet::review(std::size_t block, LaneMask lanes, const QuantisedWorld& world,
                                            const InterestArea& area, const DeltaBasis& basis, PoseLanes& poses,
                                            BlockNews& news) {
    SlotBlock& slots = blocks_[block];
    LaneMask gone = 0;
    const std::uint32_t capture = world.captureNumber();
    const SlotBlock& upcoming = blocks_[std::min(block + 1, blocks_.size() - 1)];
    forEachLane(lanes & slots.present, [&](std::size_t lane) {
        stockade::prefetch(world[upcoming.index[lane]]); // The next block's units load while this one is reviewed.
        const QuantisedUnit& unit = world[slots.index[lane]];
        news.poses[lane] = unit.pose;
        news.revisions[lane] = unit.revision;
        if (unit.lastSeen == capture && unit.serial == slots.serial[lane]) [[likely]]
            return;
        gone |= laneBit(lane);
        // A unit that has its index now may have come into view, and been passed over as having a slot.
        if (unit.lastSeen == capture && area.entry.containsPose(unit.pose.x, unit.pose.y)) admittedArea_.reset();
    });
    splitPoses(news.poses, poses, news.dangerous);
    const QuantisedRect exit = area.exit;
    news.inView = lanes & slots.present & ~gone &
                  lanesWhere([&](std::size_t lane) { return exit.containsPose(poses.x[lane], poses.y[lane]); });
    noteLeavers(slots, lanes & slots.present & ~news.inView, world, basis.sequence);
    news.removals = freeAcknowledged(block, lanes & slots.leaving, basis.baselines);

    const BaselineBlock& baseline = basis.baselines[block];
    news.rare = news.inView & (~baseline.occupied | lanesWhere([&](std::size_t lane) {
                    return news.revisions[lane].status != baseline.status[lane];
                }));
    const LaneMask newer = lanesWhere([&](std::size_t lane) {
        return static_cast<std::int32_t>(news.revisions[lane].changedAt - baseline.tick[lane]) > 0;
    });
    // A unit that has stopped is sent until the client has seen it stand still, or it would be extrapolated.
    news.changed = news.rare | (news.inView & (newer | baseline.moving));
}

void InterestSet::noteLeavers(SlotBlock& slots, LaneMask lanes, const QuantisedWorld& world, std::uint32_t sequence) {
    slots.present &= ~lanes;
    slots.leaving |= lanes;
    forEachLane(lanes, [&](std::size_t lane) {
        slots.fate[lane] = world.fateOf(slots.index[lane], slots.serial[lane]);
        slots.leftAt[lane] = sequence;
        slottedUnits_.erase(slots.index[lane]);
        --unitsInView_;
    });
}

// Once the basis has passed every snapshot that carried the unit, an empty baseline shows that the client has either
// had the removal or never had the unit.
LaneMask InterestSet::freeAcknowledged(std::size_t block, LaneMask lanes, const DeltaBaselines& baselines) {
    SlotBlock& slots = blocks_[block];
    forEachLane(lanes & ~baselines[block].occupied, [&](std::size_t lane) {
        if ((slots.everSent & laneBit(lane)) != 0 && baselines.basis() < slots.leftAt[lane]) return;
        slots.leaving &= ~laneBit(lane);
        --slotsInUse_;
    });
    return lanes & slots.leaving;
}

} // namespace stockade
