#include "server/ai/agent/intent.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace stockade {

void Intent::enter(State state, const char* reason) {
    assert(reason != nullptr);
    state_ = state;
    mind.stateSince = senses_.now();
    mind.path.drop();
    std::shift_left(mind.transitions.begin(), mind.transitions.end(), 1);
    mind.transitions.back() = {senses_.now(), state, reason};
}

void Intent::walkTo(Vec2 point, float speed) {
    const Vec2 from = senses_.self.position;
    walk(normalised(point - from), std::min(speed, distance(point, from) / senses_.elapsed()));
}

void Intent::confront(Vec2 point) { walk(normalised(point - senses_.self.position), 0); }

void Intent::strike(Target target, Melee blow) {
    if (!isReady()) return;
    // What is slowed strikes more slowly too, though never at under half its rate.
    mind.readyAt = senses_.now() + ticksIn(blow.cooldown / std::max(senses_.self.pace, 0.5F));
    act(Blow{target, {.damage = blow.damage}, blow.wallDamage});
}

void Intent::shoot(const Gun& gun, Vec2 direction, float cooldown, Mover mover) {
    if (!isReady()) return;
    mind.readyAt = senses_.now() + ticksIn(cooldown);
    act(Shot{gun, direction == Vec2{} ? directionOf(facing()) : direction, mover});
}

void Intent::act(const CreatureAction& action) { queue_.actions.push_back({senses_.self.handle, action}); }

void Intent::requestPath() {
    mind.path.status = CreaturePath::Status::Waiting;
    mind.path.requestedAt = senses_.now();
    mind.path.lengthToBeat.reset();
    if (!std::exchange(mind.path.queued, true)) queue_.pathRequests.push_back(senses_.self.handle);
}

void Intent::requestCover(Circle threat) {
    mind.path.request = {.purpose = PathRequest::Purpose::Cover, .threat = threat};
    requestPath();
}

void Intent::requestTree(std::span<const Circle> avoid) {
    if (std::exchange(mind.seekingTree, true)) return;
    mind.path.request.avoid.assign(avoid.begin(), avoid.end());
    queue_.treeRequests.push_back(senses_.self.handle);
}

void Intent::requestDistanceField(const Unit& player) { queue_.distanceFieldRequests.push_back(player.handle); }

} // namespace stockade
