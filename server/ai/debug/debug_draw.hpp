#pragma once

#include "server/ai/agent/mind.hpp"
#include "server/ai/agent/senses.hpp"
#include "shared/world/view/ai_overlay.hpp"

namespace stockade {

/// Debug drawing: the shapes and notes with which a behaviour's explain() shows the overlay what it has in mind.
class DebugDraw {
public:
    enum Colour : std::uint32_t {
        Black = 0x000000,
        Blue = 0x3C6EFF,
        Aqua = 0x00FFFF,
        Red = 0xFF3030,
        Orange = 0xFF9A2E,
        Yellow = 0xFFE45C,
        Green = 0x5CE06A,
    };

    /// Notes are kept only if `detailed`, which is for the creature under the pointer.
    DebugDraw(const Senses& perceived, const Mind& memory, UnitOverlay& aiOverlay, bool detailed)
        : senses(perceived), self(perceived.self), mind(memory), aiOverlay_(aiOverlay), detailed_(detailed) {}

    const Senses& senses;
    const Unit& self;
    const Mind& mind;

    // Shapes that move with the creature.
    void range(float radius, Colour colour);
    void cone(float radius, float arc, Colour colour);
    /// A box from the unit along one of the four axes.
    void lane(Vec2 axis, float reach, float halfWidth, Colour colour);

    // Shapes at a place in the world.
    void circle(Vec2 centre, float radius, Colour colour);
    void rings(Vec2 centre, Colour colour);
    void spot(Vec2 point, Colour colour);
    /// A line to the target, if it is still there, and a note of what it is.
    void target(const Target& target, Colour colour, std::string_view name = "target");

    void note(std::string_view name, std::string_view value);
    void note(std::string_view name, float value);
    /// Notes the seconds until a moment, if it is still to come.
    void countdown(std::string_view name, Tick moment);

private:
    UnitOverlay& aiOverlay_;
    bool detailed_;
};

} // namespace stockade
