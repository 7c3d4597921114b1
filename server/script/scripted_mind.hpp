#pragma once

#include "shared/world/view/ai_overlay.hpp"

namespace stockade {

/// What the server keeps of one scripted creature. Its `memory` is in Lua.
struct ScriptedMind {
    static constexpr std::size_t maxChanges = 5;
    static constexpr std::size_t maxShapes = 16;
    static constexpr std::size_t maxNotes = 12;

    Serial serial{};             ///< Whose it is. Minds are kept by the index of a handle, and those are used again.
    bool stopped = false;        ///< Its script failed, so it stands until the scripts are reloaded.
    const void* thing = nullptr; ///< Where Lua keeps these two. They are only prefetched, so they may be stale.
    const void* memory = nullptr;
    std::string state = "idle";
    std::string reason;
    std::vector<StateChange> changes; ///< Oldest first, as the overlay is sent them.
    // What it drew in its last thought. So showing the overlay runs no script, and cannot change the match.
    std::vector<DebugShape> shapes;
    std::vector<std::string> notes;

    /// `shown` is the state that clients are told of.
    void enter(std::string_view name, std::string_view why, State shown, Tick now) {
        state = name;
        reason = why;
        if (changes.size() == maxChanges) changes.erase(changes.begin());
        changes.push_back({now, shown, shown == State::Scripted ? state + ": " + reason : reason});
    }
};

} // namespace stockade
