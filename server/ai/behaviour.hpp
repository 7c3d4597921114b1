#pragma once

#include "server/ai/behaviours/brute.hpp"
#include "server/ai/behaviours/dummy.hpp"
#include "server/ai/behaviours/lumberjack.hpp"
#include "server/ai/behaviours/ranger.hpp"
#include "server/ai/behaviours/scout.hpp"
#include "server/ai/behaviours/spitter.hpp"
#include "server/ai/behaviours/stalker.hpp"
#include "server/ai/behaviours/swarmling.hpp"
#include "server/ai/behaviours/warlord.hpp"
#include "server/ai/behaviours/wisp.hpp"

namespace stockade {

/// What one creature's behaviour remembers. Each alternative names its `Numbers` among those of Tuning, and has
/// think() and explain(). Listing a behaviour here is all that it takes to have it run.
using Memory = std::variant<Stalker, Spitter, Wisp, Scout, Ranger, Brute, Swarmling, Warlord, Lumberjack, Dummy>;

/// The behaviour of one kind, bound to that kind's numbers.
struct Behaviour {
    Memory blank;
    bool remembers = false; ///< Its memory is not empty.
    const Tuning* tuning = nullptr;
    void (*think)(Memory&, const Tuning&, Turn&) = nullptr; ///< None for a kind that does not.
    void (*explain)(const Memory&, const Tuning&, Sketch&) = nullptr;
};

[[nodiscard]] Behaviour behaviourFor(const Tuning& tuning);

} // namespace stockade
