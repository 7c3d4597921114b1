#include "server/ai/skills/march.hpp"

namespace stockade {
namespace {

Target findRaidTarget(const Senses& senses) {
    const float notice = senses.marchRules().notice;
    const auto exposed = [&](const auto& thing) { return senses.hasClearRunTo(*senses.bearingOf(thing.handle)); };
    if (const Unit* person = senses.nearestPerson(notice, exposed)) return person->handle;
    const Structure* building = senses.nearestBuilding(notice + senses.self.radius, exposed);
    return building != nullptr ? Target(building->handle) : Target();
}

void flyToTownCentre(const Senses& senses, Intent& intent, const Armament& armament) {
    if (const Structure* centre = senses.townCentre()) {
        engage(senses, intent, centre->handle, armament, "reached the town centre");
    } else if (const Unit* player = senses.nearestPlayer()) {
        engage(senses, intent, player->handle, armament, "reached a player");
    }
}

} // namespace

void engage(const Senses& senses, Intent& intent, const Target& target, const Armament& armament, const char* reason) {
    const Bearing bearing = *senses.bearingOf(target);
    const Gun* gun = std::get_if<Gun>(&armament);
    if (gun != nullptr && bearing.gap < gun->range / 2 && senses.canSee(bearing.point)) {
        intent.become(State::Shoot, reason);
        intent.confront(bearing.point);
        intent.shoot(*gun, intent.heading(), senses.marchRules().shotSeconds);
    } else if (gun == nullptr && senses.touches(bearing)) {
        intent.become(State::Attack, reason);
        intent.confront(bearing.point);
        intent.strike(target, std::get<Melee>(armament));
    } else {
        intent.approachIn(State::March, bearing.gap - contactGap, "its target is out of reach");
        intent.walkTo(bearing.point, senses.kind().speed);
    }
}

void march(const Senses& senses, Intent& intent, const Armament& armament) {
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    if (!goal) {
        intent.become(State::Idle, "there is nobody to march on");
        intent.stand();
        return;
    }
    if (senses.self.flies) {
        flyToTownCentre(senses, intent, armament);
        return;
    }
    const FlowField& flow = senses.flowField(*goal);
    const std::optional<Tile> barrier = flow.barrier(senses.grid(), senses.self.position);
    if (const Structure* structure = barrier ? senses.structureAt(*barrier) : nullptr) {
        engage(senses, intent, structure->handle, armament,
               structure->isBarrier() ? "a wall bars its way" : "reached its goal");
        return;
    }
    intent.become(State::March, "nothing is in reach");
    intent.walk(flow.direction(senses.self.position), senses.kind().speed);
}

void raid(const Senses& senses, Intent& intent, const Armament& armament) {
    Target& target = intent.mind.raidTarget;
    const bool lost = target != Target() && !senses.bearingOf(target);
    if (lost || senses.every(0.25F)) target = findRaidTarget(senses);
    if (target == Target()) {
        march(senses, intent, armament);
    } else {
        engage(senses, intent, target, armament, "came upon the village");
    }
}

} // namespace stockade
