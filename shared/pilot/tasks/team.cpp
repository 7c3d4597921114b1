#include "shared/pilot/tasks/team.hpp"

#include <algorithm>

namespace stockade {

bool isPerson(const Scene& scene, const RosterEntry& entry) {
    return !entry.computer && !entry.away && entry.id != scene.own->id;
}

bool besidePeople(const Scene& scene) {
    return std::ranges::any_of(scene.roster, [&](const RosterEntry& entry) { return isPerson(scene, entry); });
}

bool leadsTeam(const Scene& scene) {
    return !besidePeople(scene) && std::ranges::none_of(scene.roster, [&](const RosterEntry& entry) {
        return !entry.away && entry.id < scene.own->id;
    });
}

int pilotsNearer(const Situation& situation, Vec2 place) {
    const float own = lengthSquared(place - situation.here());
    return static_cast<int>(std::ranges::count_if(situation.scene.roster, [&](const RosterEntry& entry) {
        return entry.computer && !entry.down && entry.id != situation.scene.own->id &&
               lengthSquared(place - entry.position) < own;
    }));
}

} // namespace stockade
