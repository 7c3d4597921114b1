#include "server/replicate/viewer.hpp"

#include "shared/protocol/view.hpp"

namespace stockade {
namespace {

constexpr float entryMargin = 96;
constexpr float exitMargin = 128;
constexpr std::int64_t nearSteps = 200 * static_cast<int>(UnitState::stepsPerPixel);

/// A unit's priority is its weight times the snapshots that it has waited, so every one gets its turn.
constexpr std::uint32_t marginWeight = 1;
constexpr std::uint32_t screenWeight = 2;
constexpr std::uint32_t dangerWeight = 8;
constexpr std::uint32_t nearWeight = 24;
constexpr std::uint32_t topPriority = 1023;
/// Added for near units, or a far crowd that has waited long, as after a leap into a horde, would push them out.
constexpr std::uint32_t nearBonus = 128;
/// A unit that comes into view counts as having waited so long.
constexpr std::uint32_t arrivalWait = 8;

/// When slots run short, the last are kept for units that are near.
constexpr std::size_t reservedSlots = 2048;

std::uint32_t weightOf(const UnitState& unit, const Outlook& outlook) {
    const std::int64_t across = static_cast<std::int32_t>(unit.x - outlook.x);
    const std::int64_t down = static_cast<std::int32_t>(unit.y - outlook.y);
    const State state{unit.state};
    const bool dangerous = unit.player != 0 || state == State::Fly || state == State::WindUp || state == State::Charge;
    const std::uint32_t inView = outlook.screen.contains(unit.x, unit.y) ? screenWeight : marginWeight;
    const std::uint32_t near = across * across + down * down <= nearSteps * nearSteps ? nearWeight : 0;
    return std::max({inView, near, dangerous ? dangerWeight : 0});
}

std::uint16_t priorityOf(std::uint32_t weight, std::uint32_t waited) {
    const std::uint32_t bonus = weight == nearWeight ? nearBonus : 0;
    return static_cast<std::uint16_t>(std::min(bonus + weight * std::min(waited, topPriority), topPriority));
}

/// The `room` highest priorities are all that are over `level`, and `ties` of those at it.
struct Cut {
    std::uint32_t level = 0;
    std::size_t ties = 0;
};

Cut cutFor(std::span<const std::uint16_t> priorities, std::size_t room) {
    if (priorities.size() <= room) return {};
    std::array<std::uint16_t, topPriority + 1> counts{};
    for (const std::uint16_t priority : priorities) ++counts[priority];
    for (std::uint32_t level = topPriority; level > 0; --level) {
        if (counts[level] > room) return {level, room};
        room -= counts[level];
    }
    return {};
}

} // namespace

Outlook::Outlook(Vec2 focus, const Grid& grid) : x(stepsOf(focus.x)), y(stepsOf(focus.y)) {
    const Box view = viewAbout(focus, grid);
    screen = Patch::covering(view);
    entry = Patch::covering(view.grown(entryMargin));
    exit = Patch::covering(view.grown(exitMargin));
}

void Viewer::acknowledge(SnapshotAck ack) { ledger_.advance(unwrapped(ack.newest, 16, sequence_), ack.taken); }

ByteView Viewer::write(const Snapshot& header, const Outlook& outlook, Census& census, std::size_t mostBytes,
                       ViewerScratch& scratch) {
    if (sequence_ - ledger_.basis() >= Ledger::window) {
        ledger_.restart(sequence_);
        tenants_.clear();
    }
    std::vector<UnitUpdate> storage = std::move(next_.updates);
    next_ = header;
    next_.updates = std::move(storage);
    next_.sequence = ++sequence_;

    const std::uint32_t mark = census.newMark();
    review(outlook, census, mark, scratch);
    admit(outlook, census, mark, scratch);
    lastRound_ = census.round();

    // Sizes are known only by writing, so guess from the last snapshot, and try again in the rare case of too many.
    for (auto room = static_cast<std::size_t>(updatesPerByte_ * static_cast<float>(mostBytes) * 0.97F);;) {
        choose(census, scratch.priorities, room);
        const std::size_t fitted = writeSnapshot(next_, ledger_, mostBytes, orders_, scratch.out);
        if (fitted == next_.updates.size()) break;
        room = fitted * 15 / 16;
    }
    const auto count = static_cast<float>(next_.updates.size());
    updatesPerByte_ = count < 16 ? mostSlots : count / static_cast<float>(scratch.out.size());

    for (const UnitUpdate& update : next_.updates) {
        tenants_[update.slot].sent = sequence_;
        tenants_[update.slot].announced = true;
    }
    next_ = ledger_.remember(std::move(next_));
    return scratch.out.bytes();
}

/// Marks the units that stay, frees the slots whose removal the client has, and ranks what it has yet to acknowledge.
void Viewer::review(const Outlook& outlook, Census& census, std::uint32_t mark, ViewerScratch& scratch) {
    while (!tenants_.empty() && tenants_.back().serial == 0) tenants_.pop_back();
    scratch.priorities.assign(tenants_.size(), 0);
    scratch.freeSlots.clear();
    viewed_ = 0;
    // Backwards, so that the lowest free slot is the first to be taken off the list.
    for (auto slot = static_cast<Slot>(tenants_.size()); slot-- > 0;) {
        Tenant& tenant = tenants_[slot];
        const Baseline& baseline = ledger_[slot];
        if (tenant.serial != 0 && tenant.fate == Fate::Present) {
            Census::Entry& entry = census[tenant.index];
            const UnitState& unit = entry.state;
            if (entry.counted == census.round() && unit.serial == tenant.serial &&
                outlook.exit.contains(unit.x, unit.y)) {
                entry.mark = mark;
                ++viewed_;
                if (entry.changed > lastRound_) tenant.changed = sequence_;
                // A unit that has stopped is sent until the client has seen it stand, or it would be extrapolated.
                if (baseline.sequence >= tenant.changed && baseline.atRest()) continue;
                scratch.priorities[slot] = priorityOf(weightOf(unit, outlook), sequence_ - tenant.sent);
                continue;
            }
            tenant.fate = census.fateOf(tenant.index, tenant.serial);
            tenant.changed = sequence_;
        }
        if (tenant.announced && baseline.sequence < tenant.changed) {
            scratch.priorities[slot] = priorityOf(nearWeight, sequence_ - tenant.sent);
        } else {
            tenant = {};
            scratch.freeSlots.push_back(slot);
        }
    }
}

/// Gives slots to the units in view that review() did not mark.
void Viewer::admit(const Outlook& outlook, Census& census, std::uint32_t mark, ViewerScratch& scratch) {
    scratch.arrivals.clear();
    census.forEachIn(outlook.entry, [&](std::uint32_t index) {
        if (census[index].mark != mark) scratch.arrivals.push_back(index);
    });
    for (const std::uint32_t index : scratch.arrivals) {
        const UnitState& unit = census[index].state;
        const std::uint32_t weight = weightOf(unit, outlook);
        const std::size_t left = mostSlots - tenants_.size() + scratch.freeSlots.size();
        if (left <= (weight == nearWeight ? 0 : reservedSlots)) continue;
        if (scratch.freeSlots.empty()) {
            scratch.freeSlots.push_back(static_cast<Slot>(tenants_.size()));
            tenants_.emplace_back();
            scratch.priorities.push_back(0);
        }
        const Slot slot = scratch.freeSlots.back();
        scratch.freeSlots.pop_back();
        tenants_[slot] = {.index = index, .serial = unit.serial, .changed = sequence_, .sent = sequence_ - arrivalWait};
        scratch.priorities[slot] = priorityOf(weight, arrivalWait);
        ++viewed_;
    }
}

void Viewer::choose(Census& census, std::span<const std::uint16_t> priorities, std::size_t room) {
    Cut cut = cutFor(priorities, room);
    next_.updates.clear();
    for (Slot slot = 0; slot < priorities.size(); ++slot) {
        if (priorities[slot] < cut.level) continue;
        if (priorities[slot] == cut.level) {
            if (cut.ties == 0) continue;
            --cut.ties;
        }
        const Tenant& tenant = tenants_[slot];
        next_.updates.push_back(
            {tenant.fate == Fate::Present ? census[tenant.index].state : UnitState{}, slot, tenant.fate});
    }
}

} // namespace stockade
