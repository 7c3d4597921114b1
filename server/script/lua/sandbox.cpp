#include "server/script/lua/sandbox.hpp"

#include "server/script/lua/string_seed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <utility>

namespace stockade {
namespace {

using Cause = ScriptFault::Cause;

constexpr int instructionsPerHook = 100;
constexpr std::size_t bytesPerStep = 16;
constexpr int stackForHost = 100;
constexpr std::string_view scriptFolder = "scripts/";

/// Before each block that Lua is given.
struct alignas(16) BlockHeader {
    std::uint64_t birth;
};

void countInstructions(lua_State* lua, lua_Debug* /*event*/) { Sandbox::charge(lua, instructionsPerHook); }

std::string textOfOverrun(Cause cause, double steps) {
    if (cause == Cause::Steps) return fmt::format("ran for over {} steps at once; is there an endless loop?", steps);
    if (cause == Cause::Pattern) return "this pattern could take too many steps on so long a text; shorten either";
    if (cause == Cause::Time) {
        return fmt::format("ran for over {} ms at once; is there an endless loop?", ScriptWatchdog::maxPerCall / 1000);
    }
    if (cause == Cause::LongString) return fmt::format("made a string of over {} KB", Sandbox::maxStringBytes >> 10U);
    if (cause == Cause::MemoryInAll) return fmt::format("took the mod's memory past {} MB", Sandbox::maxBytes >> 20U);
    return fmt::format("took over {} MB of memory at once", Sandbox::maxBytesPerCall >> 20U);
}

} // namespace

std::string placeInScript(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; lua_getstack(lua, level, &frame) != 0; ++level) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0) return fmt::format("{}:{}", frame.source + 1, frame.currentline);
    }
    return {};
}

Sandbox::Sandbox(ScriptContext& owner) : context(owner), state_(lua_newstate(allocate, this), lua_close) {
    if (state_ == nullptr || lua_checkstack(state(), stackForHost) == 0) throw std::bad_alloc();
    *static_cast<Sandbox**>(lua_getextraspace(state())) = this;
    renewThread();
}

void Sandbox::renewThread() {
    thread_ = lua_newthread(state());
    lua_setfield(state(), LUA_REGISTRYINDEX, "thread");
    lua_sethook(thread_, countInstructions, LUA_MASKCOUNT, instructionsPerHook);
}

void* Sandbox::allocate(void* owner, void* block, std::size_t oldSize, std::size_t newSize) {
    Sandbox& sandbox = *static_cast<Sandbox*>(owner);
    BlockHeader* header = block != nullptr ? static_cast<BlockHeader*>(block) - 1 : nullptr;
    // For a new block, Lua gives the type of the object in place of a size.
    const std::size_t type = block == nullptr ? std::exchange(oldSize, 0) : 0;
    if (newSize == 0) {
        sandbox.bytes_ -= oldSize;
        std::free(header);
        return nullptr;
    }
    if (newSize > oldSize && !sandbox.mayGrow(newSize - oldSize, type == LUA_TSTRING)) return nullptr;
    auto* moved = static_cast<BlockHeader*>(std::realloc(header, sizeof(BlockHeader) + newSize));
    if (moved == nullptr) return nullptr;
    if (type == LUA_TTABLE || type == LUA_TFUNCTION) moved->birth = ++sandbox.births_;
    if (sandbox.firstBlock_ != nullptr) {
        fixStringSeed({static_cast<std::byte*>(std::exchange(sandbox.firstBlock_, nullptr)), sandbox.bytes_}, owner);
    }
    if (sandbox.bytes_ == 0) sandbox.firstBlock_ = moved + 1;
    sandbox.bytes_ += newSize - oldSize;
    return moved + 1;
}

bool Sandbox::mayGrow(std::size_t growth, bool isString) {
    if (body_ == nullptr) return true;
    if (overrun_) return false;
    constexpr std::size_t stringHeader = 32;
    if (isString && growth > maxStringBytes + stringHeader) {
        overrun_ = Cause::LongString;
    } else if (growth > maxBytesPerCall - bytesTaken_) {
        overrun_ = Cause::MemoryAtOnce;
    } else if (bytes_ + growth > maxBytes) {
        overrun_ = Cause::MemoryInAll;
    } else {
        bytesTaken_ += growth;
        return true;
    }
    stepsLeft_ = -1;
    return false;
}

void Sandbox::chargeForPattern(lua_State* lua, double steps) {
    Sandbox& sandbox = of(lua);
    const bool toBlame = steps > std::max(sandbox.stepsLeft_, sandbox.stepsGranted_ / 2);
    if (toBlame && !sandbox.overrun_) sandbox.overrun_ = Cause::Pattern;
    charge(lua, steps);
}

void Sandbox::halt(lua_State* lua) {
    if (overrunPlace_.empty()) {
        overrun_ = overrun_.value_or(stepsLeft_ < 0 ? Cause::Steps : Cause::Time);
        overrunPlace_ = placeInScript(lua);
        // Closing a variable runs more code as the error passes. Now that gets no further than one instruction.
        lua_sethook(lua, countInstructions, LUA_MASKCOUNT, 1);
    }
    lua_pushnil(lua);
    lua_error(lua);
}

int Sandbox::enter(lua_State* lua) {
    (*of(lua).body_)(lua);
    charge(lua, 0);
    return 0;
}

std::optional<ScriptFault> Sandbox::run(std::int64_t steps, const std::function<void(lua_State*)>& body) {
    stepsGranted_ = stepsLeft_ = static_cast<double>(steps);
    bytesTaken_ = 0;
    overrun_.reset();
    overrunPlace_.clear();
    body_ = &body;
    watchdog_.start();
    lua_pushcfunction(thread_, enter);
    int results = 0;
    const int status = lua_resume(thread_, nullptr, 0, &results);
    body_ = nullptr;
    watchdog_.look();
    if (status == LUA_OK) return std::nullopt;

    ScriptFault fault = faultOfRun();
    renewThread();
    if (overrun_) lua_gc(state(), LUA_GCCOLLECT);
    return fault;
}

ScriptFault Sandbox::faultOfRun() const {
    ScriptFault fault{.place = overrunPlace_.empty() ? placeInScript(thread_) : overrunPlace_};
    if (overrun_) {
        fault.cause = *overrun_;
        fault.text = textOfOverrun(*overrun_, stepsGranted_);
        return fault;
    }
    const bool hasText = lua_gettop(thread_) > 0 && lua_type(thread_, -1) == LUA_TSTRING;
    fault.text = hasText ? lua_tostring(thread_, -1) : "raised an error that is not a string";
    // Most messages begin with a place, which may be that of a caller or of a fault in the syntax.
    const std::size_t end = fault.text.find(": ");
    if (fault.text.starts_with(scriptFolder) && end != std::string::npos) {
        fault.place = fault.text.substr(0, end);
        fault.text.erase(0, end + 2);
    }
    return fault;
}

std::int64_t Sandbox::stepsTaken() const {
    const std::size_t collected = bytesTaken_ + (overrun_ ? bytes_ : 0);
    return static_cast<std::int64_t>(stepsGranted_ - std::max(stepsLeft_, 0.0)) +
           static_cast<std::int64_t>(collected / bytesPerStep);
}

std::uint64_t Sandbox::birthOf(lua_State* lua, int index) {
    const bool numbered = lua_istable(lua, index) || (lua_isfunction(lua, index) && lua_iscfunction(lua, index) == 0);
    return numbered ? (static_cast<const BlockHeader*>(lua_topointer(lua, index)) - 1)->birth : 0;
}

} // namespace stockade
