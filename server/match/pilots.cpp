#include "server/match/pilots.hpp"

#include "server/sim/spawning.hpp"
#include "shared/pilot/movement/pathfinder.hpp"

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
    std::vector<RosterEntry> roster;
    for (auto& [seat, pilot] : seats_) {
        const OwnCharacter own = match.character(seat);
        if (own.id == PlayerId::None) continue;
        seen_.clear();
        if (pilot.looksNext()) {
            match.collectSightings(Box::around(own.motion.position, viewSize / 2), seen_);
            if (roster.empty()) roster = match.roster();
        }
        const PilotMove move =
            pilot.move({match.now(), match.rules(), match.grid(), match.standing(), match.density(), match.structures(),
                        seen_, roster, match.villagers(), &own, &match.belief()});
        input.inputs.push_back({seat, move.input});
        if (move.order) input.commands.push_back({seat, *move.order});
    }
    return input;
}

} // namespace stockade
