// What the bosses have in common.
//
// A boss marches on the village and slams whatever is in reach. Between slams it takes its feats, or special attacks,
// in turn. Each third of its health is a phase, and it knows more feats from the night of its second coming. Every
// attack marks the ground, winds up and then lands, and the boss is busy until it has: no blow comes unannounced.
//
// Each boss also has a habit that players can turn against it. When they do, it is dazed and takes more damage, and is
// then too wary for a while to be caught the same way.
#pragma once

#include "server/ai/agent/intent.hpp"
#include "server/ai/debug/debug_draw.hpp"

namespace stockade {

struct BossMemory {
    int phase = 0;    ///< From 1 to 3; 0 until it has first thought.
    int feats = 0;    ///< How many it has tried, which picks the next.
    Tick busyUntil{}; ///< When its wind-up, blow, daze or roar ends.
    Tick featAt{};    ///< When it may next try a feat.
    Tick waryUntil{}; ///< When it can next be outwitted.
    bool slammedPerson = false;
    std::optional<Vec2> paceTo; ///< Its goal while it has nowhere to march.

    [[nodiscard]] auto fields() const {
        return std::tie(phase, feats, busyUntil, featAt, waryUntil, slammedPerson, paceTo);
    }
    void explain(const BossRules& rules, DebugDraw& draw) const;
};

/// The skills of a boss, for the length of one thought.
class Boss {
public:
    Boss(BossMemory& remembered, const BossRules& numbers, const Senses& perceived, Intent& intended);

    BossMemory& memory;
    const BossRules& rules;
    const Senses& senses;
    Intent& intent;

    [[nodiscard]] bool isBusy() const { return senses.now() < memory.busyUntil; }
    [[nodiscard]] bool isWary() const { return rules.dazeSeconds <= 0 || senses.now() < memory.waryUntil; }
    [[nodiscard]] bool isSecondComing() const { return senses.night() >= rules.secondComing; }
    /// The factor on its speed and its rate of attack.
    [[nodiscard]] float fury() const;
    /// One at first, two once it is wounded, and one more on its second coming.
    [[nodiscard]] int featsKnown() const { return std::min(memory.phase, 2) + (isSecondComing() ? 1 : 0); }

    /// True once for each third of its health that it has lost.
    [[nodiscard]] bool entersPhase();

    /// Stands in a state, and is busy for so many seconds.
    void hold(State state, float seconds, const char* reason);
    /// Marks the ground for a blow that lands `delay` after the smash's own warning.
    void telegraph(const Smash& smash, Vec2 point, float delay = 0);
    void windUp(const Smash& smash, Vec2 toward, const char* reason);
    /// Ends a wind-up with the blow.
    void followThrough();
    void roarForMinions();
    /// `how` is a literal that follows its name in the announcement, and is the overlay's reason too.
    void beOutwitted(const char* how);

    /// If a feat is due, calls `attempt` with the number of the next, below `known`. That says whether it has begun.
    template <class Attempt>
    bool tryFeat(int known, Attempt attempt) {
        if (known == 0 || senses.now() < memory.featAt || !senses.every(0.25F)) return false;
        if (!attempt(memory.feats++ % known)) return false;
        memory.featAt = memory.busyUntil + ticksIn(rules.featCooldown / fury());
        return true;
    }
    /// It slams people and buildings by turns, so that neither can distract it from the other. A `barrier` comes
    /// before any other building.
    bool trySlam(const Structure* barrier = nullptr);
    /// Makes for what the horde marches on, and slams what is in reach or in its way.
    void advance();

private:
    void fly();
    void pace(const char* reason);
};

} // namespace stockade
