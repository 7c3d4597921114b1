#pragma once

#include "server/ai/sketch.hpp"
#include "server/ai/turn.hpp"

namespace stockade {

/// The boss. Every attack of its is marked on the ground before it lands. Each third of its health is a phase that
/// begins with a roar for minions, and adds an attack or quickens them all:
///
///     phase   first coming      second coming
///     1       slam              slam, boulders
///     2       + charge          + quake
///     3       quicker           + charge, quicker
struct Warlord {
    using Numbers = WarlordRules;

    int phase = 0;    ///< From 1, once it has thought.
    int feats = 0;    ///< So far; it takes them in turn.
    Tick busyUntil{}; ///< In its present state.
    Tick featAt{};
    Vec2 chargeTo; ///< From where it winds up; zero for any other attack.
    bool slammedPerson = false;
    std::optional<Vec2> paceTo; ///< While it has nowhere to march.

    [[nodiscard]] auto fields() const {
        return std::tie(phase, feats, busyUntil, featAt, chargeTo, slammedPerson, paceTo);
    }
    void think(const Numbers& rules, Turn& turn);
    void explain(const Numbers& rules, Sketch& sketch) const;
};

} // namespace stockade
