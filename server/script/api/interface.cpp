#include "server/script/api/interface.hpp"

#include "server/script/api/things.hpp"
#include "server/script/lua/plain_data.hpp"
#include "server/script/lua/values.hpp"
#include "server/script/mod_scripts.hpp"
#include "server/script/script_names.hpp"
#include "shared/math/angle.hpp"

#include <fmt/format.h>

#include <utility>

namespace stockade {
namespace {

constexpr float farthest = 1e6F;
constexpr std::size_t maxPrintBytes = 200;

/// Its upvalues are the members, and what to call their owner. A method is a function there, and a field a pointer.
int indexMember(lua_State* lua) {
    lua_pushvalue(lua, 2);
    const int type = lua_rawget(lua, lua_upvalueindex(1));
    if (type == LUA_TFUNCTION) return 1;
    if (type != LUA_TNIL) return static_cast<const ScriptMember*>(lua_touserdata(lua, -1))->function(lua);
    raiseError(lua, fmt::format("{} has no `{}`; values of your own go in its `memory`",
                                lua_tostring(lua, lua_upvalueindex(2)), oneLine(pushAsText(lua, 2), 40)));
}

int assignMember(lua_State* lua) {
    if (lua_type(lua, 2) != LUA_TSTRING || textAt(lua, 2) != "memory") {
        raiseError(lua,
                   fmt::format("cannot set `{}`; values of your own go in `memory`", oneLine(pushAsText(lua, 2), 40)));
    }
    if (!lua_istable(lua, 3)) raiseError(lua, "`memory` must be a table");
    if (thingIn(lua, 1) != nullptr) {
        lua_setiuservalue(lua, 1, 1);
    } else {
        lua_rawseti(lua, LUA_REGISTRYINDEX, ScriptContext::of(lua).references.memory);
    }
    return 0;
}

void pushMembers(lua_State* lua, std::initializer_list<ScriptMembers> tables) {
    constexpr int roomy = 256; // So that a name is nearly always in the first place that is tried.
    lua_createtable(lua, 0, roomy);
    for (const ScriptMembers members : tables) {
        for (const ScriptMember& member : members) {
            lua_pushcfunction(lua, member.function);
            lua_setfield(lua, -2, member.name);
        }
    }
}

void pushMetatable(lua_State* lua, const char* owner, ScriptMembers fields,
                   std::initializer_list<ScriptMembers> methods) {
    lua_newtable(lua);
    pushMembers(lua, methods);
    for (const ScriptMember& field : fields) {
        lua_pushlightuserdata(lua, const_cast<ScriptMember*>(&field));
        lua_setfield(lua, -2, field.name);
    }
    push(lua, owner);
    lua_pushcclosure(lua, indexMember, 2);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, assignMember);
    lua_setfield(lua, -2, "__newindex");
    push(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

int print(lua_State* lua) {
    ScriptContext& context = ScriptContext::of(lua);
    std::string line;
    for (int index = 1, last = lua_gettop(lua); index <= last; ++index) {
        Sandbox::charge(lua, 20);
        line += (index > 1 ? " " : "") + oneLine(pushAsText(lua, index), maxPrintBytes);
        lua_pop(lua, 1);
    }
    if (context.prints.take(context.world.now)) {
        context.note(ScriptNote::Level::Print, placeInScript(lua), oneLine(line, maxPrintBytes));
    }
    return 0;
}

int require(lua_State* lua) {
    const std::string path = scriptPath(canonicalName(oneLine(textAt(lua, 1), 40)));
    const ModFile* script = ScriptContext::of(lua).mod->file(path);
    Sandbox::charge(lua, 50);
    if (script == nullptr) raiseError(lua, "this mod has no " + path);
    pushScript(lua, *script);
    return 1;
}

int drawRandom(lua_State* lua) {
    ScriptContext& context = ScriptContext::of(lua);
    Random& random = context.thinker != nullptr ? context.thinker->intent.mind.random : context.random;
    if (lua_gettop(lua) == 0) return push(lua, random.fraction());
    constexpr int widest = 1'000'000'000;
    const int least = lua_gettop(lua) > 1 ? wholeAt(lua, 1, -widest, widest) : 1;
    const int most = wholeAt(lua, std::min(lua_gettop(lua), 2), least, widest);
    return push(lua, least + random.below(most - least + 1));
}

constexpr ScriptMember geometry[] = {
    {"direction", [](lua_State* lua) { return push(lua, directionOf(angleAt(lua, 1))); }},
    {"angle",
     [](lua_State* lua) {
         int index = 1;
         return push(lua, angleOf(placeAt(lua, index)));
     }},
    {"turn_between",
     [](lua_State* lua) {
         const float from = angleAt(lua, 1);
         return push(lua, turnBetween(from, angleAt(lua, 2)));
     }},
    {"turn_toward",
     [](lua_State* lua) {
         const float from = angleAt(lua, 1);
         const float to = angleAt(lua, 2);
         return push(lua, turnToward(from, to, numberAt(lua, 3, 0, farthest)));
     }},
};

void pushModKeys(lua_State* lua, const ScriptContext& context) {
    if (const ScriptValue* all = context.world.book.modKeys.get()) {
        const auto own = std::ranges::find(all->children, context.mod->name, &ScriptValue::key);
        if (own != all->children.end()) return pushScriptValue(lua, *own);
    }
    lua_newtable(lua);
}

} // namespace

void openInterface(lua_State* lua) {
    ScriptContext& context = ScriptContext::of(lua);
    auto& references = context.references;
    for (int* table :
         {&references.units, &references.structures, &references.kindKeys, &references.memory, &references.scripts}) {
        lua_newtable(lua);
        *table = luaL_ref(lua, LUA_REGISTRYINDEX);
    }
    pushModKeys(lua, context);
    references.modKeys = luaL_ref(lua, LUA_REGISTRYINDEX);

    pushMetatable(lua, "a thing", thingFields(),
                  {thingMethods(), creatureSenses(), creatureIntents(), creatureDrawing()});
    lua_pushcfunction(lua, describeThing);
    lua_setfield(lua, -2, "__tostring");
    push(lua, "thing");
    lua_setfield(lua, -2, "__name");
    references.thingMetatable = luaL_ref(lua, LUA_REGISTRYINDEX);

    lua_newtable(lua);
    pushMetatable(lua, "the match", matchFields(), {matchQueries(), matchChanges()});
    lua_setmetatable(lua, -2);
    references.match = lua_topointer(lua, -1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, "match");
    lua_setglobal(lua, "match");

    pushMembers(lua, {geometry});
    lua_setglobal(lua, "geometry");
    lua_register(lua, "print", print);
    lua_register(lua, "require", require);
    lua_getglobal(lua, "math");
    lua_pushcfunction(lua, drawRandom);
    lua_setfield(lua, -2, "random");
    lua_pop(lua, 1);
}

void pushScript(lua_State* lua, const ModFile& script) {
    ScriptContext& context = ScriptContext::of(lua);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, context.references.scripts);
    if (lua_getfield(lua, -1, script.path.c_str()) != LUA_TNIL) return;
    if (std::ranges::count(context.loading, &script) > 0)
        raiseError(lua, script.path + " requires itself, or has failed");
    context.loading.push_back(&script);
    lua_pop(lua, 1);
    const std::string name = "=" + script.path;
    // The mode "t" refuses bytecode, which Lua does not check.
    if (luaL_loadbufferx(lua, script.bytes.data(), script.bytes.size(), name.c_str(), "t") != LUA_OK) lua_error(lua);
    lua_call(lua, 0, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        push(lua, true);
    }
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, script.path.c_str());
}

