// The scripts of one mod, in a Lua state of their own: they share their globals and their budgets with no other mod.
#pragma once

#include "server/script/api/script_context.hpp"

#include <array>

namespace stockade {

enum class Hook : std::uint8_t { Start, Join, Leave, Tick, Death, Dusk, Dawn, End };
inline constexpr std::array hookNames{"on_start", "on_join", "on_leave", "on_tick",
                                      "on_death", "on_dusk", "on_dawn",  "on_end"};

class ModScripts {
public:
    static constexpr std::int64_t maxStepsPerThought = 100'000;
    /// For all of a mod's creatures. Those who are left think first on the next tick.
    static constexpr std::int64_t maxThinkingStepsPerTick = 2'000'000;
    /// For all of its hooks together, and also for loading one script.
    static constexpr std::int64_t maxHookStepsPerTick = 1'000'000;

    /// Runs each script, and notes those that fail. `memory` is the source of `match.memory`.
    ModScripts(ScriptStage& stage, std::shared_ptr<const Mod> mod, const std::string& memory);

    [[nodiscard]] const Mod* mod() const { return context_.mod.get(); }
    /// Has its script think for a scripted kind.
    void adopt(KindId kind);
    [[nodiscard]] const std::vector<KindId>& kinds() const { return adopted_; }

    void beginThoughts() { grant(maxThinkingStepsPerTick); }
    /// False once this tick's steps are spent.
    [[nodiscard]] bool mayThink() const { return stepsLeft_ > 0; }
    void think(const Senses& senses, Intent& intent);

    void beginHooks() { grant(maxHookStepsPerTick); }
    /// `pushArguments` gives how many it pushed.
    void call(Hook hook, const std::function<int(lua_State*)>& pushArguments);

    /// The source of `match.memory`; or of an empty table, with a note, if that is past the limits.
    [[nodiscard]] std::string memoryToKeep();
    /// Lines for the overlay: the creature's script, and what is in its memory.
    [[nodiscard]] std::vector<std::string> describe(const Unit& unit) const;
    void addTo(StateHash& hash) const;

private:
    /// A function that a script has handed over.
    struct Callback {
        int reference = LUA_NOREF;
        std::string place; ///< Where it is defined.
    };

    void grant(std::int64_t steps);
    /// Takes the last run from this tick's budget. If the time is spent, so are the steps.
    void payForRun();
    /// The budget that has been spent, as "1000 steps" or "1000 ms".
    [[nodiscard]] std::string spentBudget(std::int64_t steps) const;
    void runHook(Callback& callback, const std::function<int(lua_State*)>& pushArguments);
    void warnOfSkipping(const Callback& callback);
    void load(const ModFile& script);
    void takeCallbacks(lua_State* lua, const std::string& path);
    /// Notes the fault, and gives it as one line. `place` stands in if the fault has none.
    std::string blame(ScriptFault fault, const std::string& place);
    [[nodiscard]] std::optional<std::string> sourceOfMemory() const;

    ScriptContext context_;
    Sandbox sandbox_{context_};
    std::map<std::string, Callback> thinks_; ///< By the script's path, for each that has loaded.
    std::array<std::vector<Callback>, hookNames.size()> hooks_;
    std::vector<KindId> adopted_;
    std::vector<ScriptedKind> kinds_;   ///< By KindId.
    std::vector<Callback> thinkOf_;     ///< By KindId.
    std::int64_t stepsLeft_ = 0;        ///< For this tick's thoughts, and then for its hooks.
    std::int64_t microsecondsLeft_ = 0; ///< The same.
    bool wasCrowded_ = false;
    bool hasSkipped_ = false;
    bool outOfMemory_ = false; ///< For good: none of its scripts runs again.
};

} // namespace stockade
