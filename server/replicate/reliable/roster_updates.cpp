#include "server/replicate/reliable/roster_updates.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

namespace stockade {
namespace {

// The most players in one message, not counting those who join or leave.
constexpr std::size_t maxRosterChanges = 8;
constexpr std::size_t maxPlaces = 32;

/// An entry whose tally alone has changed is sent at most once in this many ticks.
constexpr int tallyPeriod = 60;

/// Status is what other players act on, unlike a position or a score.
bool statusDiffers(const RosterEntry& a, const RosterEntry& b) {
    return a.away != b.away || a.down != b.down || a.ready != b.ready || a.strike != b.strike || a.shoot != b.shoot ||
           a.role != b.role;
}

} // namespace

void RosterUpdates::appendChanges(Bytes& stream, std::vector<RosterEntry> roster, std::int64_t now) {
    std::vector<RosterEntry> bySeat(sent_.size());
    for (RosterEntry& entry : roster) {
        const std::size_t seat = rowOf(entry.id);
        bySeat.resize(std::max(bySeat.size(), seat + 1));
        bySeat[seat] = std::move(entry);
    }
    sent_.resize(bySeat.size());
    sentAt_.resize(bySeat.size());

    const RosterChanges changes = takeChanges(bySeat, now);
    if (!changes.left.empty() || !changes.changed.empty()) appendMessage(stream, changes);
    const RosterPlaces moved = takePlaces(bySeat);
    if (!moved.places.empty()) appendMessage(stream, moved);
}

RosterChanges RosterUpdates::fullState() const {
    RosterChanges all;
    std::ranges::copy_if(sent_, std::back_inserter(all.changed),
                         [](const RosterEntry& entry) { return entry.id != PlayerId::None; });
    return all;
}

/// Changes of status go before changes of tally, and within each, the entry that has waited longest goes first.
RosterChanges RosterUpdates::takeChanges(std::span<const RosterEntry> bySeat, std::int64_t now) {
    RosterChanges changes;
    const auto send = [&](std::size_t seat) {
        changes.changed.push_back(sent_[seat] = bySeat[seat]);
        sentAt_[seat] = now;
    };
    std::vector<std::tuple<bool, std::int64_t, std::size_t>> queue;
    for (std::size_t seat = 0; seat < bySeat.size(); ++seat) {
        const RosterEntry& entry = bySeat[seat];
        RosterEntry& sent = sent_[seat];
        if (entry.id == PlayerId::None) {
            if (sent.id != PlayerId::None) changes.left.push_back(std::exchange(sent, {}).id);
        } else if (entry.id != sent.id || entry.name != sent.name) {
            send(seat);
        } else if (statusDiffers(entry, sent)) {
            queue.emplace_back(false, sentAt_[seat], seat);
        } else if (entry.tally != sent.tally && now - sentAt_[seat] >= tallyPeriod) {
            queue.emplace_back(true, sentAt_[seat], seat);
        }
    }
    std::ranges::sort(queue);
    queue.resize(std::min(queue.size(), maxRosterChanges));
    for (const auto& [tallyOnly, sentAt, seat] : queue) send(seat);
    return changes;
}

RosterPlaces RosterUpdates::takePlaces(std::span<const RosterEntry> bySeat) {
    RosterPlaces moved;
    for (std::size_t looked = 0; looked < bySeat.size() && moved.places.size() < maxPlaces; ++looked) {
        lastPlacedSeat_ = (lastPlacedSeat_ + 1) % bySeat.size();
        const RosterEntry& entry = bySeat[lastPlacedSeat_];
        RosterEntry& sent = sent_[lastPlacedSeat_];
        if (within(entry.position, sent.position, PlayerPlace::grain) && entry.health == sent.health) continue;
        sent.position = entry.position;
        sent.health = entry.health;
        moved.places.push_back({entry.id, entry.position, entry.health});
    }
    return moved;
}

} // namespace stockade
