// What a scripted creature can do. Each writes to its Intent, as a behaviour in C++ does.
#include "server/ai/skills/march.hpp"
#include "server/ai/skills/path_following.hpp"
#include "server/script/api/interface.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/values.hpp"

#include <array>

namespace stockade {
namespace {

constexpr std::size_t maxStateBytes = 24;
constexpr std::size_t maxReasonBytes = 80;
constexpr float maxSpeed = 2000;
constexpr double stepsToMove = 30;
constexpr double stepsToAct = 100;

/// Clients draw a creature in one of these as they draw the game's own. Any other name is State::Scripted.
State stateNamed(std::string_view name) {
    using enum State;
    for (const State state : {Idle, Roam, Chase, Attack, Search, Flee, Recover, Shoot, Wander, Dodge, March, WindUp,
                              Charge, Summon, Stunned, Stalk, Circle}) {
        if (nameOf(state) == name) return state;
    }
    return Scripted;
}

int become(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const std::string_view name = textAt(lua, 2);
    if (name == thinker.mind.state) return 0;
    if (name.empty() || name.size() > maxStateBytes ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string_view::npos) {
        luaL_argerror(lua, 2, "a state's name is 1 to 24 of a-z, 0-9 and _");
    }
    Sandbox::charge(lua, stepsToMove);
    const State state = stateNamed(name);
    const Tick now = thinker.senses.now();
    thinker.mind.enter(name, lua_isnoneornil(lua, 3) ? "" : oneLine(textAt(lua, 3), maxReasonBytes), state, now);
    thinker.intent.become(state, "its script said so");
    // To the intent, one scripted state is the same as another.
    thinker.intent.mind.stateSince = now;
    thinker.intent.mind.path.drop();
    return 0;
}

Locomotion locomotionAt(lua_State* lua, int index, const Thinker& thinker) {
    Sandbox::charge(lua, stepsToMove);
    const float speed = numberAt(lua, index, 0, maxSpeed, thinker.senses.kind().speed);
    if (thinker.kind.turnRate <= 0) return {speed};
    return {speed, SteeringLimits{speed, thinker.kind.turnRate, thinker.kind.lookAhead}};
}

Vec2 placeOnMapAt(lua_State* lua, int& index, const Thinker& thinker) {
    return thinker.senses.grid().bounds().grown(-1).nearestTo(placeAt(lua, index));
}

int pushStatus(lua_State* lua, MoveStatus status) {
    constexpr std::array names{"moving", "arrived", "blocked"};
    return push(lua, names.at(rowOf(status)));
}

int goTo(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const Senses& senses = thinker.senses;
    const ScriptThing* thing = thingIn(lua, 2);
    int index = 2;
    const Vec2 place = placeOnMapAt(lua, index, thinker);
    const Locomotion locomotion = locomotionAt(lua, index, thinker);
    if (senses.self.flies) {
        constexpr float closeEnough = 3;
        thinker.intent.walkTo(place, locomotion.speed);
        const bool arrived = within(senses.self.position, place, closeEnough);
        return pushStatus(lua, arrived ? MoveStatus::Arrived : MoveStatus::Moving);
    }
    // Nothing can walk to the middle of a building.
    if (thing != nullptr && structureOf(lua, *thing) != nullptr) {
        return pushStatus(lua, closeIn(senses, thinker.intent, thing->target, locomotion));
    }
    return pushStatus(lua, moveTo(senses, thinker.intent, place, locomotion));
}

void headFor(const Thinker& thinker, Vec2 place, const Locomotion& locomotion) {
    if (thinker.senses.self.flies) return thinker.intent.walkTo(place, locomotion.speed);
    seek(thinker.senses, thinker.intent, place, locomotion);
}

int seekPlace(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 place = placeAt(lua, index);
    headFor(thinker, place, locomotionAt(lua, index, thinker));
    return 0;
}

int fleeFrom(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 from = thinker.senses.self.position;
    const float away = angleOf(from - placeAt(lua, index));
    const Locomotion locomotion = locomotionAt(lua, index, thinker);
    for (const float swerve : {0.0F, 30.0F, -30.0F, 60.0F, -60.0F}) {
        const Vec2 ahead = from + directionOf(away + swerve) * thinker.kind.lookAhead;
        const Senses& senses = thinker.senses;
        if (!(senses.self.flies ? senses.grid().bounds().contains(ahead) : senses.canWalkStraightTo(ahead))) continue;
        headFor(thinker, ahead, locomotion);
        return push(lua, true);
    }
    return push(lua, false);
}

int move(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const Vec2 direction = directionOf(angleAt(lua, 2));
    thinker.intent.move(direction, numberAt(lua, 3, 0, maxSpeed, thinker.senses.kind().speed));
    return 0;
}

int stand(lua_State* lua) {
    thinkerAt(lua).intent.stand();
    return 0;
}

int face(lua_State* lua) {
    Intent& intent = thinkerAt(lua).intent;
    intent.face(angleAt(lua, 2));
    return 0;
}

int confront(lua_State* lua) {
    Intent& intent = thinkerAt(lua).intent;
    int index = 2;
    intent.confront(placeAt(lua, index));
    return 0;
}

int findCover(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 threat = placeOnMapAt(lua, index, thinker);
    thinker.intent.requestCover({threat, numberAt(lua, index, 0, 4000, 400)});
    return 0;
}

int followOwnPath(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    return pushStatus(lua, followPath(thinker.senses, thinker.intent, locomotionAt(lua, 2, thinker)));
}

int forgetPath(lua_State* lua) {
    thinkerAt(lua).intent.mind.path.drop();
    return 0;
}

int raidVillage(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const ScriptRules& rules = *thinker.kind.rules;
    Intent& intent = thinker.intent;
    Sandbox::charge(lua, stepsToAct);
    const State before = intent.state();
    raid(thinker.senses, intent, rules.gun ? Armament(*rules.gun) : Armament(rules.blow));
    if (intent.state() != before) {
        thinker.mind.enter(nameOf(intent.state()), intent.mind.transitions.back().reason, intent.state(),
                           thinker.senses.now());
    }
    return 0;
}

int strike(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const Senses& senses = thinker.senses;
    const ScriptThing& victim = thingAt(lua, 2);
    Melee blow = thinker.kind.rules->blow;
    blow.damage = numberAt(lua, 3, 0, 1e6F, blow.damage);
    const std::optional<Bearing> bearing = senses.bearingOf(victim.target);
    const bool inReach = bearing && victim.serial != senses.self.serial &&
                         (within(senses.self.position, bearing->point, thinker.kind.reach) || senses.touches(*bearing));
    if (!inReach || !thinker.intent.isReady()) return push(lua, false);
    Sandbox::charge(lua, stepsToAct);
    thinker.intent.strike(victim.target, blow);
    return push(lua, true);
}

int shoot(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const ScriptRules& rules = *thinker.kind.rules;
    if (!rules.gun) raiseError(lua, "to shoot, its kind needs the keys `projectile` and `range`");
    int index = 2;
    const Vec2 direction = normalised(placeAt(lua, index) - thinker.senses.self.position);
    if (!thinker.intent.isReady()) return push(lua, false);
    Sandbox::charge(lua, stepsToAct);
    thinker.intent.shoot(*rules.gun, direction, rules.blow.cooldown);
    return push(lua, true);
}

int smash(lua_State* lua) {
    const Thinker& thinker = thinkerAt(lua);
    const Melee& blow = thinker.kind.rules->blow;
    Telegraph telegraph{.mark = kindAt(lua, 2, {Role::Projectile}), .wrecking = 1};
    int index = 3;
    telegraph.point = placeAt(lua, index);
    telegraph.fuse = ticksIn(numberAt(lua, index, 0, 10, 1));
    telegraph.damage = numberAt(lua, index + 1, 0, 1e6F, blow.damage);
    if (!thinker.intent.isReady()) return push(lua, false);
    Sandbox::charge(lua, 10 * stepsToAct);
    thinker.intent.mind.readyAt = thinker.senses.now() + ticksIn(blow.cooldown);
    thinker.intent.act(telegraph);
    return push(lua, true);
}

int summon(lua_State* lua) {
    Intent& intent = thinkerAt(lua).intent;
    const Summon call{kindAt(lua, 2, {Role::Monster}), wholeAt(lua, 3, 0, 100, 1)};
    Sandbox::charge(lua, stepsToAct * (1 + call.count));
    intent.act(call);
    return 0;
}

int healSelf(lua_State* lua) {
    Intent& intent = thinkerAt(lua).intent;
    Sandbox::charge(lua, stepsToMove);
    intent.act(Heal{numberAt(lua, 2, 0, healthLimit)});
    return 0;
}

constexpr ScriptMember methods[] = {
    {"become", become},
    {"go_to", goTo},
    {"seek", seekPlace},
    {"flee_from", fleeFrom},
    {"move", move},
    {"stand", stand},
    {"face", face},
    {"confront", confront},
    {"find_cover", findCover},
    {"follow_path", followOwnPath},
    {"forget_path", forgetPath},
    {"raid", raidVillage},
    {"strike", strike},
    {"shoot", shoot},
    {"smash", smash},
    {"summon", summon},
    {"heal", healSelf},
};

} // namespace

ScriptMembers creatureIntents() { return methods; }

} // namespace stockade
