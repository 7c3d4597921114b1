#include "server/ai/turn.hpp"

#include "shared/math/angle.hpp"

namespace stockade {

bool Turn::every(float span) const {
    const auto period = static_cast<std::uint32_t>(std::max(ticksIn(span), 1));
    const auto offset = static_cast<std::uint32_t>(self.serial) * 7;
    return (countOf(world.now) + offset) % period < static_cast<std::uint32_t>(world.now - self.thought);
}

void Turn::walk(Vec2 direction, float speed) {
    move(direction, speed);
    if (direction != Vec2{}) face(angleOf(direction));
}

void Turn::walkTo(Vec2 point, float speed) {
    walk(normalised(point - self.position), std::min(speed, distance(point, self.position) / seconds));
}

void Turn::confront(Vec2 point) { walk(normalised(point - self.position), 0); }

void Turn::strike(Target target, Melee blow) {
    if (!isReady()) return;
    mind.readyAt = world.now + ticksIn(blow.cooldown);
    act(Blow{target, {.damage = blow.damage}});
}

void Turn::shoot(const Gun& gun, Vec2 direction, float cooldown) {
    if (!isReady()) return;
    mind.readyAt = world.now + ticksIn(cooldown);
    act(Shot{gun, direction == Vec2{} ? directionOf(self.facing) : direction});
}

void Turn::requestErrand() {
    mind.journey.status = Journey::Status::Waiting;
    mind.journey.planned = world.now;
    mind.journey.toBeat.reset();
    if (!mind.journey.queued) wishes_.errands.push_back(self.handle);
    mind.journey.queued = true;
}

void Turn::requestTree() {
    if (!mind.seekingTree) wishes_.treeSeekers.push_back(self.handle);
    mind.seekingTree = true;
}

const DistanceField* Turn::stepsTo(const Unit& player) {
    wishes_.hunted.push_back(player.handle);
    return ways.stepsTo(player.handle);
}

void Turn::enter(State state, const char* reason) {
    unit_.state = state;
    mind.since = world.now;
    mind.journey.drop();
    std::shift_left(mind.changes.begin(), mind.changes.end(), 1);
    mind.changes.back() = {world.now, state, reason};
}

} // namespace stockade
