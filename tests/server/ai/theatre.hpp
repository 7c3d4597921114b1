#pragma once

#include "shared/math/angle.hpp"
#include "shared/world/map/line_of_sight.hpp"
#include "tests/server/arena/arena.hpp"

#include <ostream>

namespace stockade {

inline constexpr float never = 1e9F;
inline constexpr float tough = 1e6F; ///< Health that outlasts a scene.

inline void PrintTo(State state, std::ostream* out) { *out << nameOf(state); }
inline void PrintTo(Vec2 point, std::ostream* out) { *out << '(' << point.x << ", " << point.y << ')'; }

/// A unit as it was at the start, and after each tick since.
struct Film {
    std::vector<Unit> frames;

    /// The states that it went through, in order and without repeats.
    [[nodiscard]] std::vector<State> states() const;
    [[nodiscard]] float secondsIn(State state) const;
    [[nodiscard]] float walked() const;
    [[nodiscard]] float topSpeed() const;
    [[nodiscard]] float topTurnRate() const;
    [[nodiscard]] float nearestTo(Vec2 point) const;
    [[nodiscard]] float farthestFrom(Vec2 point) const;
};

/// An arena with the means to follow one creature.
class Theatre : public Arena {
public:
    using Arena::Arena;

    [[nodiscard]] UnitHandle cast(std::string_view kind) { return the(kind).handle; }
    UnitHandle dummy(Vec2 position, float facing = 0) { return add("dummy", position, facing, tough); }
    UnitHandle addToWave(std::string_view kind, Vec2 position);
    void remove(UnitHandle unit);
    void demolish(Tile tile);
    void weaken(Tile tile, float health);
    /// An attacker who is not in the scene hits it from there.
    void hit(UnitHandle victim, float damage, Vec2 from);
    /// Launches an arrow as a dummy would, though none is there.
    void looseArrow(Vec2 from, float degrees);

    [[nodiscard]] bool alive(UnitHandle unit) { return world().present(unit) != nullptr; }
    [[nodiscard]] bool stands(Tile tile) { return world().structures.at(tile) != nullptr; }
    [[nodiscard]] float harmTo(UnitHandle toughUnit) { return tough - (*this)[toughUnit].health; }
    [[nodiscard]] Tile tile(char letter) const { return tileAt(at(letter)); }
    /// What the overlay shows with the pointer on the unit.
    [[nodiscard]] UnitOverlay study(UnitHandle unit);
    /// The end of the unit's path, if it has one.
    [[nodiscard]] std::optional<Vec2> goalOf(UnitHandle unit);

    /// Runs until the condition holds. Returns the seconds that took, or `never` if the limit came first.
    float until(const std::function<bool()>& condition, float limit) {
        return runUntil(condition, limit).value_or(never);
    }
    float untilIn(UnitHandle unit, State state, float limit);
    float untilOutOf(UnitHandle unit, State state, float limit);
    Film film(UnitHandle unit, float seconds);
    /// Like film(), but stops early once the unit is in that state.
    Film filmUntil(UnitHandle unit, State state, float limit);
};

[[nodiscard]] inline float degreesBetween(float a, float b) { return std::abs(turnBetween(a, b)); }

} // namespace stockade
