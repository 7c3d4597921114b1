#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/script/lua/sandbox.hpp"
#include "server/script/scripts.hpp"

#include <set>

namespace stockade {

/// The keys of a scripted kind that the server acts on.
struct ScriptedKind {
    const ScriptRules* rules = nullptr;
    float reach = 0;
    float turnRate = 0; ///< At 0 it turns at once.
    float lookAhead = 0;
};

/// The creature whose `think` is running.
struct Thinker {
    const Senses& senses;
    Intent& intent;
    ScriptedMind& mind;
    const ScriptedKind& kind;
};

/// So many of something in each second of the match.
class SecondlyAllowance {
public:
    static constexpr int maxPerSecond = 20;

    [[nodiscard]] bool take(Tick now);

private:
    std::uint32_t second_ = 0;
    int taken_ = 0;
};

/// All that the functions which a script calls can reach.
struct ScriptContext {
    static constexpr std::size_t maxTopics = 100; ///< Of faults. No more are noted.

    ScriptContext(ScriptStage& shared, std::shared_ptr<const Mod> owner);

    [[nodiscard]] static ScriptContext& of(lua_State* lua) { return Sandbox::of(lua).context; }

    void note(ScriptNote::Level level, std::string place, std::string text) const;
    void noteOnce(const std::string& topic, ScriptNote::Level level, std::string place, std::string text);

    ScriptStage& stage;
    World& world;
    std::shared_ptr<const Mod> mod;
    const Thinker* thinker = nullptr;
    bool inHook = false; ///< Only then may a script change the world directly.
    Random random;       ///< For all but thoughts, which use the creature's own.
    SecondlyAllowance prints;
    SecondlyAllowance announcements;
    std::vector<const ModFile*> loading; ///< The scripts that are requiring each other.
    std::set<std::string> topics;

    /// Places in Lua's registry.
    struct {
        int units = LUA_NOREF;      ///< The things that stand for them, by the index of a handle.
        int structures = LUA_NOREF; ///< The same.
        int thingMetatable = LUA_NOREF;
        int kindKeys = LUA_NOREF; ///< By KindId.
        int modKeys = LUA_NOREF;
        int memory = LUA_NOREF;
        int scripts = LUA_NOREF;     ///< What each returned, by its path.
        const void* match = nullptr; ///< Its address, to know it by.
    } references;
};

} // namespace stockade
