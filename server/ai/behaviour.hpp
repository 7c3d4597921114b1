#pragma once

#include "server/ai/behaviours/brute.hpp"
#include "server/ai/behaviours/dummy.hpp"
#include "server/ai/behaviours/elder.hpp"
#include "server/ai/behaviours/guard.hpp"
#include "server/ai/behaviours/hag.hpp"
#include "server/ai/behaviours/lumberjack.hpp"
#include "server/ai/behaviours/mason.hpp"
#include "server/ai/behaviours/quarrier.hpp"
#include "server/ai/behaviours/ranger.hpp"
#include "server/ai/behaviours/scout.hpp"
#include "server/ai/behaviours/serpent.hpp"
#include "server/ai/behaviours/spitter.hpp"
#include "server/ai/behaviours/stalker.hpp"
#include "server/ai/behaviours/swarmling.hpp"
#include "server/ai/behaviours/warlord.hpp"
#include "server/ai/behaviours/wayfarer.hpp"
#include "server/ai/behaviours/wisp.hpp"

namespace stockade {

/// What one creature's behaviour remembers. Listing a behaviour here is all that it takes to have it run. Each has:
///
///     Numbers     its alternative of Tuning, which holds its keys from the rules
///     think()     reads the Senses and writes the Intent
///     explain()   draws what it has in mind on the overlay
///     fields()    lists its members for the state hash, if it has any
using BehaviourState = std::variant<Stalker, Spitter, Wisp, Scout, Ranger, Brute, Swarmling, Warlord, Elder, Serpent,
                                    Hag, Lumberjack, Quarrier, Mason, Guard, Wayfarer, Dummy>;

/// The behaviour of one kind, bound to that kind's numbers.
struct BehaviourBinding {
    BehaviourState blank;   ///< What a new creature of the kind starts with.
    bool remembers = false; ///< False if the behaviour has no members.
    const Tuning* tuning = nullptr;
    void (*think)(BehaviourState&, const Tuning&, const Senses&,
                  Intent&) = nullptr; ///< Null for a kind with no behaviour.
    void (*explain)(const BehaviourState&, const Tuning&, DebugDraw&) = nullptr;
};

[[nodiscard]] BehaviourBinding behaviourFor(const Tuning& tuning);

} // namespace stockade
