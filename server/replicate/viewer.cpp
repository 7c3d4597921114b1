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

/// Roughly in proportion to their bits.
constexpr std::uint16_t changeSize = 1;
constexpr std::uint16_t arrivalSize = 9;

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

/// What fills the room is all claims that are over `level`, and those at it up to a size of `left`.
struct Cut {
    std::uint32_t level = 0;
    std::size_t left = 0;
};

Cut cutFor(std::span<const Claim> claims, std::size_t room) {
    std::size_t wanted = 0;
    for (const Claim claim : claims) wanted += claim.size;
    if (wanted <= room) return {};
    std::array<std::uint32_t, topPriority + 1> sizes{};
    for (const Claim claim : claims) sizes[claim.priority] += claim.size;
    for (std::uint32_t level = topPriority;; --level) {
        if (sizes[level] > room) return {level, room};
        room -= sizes[level];
    }
}

std::size_t sizeOf(std::span<const UnitUpdate> updates, std::span<const Claim> claims) {
    std::size_t size = 0;
    for (const UnitUpdate& update : updates) size += claims[update.slot].size;
    return size;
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

    // Bits are known only by writing, so guess from the last snapshot, and try again in the rare case of too many.
    for (auto room = static_cast<std::size_t>(roomPerByte_ * static_cast<float>(mostBytes) * 0.97F);;) {
        choose(census, scratch.claims, room);
        const std::size_t fitted = writeSnapshot(next_, ledger_, mostBytes, orders_, scratch.out);
        if (fitted == next_.updates.size()) break;
        room = sizeOf(std::span(next_.updates).first(fitted), scratch.claims) * 15 / 16;
    }
    // A small snapshot is mostly header, and says little.
    const auto carried = static_cast<float>(sizeOf(next_.updates, scratch.claims));
    roomPerByte_ = carried < 64 ? 1 : carried / static_cast<float>(scratch.out.size());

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
    scratch.claims.assign(tenants_.size(), {});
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
                scratch.claims[slot] = {priorityOf(weightOf(unit, outlook), sequence_ - tenant.sent),
                                        baseline.held() ? changeSize : arrivalSize};
                continue;
            }
            tenant.fate = census.fateOf(tenant.index, tenant.serial);
            tenant.changed = sequence_;
        }
        if (tenant.announced && baseline.sequence < tenant.changed) {
            scratch.claims[slot] = {priorityOf(nearWeight, sequence_ - tenant.sent), changeSize};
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
            scratch.claims.emplace_back();
        }
        const Slot slot = scratch.freeSlots.back();
        scratch.freeSlots.pop_back();
        tenants_[slot] = {.index = index, .serial = unit.serial, .changed = sequence_, .sent = sequence_ - arrivalWait};
        scratch.claims[slot] = {priorityOf(weight, arrivalWait), arrivalSize};
        ++viewed_;
    }
}

void Viewer::choose(Census& census, std::span<const Claim> claims, std::size_t room) {
    Cut cut = cutFor(claims, room);
    next_.updates.clear();
    for (Slot slot = 0; slot < claims.size(); ++slot) {
        const Claim claim = claims[slot];
        if (claim.size == 0 || claim.priority < cut.level) continue;
        if (claim.priority == cut.level) {
            if (cut.left < claim.size) continue;
            cut.left -= claim.size;
        }
        const Tenant& tenant = tenants_[slot];
        next_.updates.push_back(
            {tenant.fate == Fate::Present ? census[tenant.index].state : UnitState{}, slot, tenant.fate});
    }
}

} // namespace stockade
