// What a night holds.
//
// The rules give each night a list of monsters. On a themed night their strength, which is their health, is a budget.
// The seed draws a theme, and the budget is spent on that theme's packs in its proportions, give or take. The plan
// follows from the seed and the night alone, so the forecast can be exact and a save need not hold it.

#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

struct NightPlan {
    const NightRules* rules = nullptr;
    const ThemeRules* theme = nullptr; ///< None for a night whose monsters come as listed.
    std::vector<Band> bands;           ///< For one player on normal.
    std::vector<Vec2> lairs;
    std::vector<Vec2> spareLairs; ///< The map's others, in the order in which they would stand in.
    int beyondLast = 0;           ///< Nights past the last in the rules.

    [[nodiscard]] std::size_t fewestLairs() const {
        return theme != nullptr && theme->approach == ThemeRules::Approach::Feint ? 2 : 1;
    }
    /// Whether the night could come without its first lair. One that comes as listed cannot.
    [[nodiscard]] bool canLoseLair() const {
        return theme != nullptr && lairs.size() + spareLairs.size() > fewestLairs();
    }
};

/// For Standing::night. The map must have a lair.
[[nodiscard]] NightPlan planNight(const World& world);

} // namespace stockade
