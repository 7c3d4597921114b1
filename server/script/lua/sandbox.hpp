// A Lua state that a script cannot stall, fill or leave.
//
// A mod's script runs inside the server's tick, and may be wrong in any way. So it is given no library that reaches
// outside (library.cpp), and each call has a budget. Time is counted in steps: Lua's count hook charges for
// instructions, and functions written in C++ charge for their own work. Memory is counted by the allocator. What the
// steps miss is left to watchdog.hpp.
//
// Once a budget is spent it stays spent until the call ends, so `pcall` cannot carry on past it. Nothing that a script
// can observe may depend on an address, the clock or the thread, or one seed would not give one match.
#pragma once

#include "server/script/lua/lua_api.hpp"
#include "server/script/watchdog.hpp"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace stockade {

struct ScriptContext;

struct ScriptFault {
    enum class Cause : std::uint8_t { Mistake, Steps, Pattern, Time, LongString, MemoryAtOnce, MemoryInAll };

    Cause cause = Cause::Mistake;
    std::string place; ///< "scripts/moth.lua:3". Empty if no script was running.
    std::string text;
};

class Sandbox {
public:
    static constexpr std::size_t maxBytes = std::size_t{64} << 20U; ///< With the garbage that is not yet collected.
    static constexpr std::size_t maxBytesPerCall = std::size_t{8} << 20U;
    /// Comparing or converting a string is one instruction, however long it is.
    static constexpr std::size_t maxStringBytes = std::size_t{16} << 10U;

    explicit Sandbox(ScriptContext& owner);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox() = default;

    ScriptContext& context;

    [[nodiscard]] static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

    /// For setting up and looking in, with no budget. What is done with it must not run a script or raise an error.
    [[nodiscard]] lua_State* state() const { return state_.get(); }

    /// Runs `body`, which may call scripts and raise errors, within so many steps.
    [[nodiscard]] std::optional<ScriptFault> run(std::int64_t steps, const std::function<void(lua_State*)>& body);
    /// What the last run cost, with its share of collecting garbage.
    [[nodiscard]] std::int64_t stepsTaken() const;
    [[nodiscard]] std::int64_t microsecondsTaken() const { return watchdog_.taken(); }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

    /// Counts work done for a script. Raises an error if any budget is spent.
    static void charge(lua_State* lua, double steps) {
        Sandbox& sandbox = of(lua);
        sandbox.stepsLeft_ -= steps;
        if (sandbox.stepsLeft_ < 0 || sandbox.watchdog_.isOverdue()) sandbox.halt(lua);
    }
    /// The same, but the fault names the pattern if that alone asks for most of the call's steps.
    static void chargeForPattern(lua_State* lua, double steps);

    /// Tables and Lua functions are numbered as they are made, which serves in place of their addresses. 0 for any
    /// other value.
    [[nodiscard]] static std::uint64_t birthOf(lua_State* lua, int index);

private:
    static void* allocate(void* owner, void* block, std::size_t oldSize, std::size_t newSize);
    static int enter(lua_State* lua);
    [[nodiscard]] bool mayGrow(std::size_t growth, bool isString);
    void halt(lua_State* lua);
    void renewThread();
    [[nodiscard]] ScriptFault faultOfRun() const;

    std::size_t bytes_ = 0;
    std::uint64_t births_ = 0;
    void* firstBlock_ = nullptr; ///< Until the seed has been set in it.

    // Of the present run, or else the last.
    const std::function<void(lua_State*)>* body_ = nullptr; ///< Null between runs.
    double stepsGranted_ = 0;
    double stepsLeft_ = 0;
    std::size_t bytesTaken_ = 0;
    ScriptWatchdog watchdog_;
    std::optional<ScriptFault::Cause> overrun_;
    std::string overrunPlace_;

    /// Scripts run in a coroutine, since one that fails keeps its stack, and so the line, even if memory ran out.
    lua_State* thread_ = nullptr;
    std::unique_ptr<lua_State, void (*)(lua_State*)> state_; ///< Last, since its allocator uses all the rest.
};

/// The file and line that the innermost script has reached. Empty if none is running.
[[nodiscard]] std::string placeInScript(lua_State* lua);

} // namespace stockade
