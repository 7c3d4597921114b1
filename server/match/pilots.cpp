#include "server/match/pilots.hpp"

#include "server/sim/spawning.hpp"
#include "shared/pilot/movement/pathfinder.hpp"

#include <utility>

namespace stockade {

Pilots::Pilots(const Match& match) {
    const auto pathfinder = std::make_shared<Pathfinder>();
    for (const RosterEntry& entry : match.roster()) {
        if (!entry.computer) continue;
        pathfinder->prepare(match.grid(), bodyOf(match.rules()[match.rules().player.kind]));
        seats_.push_back({entry.id, Pilot(scramble(match.seed()) + seats_.size(), pathfinder)});
    }
}

TickInput Pilots::play(const Match& match, TickInput input) {
    roster_.clear();
    squad_.reset();
    for (std::size_t row = 0; row < seats_.size(); ++row) {
        auto& [seat, pilot] = seats_[row];
        const OwnCharacter own = match.character(seat);
        if (own.id == PlayerId::None) continue;
        seen_.clear();
        const auto roster = pilot.looksNext() ? look(match, row, own.motion.position) : std::span<const RosterEntry>();
        const PilotMove move =
            pilot.move({match.now(), match.rules(), match.grid(), match.standing(), match.density(), match.structures(),
                        seen_, roster, match.villagers(), &own, &match.belief()});
        input.inputs.push_back({seat, move.input});
        if (move.order) input.commands.push_back({seat, *move.order});
    }
    return input;
}

std::span<const RosterEntry> Pilots::look(const Match& match, std::size_t row, Vec2 from) {
    if (roster_.empty()) {
        roster_ = match.roster();
        people_.clear();
        for (const RosterEntry& entry : roster_) {
            if (!entry.computer && !entry.away && people_.size() < squadSize) people_.push_back(entry.id);
        }
    }
    if (seats_.size() <= squadSize) {
        match.collectSightings(Box::around(from, viewSize / 2), seen_);
        return roster_;
    }
    match.collectThreats(from, seen_);
    const std::size_t squad = row / squadSize * squadSize;
    if (std::exchange(squad_, squad) == squad) return known_;

    std::vector<PlayerId> shown = people_;
    if (squad > 0) shown.push_back(seats_.front().id);
    for (std::size_t mate = squad; mate < std::min(squad + squadSize, seats_.size()); ++mate)
        shown.push_back(seats_[mate].id);
    std::ranges::sort(shown);
    known_.clear();
    for (const PlayerId id : shown) {
        const auto entry = std::ranges::lower_bound(roster_, id, {}, &RosterEntry::id);
        if (entry != roster_.end() && entry->id == id) known_.push_back(*entry);
    }
    return known_;
}

} // namespace stockade
