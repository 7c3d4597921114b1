#include "server/ai/march.hpp"

#include "server/ai/perception.hpp"
#include "shared/world/line_of_sight.hpp"

namespace stockade {
namespace {

Target findQuarry(const Turn& turn) {
    const World& world = turn.world;
    const float notice = world.book.march.notice;
    const auto exposed = [&](const auto& thing) { return isExposed(turn, *bearingOf(world, turn.self, thing.handle)); };
    if (const Unit* person = nearestPerson(world, turn.self, notice, exposed)) return person->handle;
    const Structure* building =
        world.structures.nearestBuilding(turn.self.position, notice + turn.self.radius, exposed);
    return building != nullptr ? Target(building->handle) : Target();
}

void flyToTownCentre(Turn& turn, const Arms& arms) {
    if (const Structure* centre =
            turn.world.structures.nearestOfKind(turn.self.position, turn.world.book.village.townCentre)) {
        assail(turn, centre->handle, arms, "reached the town centre");
    } else if (const Unit* player = nearestPlayer(turn.world, turn.self)) {
        assail(turn, player->handle, arms, "reached a player");
    }
}

} // namespace

bool isExposed(const Turn& turn, Bearing bearing) {
    if (turn.self.flies) return true;
    const Vec2 from = turn.self.position;
    const Vec2 stop = from + limited(bearing.point - from, std::max(bearing.gap - 1, 0.0F));
    return hasLineOfSight(turn.world.grid, from, bearing.point) &&
           walkable(turn.world.grid, from, stop, turn.self.body());
}

void assail(Turn& turn, const Target& target, const Arms& arms, const char* reason) {
    const Bearing bearing = *bearingOf(turn.world, turn.self, target);
    const Gun* gun = std::get_if<Gun>(&arms);
    if (gun != nullptr && bearing.gap < gun->range / 2 &&
        hasLineOfSight(turn.world.grid, turn.self.position, bearing.point)) {
        turn.become(State::Shoot, reason);
        turn.confront(bearing.point);
        turn.shoot(*gun, turn.self.heading, turn.world.book.march.shotSeconds);
    } else if (gun == nullptr && touches(turn.world, turn.self, bearing)) {
        turn.become(State::Attack, reason);
        turn.confront(bearing.point);
        turn.strike(target, std::get<Melee>(arms));
    } else {
        turn.approachIn(State::March, bearing.gap - contactGap, "its target is out of reach");
        turn.walkTo(bearing.point, turn.kind().speed);
    }
}

void march(Turn& turn, const Arms& arms) {
    const std::optional<FlowGoal> goal = turn.ways.hordeGoal();
    if (!goal) {
        turn.become(State::Idle, "there is nobody to march on");
        turn.stand();
        return;
    }
    if (turn.self.flies) {
        flyToTownCentre(turn, arms);
        return;
    }
    const FlowField& flow = turn.ways.flow(*goal, turn.self.radius);
    const std::optional<Tile> barrier = flow.barrier(turn.world.grid, turn.self.position);
    if (const Structure* structure = barrier ? turn.world.structures.at(*barrier) : nullptr) {
        assail(turn, structure->handle, arms, structure->isBarrier() ? "a wall bars its way" : "reached its goal");
        return;
    }
    turn.become(State::March, "nothing is in reach");
    turn.walk(flow.direction(turn.self.position), turn.kind().speed);
}

void raid(Turn& turn, const Arms& arms) {
    Target& quarry = turn.mind.quarry;
    const bool lost = quarry != Target() && !bearingOf(turn.world, turn.self, quarry);
    if (lost || turn.every(0.25F)) quarry = findQuarry(turn);
    if (quarry == Target()) {
        march(turn, arms);
    } else {
        assail(turn, quarry, arms, "came upon the village");
    }
}

} // namespace stockade
