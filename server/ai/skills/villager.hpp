// What villagers of every unarmed trade do before their work: run from monsters, and answer the bell.
//
// A monster that comes close makes a villager panic and run, and for a while afterwards it keeps clear of that place.

#pragma once

#include "server/ai/debug/debug_draw.hpp"
#include "server/ai/skills/path_following.hpp"

#include <array>

namespace stockade {

/// The part of a villager's memory that fears monsters.
struct Fear {
    static constexpr std::size_t maxScares = 4;
    using Dangers = std::array<Circle, maxScares>;

    struct Scare {
        Vec2 position;
        Tick until{};

        [[nodiscard]] auto fields() const { return std::tie(position, until); }
    };

    Tick calmAt{};              ///< When its panic ends.
    std::optional<Vec2> refuge; ///< Where it runs to in a panic.
    int refugesTried = 0;
    std::array<Scare, maxScares> scares; ///< Where it has lately seen monsters; the newest first.

    [[nodiscard]] auto fields() const { return std::tie(calmAt, refuge, refugesTried, scares); }

    /// Panics or makes for shelter, if it has cause to. False if it is free to work.
    bool takesOver(const PanicRules& rules, const Senses& senses, Intent& intent);
    /// A walk that keeps clear of the places where it was scared, which are written to `storage`.
    [[nodiscard]] Locomotion warily(const PanicRules& rules, const Senses& senses, Dangers& storage) const;
    void explain(const PanicRules& rules, DebugDraw& draw) const;
};

/// Stands at its work, facing a point. It returns true once in so many seconds, when a stroke lands.
bool labour(const Senses& senses, Intent& intent, State state, Vec2 point, float seconds, const char* reason);

/// Waits by the town centre.
void loiter(const Senses& senses, Intent& intent, const Locomotion& locomotion, const char* reason);

} // namespace stockade
