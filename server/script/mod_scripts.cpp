#include "server/script/mod_scripts.hpp"

#include "server/script/api/interface.hpp"
#include "server/script/api/things.hpp"
#include "server/script/lua/library.hpp"
#include "server/script/lua/plain_data.hpp"
#include "server/script/lua/values.hpp"

#include <fmt/format.h>

#include <utility>

namespace stockade {
namespace {

using Cause = ScriptFault::Cause;
using Level = ScriptNote::Level;

constexpr std::int64_t stepsToCall = 50;
constexpr std::size_t maxFaultBytes = 300;
constexpr std::string_view outOfMemory = "the mod's scripts are stopped until they are reloaded";

float numberIn(const ScriptValue& keys, std::string_view name, float fallback) {
    const auto found = std::ranges::find(keys.children, name, &ScriptValue::key);
    return found != keys.children.end() ? static_cast<float>(std::get<double>(found->value)) : fallback;
}

/// Of the function on top of the stack.
std::string placeOfFunction(lua_State* lua, const std::string& path) {
    lua_Debug about;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &about);
    return about.linedefined > 0 ? fmt::format("{}:{}", about.source + 1, about.linedefined) : path + ":1";
}

/// The last line on which a word stands.
std::string placeOfWord(const ModFile& script, std::string_view word) {
    const std::string_view before = std::string_view(script.bytes).substr(0, script.bytes.rfind(word));
    return fmt::format("{}:{}", script.path,
                       before.size() < script.bytes.size() ? 1 + std::ranges::count(before, '\n') : 1);
}

void stop(ScriptedMind& mind, Intent& intent, std::string_view why, Tick now) {
    mind.stopped = true;
    mind.enter("stopped", why, State::Scripted, now);
    intent.become(State::Scripted, "its script failed");
    intent.mind.path.drop();
    intent.stand();
}

} // namespace

ModScripts::ModScripts(ScriptStage& stage, std::shared_ptr<const Mod> mod, const std::string& memory)
    : context_(stage, std::move(mod)) {
    openLibrary(sandbox_.state());
    openInterface(sandbox_.state());
    const auto restore = [&](lua_State* lua) {
        const std::string source = "return " + memory;
        if (luaL_loadbufferx(lua, source.data(), source.size(), "=match.memory", "t") != LUA_OK) lua_error(lua);
        lua_call(lua, 0, 1);
        if (lua_istable(lua, -1)) lua_rawseti(lua, LUA_REGISTRYINDEX, context_.references.memory);
    };
    if (const auto fault = sandbox_.run(maxHookStepsPerTick, restore)) blame(*fault, "match.memory");
    for (const ModFile& file : context_.mod->files) {
        if (file.isScript() && !outOfMemory_) load(file);
    }
}

void ModScripts::load(const ModFile& script) {
    context_.loading.clear();
    const auto fault = sandbox_.run(maxHookStepsPerTick, [&](lua_State* lua) {
        pushScript(lua, script);
        thinks_[script.path] = {};
        if (lua_istable(lua, -1)) takeCallbacks(lua, script.path);
    });
    if (fault) blame(*fault, script.path + ":1");
}

void ModScripts::takeCallbacks(lua_State* lua, const std::string& path) {
    const int table = lua_gettop(lua);
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_settop(lua, table + 1)) {
        const std::string_view key = lua_type(lua, -2) == LUA_TSTRING ? textAt(lua, -2) : "";
        if (key != "think" && !key.starts_with("on_")) continue;
        const auto hook = std::ranges::find(hookNames, key);
        const std::string place = placeOfWord(*mod()->file(path), key);
        if (key != "think" && hook == hookNames.end()) {
            context_.note(
                Level::Warning, place,
                fmt::format("{} is not a hook; the hooks are {}", oneLine(key, 32), fmt::join(hookNames, ", ")));
        } else if (!lua_isfunction(lua, -1)) {
            context_.note(Level::Error, place, fmt::format("{} must be a function", key));
        } else {
            Callback callback{.place = placeOfFunction(lua, path)};
            callback.reference = luaL_ref(lua, LUA_REGISTRYINDEX);
            (key == "think" ? thinks_[path] : hooks_.at(hook - hookNames.begin()).emplace_back()) = callback;
        }
    }
}

void ModScripts::adopt(KindId kind) {
    const World& world = context_.world;
    const ScriptRules& rules = *world.book.tuningOf<ScriptRules>(kind);
    adopted_.push_back(kind);
    kinds_.resize(world.rules.kinds.size());
    thinkOf_.resize(world.rules.kinds.size());
    kinds_[rowOf(kind)] = {.rules = &rules,
                           .reach = numberIn(*rules.keys, "reach", 0),
                           .turnRate = numberIn(*rules.keys, "turn_rate", 0),
                           .lookAhead = numberIn(*rules.keys, "look_ahead", 30)};
    const auto think = thinks_.find(scriptPath(rules.script));
    if (think == thinks_.end()) return; // Its failure to load has been noted.
    thinkOf_[rowOf(kind)] = think->second;
    if (think->second.reference != LUA_NOREF) return;
    context_.note(Level::Error, placeOfWord(*mod()->file(think->first), "return"),
                  fmt::format("the kind {} needs this script to return {{ think = function(self) ... end }}",
                              world.rules[kind].name));
}

