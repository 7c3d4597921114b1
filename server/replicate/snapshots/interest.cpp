#include "server/replicate/snapshots/interest.hpp"

#include "shared/protocol/snapshots/view.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr float entryMargin = 96;
constexpr float exitMargin = 128;
constexpr std::int64_t nearSteps = 200 * static_cast<int>(UnitState::stepsPerPixel);

/// A unit's priority is its weight times the snapshots that it has waited, so every one gets its turn.
constexpr std::uint32_t marginWeight = 1;
constexpr std::uint32_t screenWeight = 3;
constexpr std::uint32_t dangerWeight = 12;
constexpr std::uint32_t nearWeight = 36;
constexpr std::uint32_t topPriority = 1023;
/// Added for near units, or a far crowd that has waited long, as after a leap into a horde, would push them out.
constexpr std::uint32_t nearBonus = 192;
/// A unit that comes into view counts as having waited so long.
constexpr std::uint32_t arrivalWait = 8;

/// With more units than this, none goes until it has the priority of one on screen. So those in the margin, which
/// nobody sees yet, go in every third snapshot.
constexpr std::size_t crowd = 200;

/// Roughly in proportion to their bits.
constexpr std::uint16_t changeSize = 1;
constexpr std::uint16_t arrivalSize = 9;

/// When slots run short, the last are kept for units that are near.
constexpr std::size_t reservedSlots = 2048;

constexpr std::uint64_t bitOf(State state) { return std::uint64_t{1} << (static_cast<unsigned>(state) & 63U); }

// This file's loops run for every unit of every client, and in a crowd their tests cannot be foreseen. So where it
// counts, a test is a factor and not a branch.
inline std::uint32_t weightOf(const UnitState& unit, const Outlook& outlook) {
    constexpr std::uint64_t threats = bitOf(State::Fly) | bitOf(State::WindUp) | bitOf(State::Charge);
    const std::int64_t across = static_cast<std::int32_t>(unit.x - outlook.x);
    const std::int64_t down = static_cast<std::int32_t>(unit.y - outlook.y);
    const unsigned near = across * across + down * down <= nearSteps * nearSteps ? 4 : 0;
    const unsigned dangerous = (unit.player | (threats & bitOf(State{unit.state}))) != 0 ? 2 : 0;
    const unsigned onScreen = outlook.screen.contains(unit.x, unit.y) ? 1 : 0;
    static constexpr std::array weights{marginWeight, screenWeight, dangerWeight, dangerWeight,
                                        nearWeight,   nearWeight,   nearWeight,   nearWeight};
    return weights[near | dangerous | onScreen];
}

std::uint16_t priorityOf(std::uint32_t weight, std::uint32_t waited) {
    const std::uint64_t priority = nearBonus * unsigned{weight == nearWeight} + std::uint64_t{weight} * waited;
    return static_cast<std::uint16_t>(priority < topPriority ? priority : topPriority);
}

