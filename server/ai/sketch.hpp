#pragma once

#include "server/ai/mind.hpp"
#include "shared/world/ai_overlay.hpp"

namespace stockade {

/// How a behaviour shows the overlay what it thinks.
class Sketch {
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

    /// Notes are kept only for the unit under the pointer.
    Sketch(const World& whole, const Unit& unit, const Mind& memory, UnitOverlay& aiOverlay, bool detailed)
        : world(whole), self(unit), mind(memory), aiOverlay_(aiOverlay), detailed_(detailed) {}

    const World& world;
    const Unit& self;
    const Mind& mind;

    // About the unit.
    void range(float radius, Colour colour);
    void cone(float radius, float arc, Colour colour);
    /// A box from the unit along one of the four axes.
    void lane(Vec2 axis, float reach, float halfWidth, Colour colour);

    // At a place in the world.
    void circle(Vec2 centre, float radius, Colour colour);
    void rings(Vec2 centre, Colour colour);
    void spot(Vec2 point, Colour colour);
    /// A line to the target, if it is still there, and a note of what it is.
    void target(const Target& target, Colour colour, std::string_view name = "target");

    void note(std::string_view name, std::string_view value);
    void note(std::string_view name, float value);
    /// As seconds from now, if it is still to come.
    void countdown(std::string_view name, Tick moment);

private:
    UnitOverlay& aiOverlay_;
    bool detailed_;
};

} // namespace stockade
