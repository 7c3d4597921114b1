#pragma once

#include "server/ai/agent/creature_path.hpp"
#include "server/sim/actions.hpp"

#include <array>

namespace stockade {

/// A creature's blackboard: what it remembers whatever its behaviour. No other creature reads it while thinking.
struct Mind {
    /// A change of state, kept for the overlay.
    struct Transition {
        Tick tick{};
        State to = State::Idle;
        const char* reason = nullptr;
    };

    Random random;     ///< Each creature has its own, so that the order in which they think changes nothing.
    Tick stateSince{}; ///< When it entered its present state.
    Tick readyAt{};    ///< When the cooldown of its last attack ends.
    CreaturePath path;
    Target raidTarget;                     ///< The villager or building that a wave's monster has turned on.
    StructureHandle claimedTree;           ///< Given by the TreeFinder. A lumberjack gives it up by clearing this.
    std::optional<Tick> treeSearchEndedAt; ///< Whether or not the search found one.
    bool seekingTree = false;              ///< It is in the TreeFinder's queue.
    std::array<Transition, 5> transitions; ///< The last few, newest last.
};

} // namespace stockade
