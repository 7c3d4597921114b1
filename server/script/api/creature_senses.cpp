// What a scripted creature can find out. Each is a query of Senses.
#include "server/script/api/interface.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/values.hpp"

#include <array>

namespace stockade {
namespace {

/// The script's own test of a candidate, which is the third argument if there is one.
auto filterAt(lua_State* lua) {
    const bool given = !lua_isnoneornil(lua, 3);
    if (given) luaL_checktype(lua, 3, LUA_TFUNCTION);
    return [lua, given](const auto& candidate) {
        Sandbox::charge(lua, 2);
        if (!given) return true;
        lua_pushvalue(lua, 3);
        pushThing(lua, &candidate);
        lua_pushvalue(lua, 1);
        lua_call(lua, 2, 1);
        const bool accepted = lua_toboolean(lua, -1) != 0;
        lua_pop(lua, 1);
        return accepted;
    };
}

int nearestPlayer(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const float range = rangeAt(lua, 2);
    return pushThing(lua, senses.nearestPlayer(range, filterAt(lua)));
}

int nearestVillager(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const float range = rangeAt(lua, 2);
    return pushThing(lua, senses.nearestVillager(range, filterAt(lua)));
}

int nearestMonster(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const float range = std::min(rangeAt(lua, 2), length(senses.grid().bounds().max));
    const auto accept = filterAt(lua);
    const Unit* found =
        senses.nearestMonster(range, [&](const Unit& unit) { return &unit != &senses.self && accept(unit); });
    Sandbox::charge(lua, 20 + (found != nullptr ? distance(found->position, senses.self.position) : range) / 8);
    return pushThing(lua, found);
}

int nearestBuilding(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const float range = rangeAt(lua, 2);
    return pushThing(lua, senses.nearestBuilding(range, filterAt(lua)));
}

int nearestShot(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const Projectile* shot = senses.nearestArrow(rangeAt(lua, 2), acceptAny);
    return shot != nullptr ? push(lua, shot->position, angleOf(shot->direction)) : pushNil(lua);
}

/// Asks about a place, and charges for a line to it. Of what is off the map, the answer is no.
template <class Ask>
int askAbout(lua_State* lua, Ask ask) {
    const Thinker& thinker = thinkerAt(lua);
    int index = 2;
    const Vec2 place = placeAt(lua, index);
    if (!thinker.senses.grid().bounds().contains(place)) return push(lua, false);
    Sandbox::charge(lua, 10 + distance(place, thinker.senses.self.position) / 16);
    return push(lua, ask(thinker, place, index));
}

int canSee(lua_State* lua) {
    return askAbout(lua, [](const Thinker& thinker, Vec2 place, int) { return thinker.senses.canSee(place); });
}

int isSeenFrom(lua_State* lua) {
    return askAbout(lua, [](const Thinker& thinker, Vec2 place, int) { return thinker.senses.isVisibleFrom(place); });
}

int canWalkTo(lua_State* lua) {
    return askAbout(lua, [](const Thinker& thinker, Vec2 place, int) {
        return thinker.senses.self.flies || thinker.senses.canWalkStraightTo(place);
    });
}

int canReach(lua_State* lua) {
    return askAbout(lua, [](const Thinker& thinker, Vec2 place, int) {
        return thinker.senses.self.flies || thinker.senses.canStandAt(place);
    });
}

int inCone(lua_State* lua) {
    return askAbout(lua, [lua](const Thinker& thinker, Vec2 place, int next) {
        const ScriptRules& rules = *thinker.kind.rules;
        const float range = lua_isnoneornil(lua, next) && rules.sight > 0 ? rules.sight : rangeAt(lua, next);
        const float arc = numberAt(lua, next + 1, 0, 360, rules.cone > 0 ? rules.cone : 360);
        const Unit& self = thinker.senses.self;
        return within(self.position, place, range) &&
               std::abs(turnBetween(self.facing, angleOf(place - self.position))) <= arc / 2 &&
               thinker.senses.canSee(place);
    });
}

int touches(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const std::optional<Bearing> bearing = senses.bearingOf(thingAt(lua, 2).target);
    return push(lua, bearing && senses.touches(*bearing));
}

int wasHit(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    const bool hit = lua_isnoneornil(lua, 2) ? senses.wasHit() : senses.wasHitWithin(numberAt(lua, 2, 0, 1e6F));
    if (!hit) return push(lua, false);
    return push(lua, true, senses.lastHitFrom());
}

int every(lua_State* lua) {
    const Senses& senses = thinkerAt(lua).senses;
    return push(lua, senses.every(numberAt(lua, 2, 0, 1e6F)));
}

int hasLasted(lua_State* lua) {
    const Intent& intent = thinkerAt(lua).intent;
    return push(lua, intent.hasLasted(numberAt(lua, 2, 0, 1e6F)));
}

int path(lua_State* lua) {
    constexpr std::array statuses{"none", "waiting", "ready", "failed"};
    const CreaturePath& own = thinkerAt(lua).intent.mind.path;
    const char* status = statuses.at(rowOf(own.status));
    return own.waypoints.empty() ? push(lua, status) : push(lua, status, own.waypoints.front());
}

constexpr ScriptMember methods[] = {
    {"nearest_player", nearestPlayer},
    {"nearest_villager", nearestVillager},
    {"nearest_monster", nearestMonster},
    {"nearest_building", nearestBuilding},
    {"nearest_shot", nearestShot},
    {"can_see", canSee},
    {"is_seen_from", isSeenFrom},
    {"in_cone", inCone},
    {"can_walk_to", canWalkTo},
    {"can_reach", canReach},
    {"touches", touches},
    {"was_hit", wasHit},
    {"every", every},
    {"has_lasted", hasLasted},
    {"is_ready", [](lua_State* lua) { return push(lua, thinkerAt(lua).intent.isReady()); }},
    {"path", path},
};

} // namespace

ScriptMembers creatureSenses() { return methods; }

} // namespace stockade
