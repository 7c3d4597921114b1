#pragma once

#include "shared/world/view/scene.hpp"

namespace stockade {

/// A scripted scene of a village at dusk, with monsters gathering outside. Nothing is simulated, so the menu needs no
/// server.
class Diorama {
public:
    Diorama();

    void advance(float seconds);
    [[nodiscard]] Scene scene() const;

private:
    /// The two places between which a unit walks back and forth, resting at each.
    struct Round {
        Vec2 from;
        Vec2 to;
    };

    KindId kindOf(const Kind& kind);
    void place(char letter, Tile tile);

    Rules rules_;
    Grid grid_;
    Standing standing_;
    Density density_;
    std::vector<StructureSighting> structures_;
    std::vector<UnitSighting> units_;
    std::vector<Round> rounds_; ///< One for each unit.
    double clock_ = 0;
};

} // namespace stockade
