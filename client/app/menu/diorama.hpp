#pragma once

#include "shared/world/scene.hpp"

namespace stockade {

/// A village at dusk, with its people going about and monsters gathering outside. It is clockwork, not a match, so
/// the menu needs no server.
class Diorama {
public:
    Diorama();

    void advance(float seconds);
    [[nodiscard]] Scene scene() const;

private:
    /// It paces between two places, and rests at each.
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