/// Withdraws the claims of least priority, until the rest fit the room.
void cutTo(std::size_t room, std::span<Claim> claims) {
    std::uint32_t wanted = 0;
    for (const Claim claim : claims) wanted += claim.size;
    if (wanted <= room) return;
    std::array<std::uint32_t, topPriority + 1> sizes{};
    for (const Claim claim : claims) sizes[claim.priority] += claim.size;
    std::uint32_t level = 0;
    while (wanted - sizes[level] > room) wanted -= sizes[level++];
    // All under that level go, and some at it.
    for (Claim& claim : claims) claim.size = static_cast<std::uint16_t>(claim.size * int{claim.priority >= level});
    for (auto claim = claims.rbegin(); wanted > room; ++claim) {
        const int withdrawn = claim->size * int{claim->priority == level};
        claim->size = static_cast<std::uint16_t>(claim->size - withdrawn);
        wanted -= withdrawn;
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

void Viewer::acknowledge(SnapshotAck ack) {
    if (ack_.taken == 0 || wrappedDifference(ack.newest, ack_.newest, 16) > 0) ack_ = ack;
}

ByteView Viewer::write(const Snapshot& header, const Outlook& outlook, Census& census, Allowance allowance,
                       ViewerScratch& scratch) {
    // With hundreds of clients, these have left the cache since they were last used.
    for (std::size_t slot = 0; slot < tenants_.size(); slot += 3) __builtin_prefetch(&tenants_[slot]);
    const SnapshotAck ack = std::exchange(ack_, {});
    baselines_.advance(unwrapped(ack.newest, 16, sequence_), ack.taken);
    if (sequence_ - baselines_.basis() >= DeltaBaselines::window) {
        baselines_.restart(sequence_);
        tenants_.clear();
    }
    std::vector<UnitUpdate> storage = std::move(next_.updates);
    next_ = header;
    next_.updates = std::move(storage);
    next_.sequence = ++sequence_;

    const std::uint32_t mark = census.newMark();
    review(outlook, allowance.busy, census, mark, scratch);
    admit(outlook, census, mark, scratch);
    lastRound_ = census.round();

    // Bits are known only by writing, so guess from the last snapshot, and try again in the rare case of too many.
    for (auto room = static_cast<std::size_t>(roomPerByte_ * static_cast<float>(allowance.bytes) * 0.96F);;) {
        cutTo(room, scratch.claims);
        grant(census, scratch.claims);
        const std::size_t fitted = writeSnapshot(next_, baselines_, allowance.bytes, scratch.out);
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
    next_ = baselines_.remember(std::move(next_));
    return scratch.out.bytes();
}

/// Marks the units that stay, frees the slots whose removal the client has, and ranks what it has yet to acknowledge.
void Viewer::review(const Outlook outlook, bool busy, Census& census, std::uint32_t mark, ViewerScratch& scratch) {
    while (!tenants_.empty() && tenants_.back().serial == 0) tenants_.pop_back();
    scratch.claims.resize(tenants_.size());
    scratch.freeSlots.clear();
    // Copies, which the compiler can keep in registers across the stores below.
    const std::uint32_t sequence = sequence_;
    const std::uint32_t round = census.round();
    const std::uint32_t lastRound = lastRound_;
    const std::uint32_t leastDue = viewed_ > crowd ? screenWeight + (busy ? 1 : 0) : 0;
    std::size_t viewed = 0;
    for (const Tenant& tenant : tenants_) __builtin_prefetch(&census[tenant.index]);
    // Backwards, so that the lowest free slot is the first to be taken off the list.
    for (auto slot = static_cast<Slot>(tenants_.size()); slot-- > 0;) {
        Tenant& tenant = tenants_[slot];
        const Baseline& baseline = baselines_[slot];
        if (tenant.fate == Fate::Present) {
            Census::Entry& entry = census[tenant.index];
            const UnitState& unit = entry.state;
            if (entry.counted == round && unit.serial == tenant.serial && outlook.exit.contains(unit.x, unit.y)) {
                entry.mark = mark;
                ++viewed;
                tenant.changed = entry.changed > lastRound ? sequence : tenant.changed;
                const std::uint16_t priority = priorityOf(weightOf(unit, outlook), sequence - tenant.sent);
                // A unit that has stopped is sent until the client has seen it stand, or it would be extrapolated.
                const unsigned news = unsigned{baseline.sequence < tenant.changed} | unsigned{!baseline.atRest()};
                const unsigned size = baseline.held() ? changeSize : arrivalSize;
                scratch.claims[slot] = {priority,
                                        static_cast<std::uint16_t>(size * (news & unsigned{priority >= leastDue}))};
                continue;
            }
            tenant.fate = census.fateOf(tenant.index, tenant.serial);
            tenant.changed = sequence;
        }
        if (tenant.announced && baseline.sequence < tenant.changed) {
            scratch.claims[slot] = {priorityOf(nearWeight, sequence - tenant.sent), changeSize};
        } else {
            tenant = {};
            scratch.claims[slot] = {};
            scratch.freeSlots.push_back(slot);
        }
    }
    viewed_ = viewed;
}

/// Gives slots to the units in view that review() did not mark.
void Viewer::admit(const Outlook& outlook, Census& census, std::uint32_t mark, ViewerScratch& scratch) {
    for (const std::uint32_t index : census.unmarkedIn(outlook.entry, mark)) {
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
        tenants_[slot] = {.index = index,
                          .serial = unit.serial,
                          .changed = sequence_,
                          .sent = sequence_ - arrivalWait,
                          .fate = Fate::Present};
        scratch.claims[slot] = {priorityOf(weight, arrivalWait), arrivalSize};
        ++viewed_;
    }
}

/// Makes an update of each claim.
void Viewer::grant(Census& census, std::span<const Claim> claims) {
    std::vector<UnitUpdate>& updates = next_.updates;
    updates.resize(std::ranges::count_if(claims, [](Claim claim) { return claim.size != 0; }));
    auto update = updates.begin();
    for (std::size_t first = 0; first < claims.size(); first += 64) {
        std::uint64_t claimed = 0; // A bit for each slot.
        for (std::size_t slot = std::min(first + 64, claims.size()); slot-- > first;) {
            claimed = 2 * claimed + unsigned{claims[slot].size != 0};
        }
        for (; claimed != 0; claimed &= claimed - 1, ++update) {
            const auto slot = static_cast<Slot>(first + std::countr_zero(claimed));
            update->state = census[tenants_[slot].index].state;
            update->slot = slot;
            update->fate = tenants_[slot].fate;
        }
    }
}

} // namespace stockade
