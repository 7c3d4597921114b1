#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

/// The boss. Each of its attacks is marked on the ground before it lands. Each third of its health is a phase that
/// begins with a roar for minions, and adds an attack or quickens them all:
///
///     phase   first coming      second coming
///     1       slam              slam, boulders
///     2       + charge          + quake
///     3       quicker           + charge, quicker
struct Warlord {
    using Numbers = WarlordRules;

    int phase = 0;    ///< From 1 to 3; 0 until it has first thought.
    int feats = 0;    ///< How many it has tried, which picks the next.
    Tick busyUntil{}; ///< When its wind-up, blow, charge, stun or roar ends.
    Tick featAt{};    ///< When it may next try a feat.
    Vec2 chargeTo;    ///< The offset of the charge that it is winding up; zero for any other attack.
    bool slammedPerson = false;
    std::optional<Vec2> paceTo; ///< Its goal while it has nowhere to march.

    [[nodiscard]] auto fields() const {
        return std::tie(phase, feats, busyUntil, featAt, chargeTo, slammedPerson, paceTo);
    }
    void think(const Numbers& rules, const Senses& senses, Intent& intent);
    void explain(const Numbers& rules, DebugDraw& draw) const;
};

} // namespace stockade