std::string ModScripts::blame(ScriptFault fault, const std::string& place) {
    if (fault.place.empty()) fault.place = place;
    fault.place = oneLine(fault.place, maxFaultBytes);
    fault.text = oneLine(fault.text, maxFaultBytes);
    if (fault.cause == Cause::MemoryInAll) {
        lua_gc(sandbox_.state(), LUA_GCCOLLECT);
        outOfMemory_ = sandbox_.bytes() > Sandbox::maxBytes / 2;
        if (outOfMemory_) fault.text += fmt::format("; {}", outOfMemory);
    }
    // One loop may be caught on any of its lines, and one mistake may have another message each time.
    const std::string topic =
        fault.cause == Cause::Mistake ? fault.place : fmt::format("{} {}", place, rowOf(fault.cause));
    context_.noteOnce(topic + (outOfMemory_ ? " for good" : ""), Level::Error, fault.place, fault.text);
    return fault.place + ": " + fault.text;
}

void ModScripts::grant(std::int64_t steps) {
    stepsLeft_ = steps;
    microsecondsLeft_ = ScriptWatchdog::maxPerTick;
}

void ModScripts::payForRun() {
    microsecondsLeft_ -= sandbox_.microsecondsTaken();
    stepsLeft_ = microsecondsLeft_ < 0 ? 0 : stepsLeft_ - stepsToCall - sandbox_.stepsTaken();
}

std::string ModScripts::spentBudget(std::int64_t steps) const {
    if (microsecondsLeft_ < 0) return fmt::format("{} ms", ScriptWatchdog::maxPerTick / 1000);
    return fmt::format("{} steps", steps);
}

void ModScripts::think(const Senses& senses, Intent& intent) {
    const Unit& unit = senses.self;
    ScriptedMind& mind = context_.stage.minds[unit.handle.index];
    if (mind.serial != unit.serial) {
        mind = {.serial = unit.serial};
        intent.become(State::Idle, "its script has begun");
    }
    intent.stand();
    if (mind.stopped) return;
    const Callback& callback = thinkOf_[rowOf(unit.kind)];
    if (outOfMemory_) return stop(mind, intent, outOfMemory, senses.now());
    if (callback.reference == LUA_NOREF) return stop(mind, intent, "its script did not load", senses.now());

    mind.shapes.clear();
    mind.notes.clear();
    const Thinker thinker{senses, intent, mind, kinds_[rowOf(unit.kind)]};
    context_.thinker = &thinker;
    const auto fault = sandbox_.run(maxStepsPerThought, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.reference);
        pushThing(lua, &thinker.senses.self);
        thinker.mind.thing = thingIn(lua, -1);
        lua_call(lua, 1, 0);
    });
    context_.thinker = nullptr;
    payForRun();
    if (fault) {
        forgetThing(sandbox_.state(), unit);
        stop(mind, intent, blame(*fault, callback.place), senses.now());
    } else if (stepsLeft_ <= 0 && !std::exchange(wasCrowded_, true)) {
        context_.note(Level::Warning, callback.place,
                      fmt::format("the mod's creatures took over {} in one tick, so some think less often",
                                  spentBudget(maxThinkingStepsPerTick)));
    }
}

void ModScripts::call(Hook hook, const std::function<int(lua_State*)>& pushArguments) {
    for (Callback& callback : hooks_.at(rowOf(hook))) {
        if (callback.reference == LUA_NOREF || outOfMemory_) continue;
        if (stepsLeft_ > 0) {
            runHook(callback, pushArguments);
        } else {
            warnOfSkipping(callback);
        }
    }
}

void ModScripts::runHook(Callback& callback, const std::function<int(lua_State*)>& pushArguments) {
    const bool hadMostSteps = stepsLeft_ > maxHookStepsPerTick / 2;
    context_.inHook = true;
    auto fault = sandbox_.run(stepsLeft_, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, callback.reference);
        lua_call(lua, pushArguments(lua), 0);
    });
    context_.inHook = false;
    payForRun();
    if (!fault) return;
    const bool ranOutOfSteps = fault->cause == Cause::Steps || fault->cause == Cause::Pattern;
    if (ranOutOfSteps && !hadMostSteps) return warnOfSkipping(callback);
    if (fault->cause == Cause::Mistake) {
        stepsLeft_ -= 10 * stepsToCall;
    } else {
        // This hook is not called again, and must not take the others with it.
        callback.reference = LUA_NOREF;
        grant(maxHookStepsPerTick);
    }
    if (fault->cause == Cause::Steps) {
        fault->text =
            fmt::format("the hooks ran for over {} steps in one tick; is there an endless loop?", maxHookStepsPerTick);
    }
    blame(*fault, callback.place);
}

void ModScripts::warnOfSkipping(const Callback& callback) {
    if (std::exchange(hasSkipped_, true)) return;
    context_.note(Level::Warning, callback.place,
                  fmt::format("together the hooks ran for over {} in one tick, so this one was cut short or skipped",
                              spentBudget(maxHookStepsPerTick)));
}

std::optional<std::string> ModScripts::sourceOfMemory() const {
    lua_State* lua = sandbox_.state();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, context_.references.memory);
    std::optional<std::string> source = sourceOfTable(lua, -1);
    lua_pop(lua, 1);
    return source;
}

std::string ModScripts::memoryToKeep() {
    if (auto source = sourceOfMemory()) return std::move(*source);
    context_.noteOnce("match.memory", Level::Warning, "scripts",
                      fmt::format("match.memory is not kept: it is over {} KB, or over {} tables deep",
                                  maxPlainDataBytes >> 10U, maxPlainDataDepth));
    return "{}";
}

std::vector<std::string> ModScripts::describe(const Unit& unit) const {
    std::vector<std::string> lines = describeMemory(sandbox_.state(), unit);
    lines.insert(lines.begin(), "script: " + kinds_[rowOf(unit.kind)].rules->script + ".lua");
    return lines;
}

void ModScripts::addTo(StateHash& hash) const { hash.add(context_.random, sourceOfMemory()); }

} // namespace stockade
