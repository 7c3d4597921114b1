#include "shared/protocol/snapshots/unit_codec.hpp"

namespace stockade {
namespace {

using namespace unit_code;

std::int16_t plus(std::int16_t value, std::uint32_t zigzagged) { return low16(value + unzigzag(zigzagged)); }

void readStatus(BitReader& in, std::uint32_t& status) {
    for (const StatusColumn column : statusColumns) {
        if (in.flag()) status ^= column.with(column.of(status) ^ in.bits(column.bits));
    }
}

std::uint32_t readChange(BitReader& in, std::uint32_t old, StatusChange& last) {
    if (in.flag()) return last.appliedTo(old);
    std::uint32_t status = old;
    readStatus(in, status);
    last = StatusChange::between(old, status);
    return status;
}

/// Changes `unit` from the last arrival to the next. Gives false if it is malformed.
bool readArrival(BitReader& in, Arrival& unit, std::int16_t& facing) {
    unit.x = plus(unit.x, in.golomb(arrivalOrder));
    unit.y = plus(unit.y, in.golomb(arrivalOrder));
    facing = low16(in.bits(facingBits));
    const auto width = static_cast<int>(in.bits(widthBits));
    if (width > 32) return false;
    unit.identity.serial += static_cast<std::uint32_t>(unzigzag(in.bits(width)));
    if (in.flag()) unit.identity.kind = static_cast<std::uint8_t>(in.bits(kindBits));
    if (in.flag()) unit.identity.player = static_cast<std::uint16_t>(in.bits(playerBits));
    readStatus(in, unit.status);
    return unit.identity.serial != 0;
}

[[gnu::flatten]] void copyPoses(LaneMask lanes, const PoseLanes& from, PoseLanes& to) {
    const Lanes<std::int16_t> flags = spread(lanes);
    copyLanes(flags, from.x, to.x);
    copyLanes(flags, from.y, to.y);
    copyLanes(flags, from.facing, to.facing);
}

void unpack(const PoseLanes& poses, std::size_t lane, std::uint32_t status, UnitIdentity identity, UnitState& state) {
    const std::uint32_t region = regionColumn.of(status);
    state.x = static_cast<std::uint16_t>(poses.x[lane]) | (region & 3U) << 16U;
    state.y = static_cast<std::uint16_t>(poses.y[lane]) | region >> 2U << 16U;
    state.serial = identity.serial;
    state.player = identity.player;
    state.kind = identity.kind;
    state.facing = static_cast<std::uint8_t>(poses.facing[lane]);
    state.health = static_cast<std::uint8_t>(healthColumn.of(status));
    state.state = static_cast<std::uint8_t>(stateColumn.of(status));
    state.attacks = static_cast<std::uint8_t>(attacksColumn.of(status));
    state.flags = static_cast<std::uint8_t>(flagsColumn.of(status));
}

} // namespace

bool UnitsReader::operator()(BitReader& in, const DeltaBaselines& baselines, Snapshot& snapshot, UnitChanges& units) {
    const std::size_t slots = in.golomb();
    if (slots == 0) return true;
    if (slots > maxSlots || !readSet(in, slots, set_)) return false;
    units.blocks.resize(set_.words().size());
    identities_.resize(std::max(identities_.size(), slots));
    statuses_.resize(units.blocks.size());
    for (std::size_t block = 0; block < statuses_.size(); ++block) statuses_[block] = baselines[block].status;
    if (!readRare(in, baselines, units) || !readUpdatedMoves(in, baselines, snapshot.tick, units)) return false;
    if (in.flag() && !readChainedMoves(in, baselines, snapshot, units)) return false;
    listUpdates(units, snapshot.updates);
    return true;
}

[[gnu::flatten]] bool UnitsReader::readRare(BitReader& in, const DeltaBaselines& baselines, UnitChanges& units) {
    set_.forEach([&](std::size_t slot) { units.rare.emplace_back().slot = static_cast<Slot>(slot); });
    Arrival arrival;
    StatusChange change;
    for (RareUpdate& update : units.rare) {
        const BaselineBlock& baseline = baselines[blockOf(update.slot)];
        const std::size_t lane = laneOf(update.slot);
        if (in.flag()) {
            update.fate = Fate{static_cast<std::uint8_t>(in.bits(fateBits))};
            if (update.fate == Fate::Present) return false;
        } else if ((baseline.occupied & laneBit(lane)) != 0) {
            update.status = readChange(in, baseline.status[lane], change);
        } else {
            BlockChanges& block = units.blocks[blockOf(update.slot)];
            if (!readArrival(in, arrival, block.poses.facing[lane])) return false;
            block.poses.x[lane] = arrival.x;
            block.poses.y[lane] = arrival.y;
            block.updated |= laneBit(lane);
            update.status = arrival.status;
            identities_[update.slot] = update.identity = arrival.identity;
        }
        statuses_[blockOf(update.slot)][lane] = update.status;
    }
    return true;
}

bool UnitsReader::readUpdatedMoves(BitReader& in, const DeltaBaselines& baselines, Tick now, UnitChanges& units) {
    if (!readSet(in, set_.size(), set_)) return false;
    for (std::size_t block = 0; block < units.blocks.size(); ++block) {
        const LaneMask moves = set_.words()[block];
        if ((moves & ~baselines[block].occupied) != 0) return false;
        units.blocks[block].updated |= moves;
        if (moves != 0) copyPoses(moves, baselines[block].predictedAt(now), units.blocks[block].poses);
    }
    const auto isWhole = [&](const RareUpdate& update) {
        return ((units.blocks[blockOf(update.slot)].updated & laneBit(update.slot)) != 0) ==
               (update.fate == Fate::Present);
    };
    return std::ranges::all_of(units.rare, isWhole) && readResiduals(in, units);
}

bool UnitsReader::readChainedMoves(BitReader& in, const DeltaBaselines& baselines, const Snapshot& head,
                                   UnitChanges& units) {
    const PendingSnapshot* const before = baselines.before(head.sequence);
    if (before == nullptr) return true;
    if (!readSet(in, set_.size(), set_)) return false;
    for (std::size_t block = 0; block < units.blocks.size(); ++block) {
        const LaneMask moves = set_.words()[block];
        if (moves == 0) continue;
        if (block >= before->units.blocks.size()) return false;
        const BlockChanges& last = before->units.blocks[block];
        if ((moves & ~(last.updated & baselines[block].occupied & ~units.blocks[block].updated)) != 0) return false;
        units.blocks[block].chained = moves;
        copyPoses(moves, baselines[block].predictedAt(head.tick, last.poses, before->tick), units.blocks[block].poses);
    }
    for (const RareUpdate& update : before->units.rare) {
        if (update.slot < set_.size() && set_.contains(update.slot))
            statuses_[blockOf(update.slot)][laneOf(update.slot)] = update.status;
    }
    return readResiduals(in, units);
}

[[gnu::flatten]] bool UnitsReader::readResiduals(BitReader& in, UnitChanges& units) {
    movers_.clear();
    set_.forEach([&](std::size_t slot) { movers_.push_back(static_cast<Slot>(slot)); });
    if (movers_.empty()) return true;
    const auto order = static_cast<int>(in.bits(orderBits));
    const auto facingOrder = static_cast<int>(in.bits(facingOrderBits));
    for (const Slot slot : movers_) {
        PoseLanes& poses = units.blocks[blockOf(slot)].poses;
        poses.x[laneOf(slot)] = plus(poses.x[laneOf(slot)], in.golomb(order));
        poses.y[laneOf(slot)] = plus(poses.y[laneOf(slot)], in.golomb(order));
    }
    if (!readSet(in, movers_.size(), turned_)) return false;
    turned_.forEach([&](std::size_t row) {
        std::int16_t& facing = units.blocks[blockOf(movers_[row])].poses.facing[laneOf(movers_[row])];
        facing = low16(plus(facing, in.golomb(facingOrder) + 1) & (UnitState::facingSteps - 1));
    });
    return in.good();
}

[[gnu::flatten]] void UnitsReader::listUpdates(const UnitChanges& units, std::vector<UnitUpdate>& updates) const {
    auto rare = units.rare.begin();
    for (std::size_t block = 0; block < units.blocks.size(); ++block) {
        const BlockChanges& changes = units.blocks[block];
        LaneMask present = changes.updated | changes.chained;
        for (; rare != units.rare.end() && blockOf(rare->slot) == block; ++rare) {
            if (rare->fate == Fate::Present) continue;
            updates.push_back({.slot = rare->slot, .fate = rare->fate});
            present &= ~laneBit(rare->slot);
        }
        forEachLane(present, [&](std::size_t lane) {
            UnitUpdate& update = updates.emplace_back();
            update.slot = slotAt(block, lane);
            unpack(changes.poses, lane, statuses_[block][lane], identities_[update.slot], update.state);
        });
    }
}

} // namespace stockade