const Thinker& thinkerAt(lua_State* lua) {
    const Thinker* thinker = ScriptContext::of(lua).thinker;
    const ScriptThing& thing = ownerAt(lua);
    if (thinker == nullptr || thing.serial != thinker->senses.self.serial) {
        raiseError(lua, "only a creature itself can do this, in its own `think`");
    }
    Sandbox::charge(lua, 5);
    return *thinker;
}

ScriptContext& matchAt(lua_State* lua) {
    ScriptContext& context = ScriptContext::of(lua);
    if (lua_topointer(lua, 1) != context.references.match) raiseError(lua, "call this with a colon: match:name(...)");
    Sandbox::charge(lua, 5);
    return context;
}

Vec2 placeAt(lua_State* lua, int& index) {
    if (ScriptThing* thing = thingIn(lua, index)) {
        ++index;
        return positionOf(lua, *thing);
    }
    if (!lua_istable(lua, index)) {
        if (lua_type(lua, index) != LUA_TNUMBER) luaL_typeerror(lua, index, "a place (x, y, or a thing)");
        const float x = numberAt(lua, index++, -farthest, farthest);
        return {x, numberAt(lua, index++, -farthest, farthest)};
    }
    const auto coordinate = [&](const char* name) {
        const bool isNumber = lua_getfield(lua, index, name) == LUA_TNUMBER;
        const double value = lua_tonumber(lua, -1);
        lua_pop(lua, 1);
        luaL_argcheck(lua, isNumber && std::abs(value) <= farthest, index, "a place needs the numbers `x` and `y`");
        return static_cast<float>(value);
    };
    const Vec2 place{coordinate("x"), coordinate("y")};
    ++index;
    return place;
}

float rangeAt(lua_State* lua, int index) {
    const bool unlimited = lua_isnoneornil(lua, index) || luaL_checknumber(lua, index) > farthest;
    return unlimited ? farthest : numberAt(lua, index, 0, farthest);
}

KindId kindAt(lua_State* lua, int index, std::initializer_list<Role> roles) {
    const Rules& rules = ScriptContext::of(lua).world.rules;
    const std::string name = canonicalName(oneLine(textAt(lua, index), 40));
    const std::optional<KindId> kind = rules.kindNamed(name);
    Sandbox::charge(lua, 20);
    if (!kind) raiseError(lua, fmt::format("there is no kind called \"{}\"", name));
    if (std::ranges::count(roles, rules[*kind].role) == 0) {
        raiseError(lua, fmt::format("\"{}\" is a {}, which will not do here", name, nameOf(rules[*kind].role)));
    }
    return *kind;
}

std::string_view nameOf(Role role) {
    constexpr std::array names{"player", "monster", "villager", "dummy", "building", "tree", "projectile"};
    return names.at(rowOf(role));
}

std::vector<std::string> scriptNames() {
    const std::pair<const char*, ScriptMembers> tables[] = {
        {"Thing.", thingFields()},        {"Thing:", thingMethods()},       {"Creature:", creatureSenses()},
        {"Creature:", creatureIntents()}, {"Creature:", creatureDrawing()}, {"match.", matchFields()},
        {"match:", matchQueries()},       {"match:", matchChanges()},       {"geometry.", geometry}};
    std::vector<std::string> names{"Script.think"};
    for (const char* hook : hookNames) names.push_back(std::string("Script.") + hook);
    for (const auto& [owner, members] : tables) {
        for (const ScriptMember& member : members) names.push_back(std::string(owner) + member.name);
    }
    return names;
}

} // namespace stockade
