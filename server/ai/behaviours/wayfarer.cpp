// The wayfarer waits at its camp until a player comes, and then keeps close behind them.

#include "server/ai/behaviours/wayfarer.hpp"

#include "server/ai/skills/path_following.hpp"
#include "server/ai/skills/targeting.hpp"

namespace stockade {
namespace {

constexpr float followDistance = 2 * tileSize;

const Unit* rescuerOf(const Senses& senses) {
    const std::optional<Errand>& errand = senses.standing().errand;
    return errand ? senses.find(errand->carrier) : nullptr;
}

} // namespace

void Wayfarer::think(const WayfarerRules& /*rules*/, const Senses& senses, Intent& intent) {
    const Unit* rescuer = rescuerOf(senses);
    intent.become(rescuer != nullptr ? State::Follow : State::Idle,
                  rescuer != nullptr ? "someone has come for it" : "waits for rescue");
    intent.stand();
    if (rescuer != nullptr && !within(rescuer->position, senses.self.position, followDistance)) {
        moveTo(senses, intent, rescuer->position, {senses.kind().speed});
    }
}

void Wayfarer::explain(const WayfarerRules& /*rules*/, DebugDraw& draw) {
    draw.target(handleOf(rescuerOf(draw.senses)), DebugDraw::Green, "follows");
}

} // namespace stockade
