#include "server/ai/debug/debug_draw.hpp"

#include "shared/math/angle.hpp"

#include <fmt/core.h>

namespace stockade {

using Shape = DebugShape::Shape;

void DebugDraw::range(float radius, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Circle, .colour = colour, .attached = true, .radius = radius});
}

void DebugDraw::cone(float radius, float arc, Colour colour) {
    aiOverlay_.shapes.push_back({Shape::Cone, colour, true, {}, directionOf(self.facing) * radius, radius, arc});
}

void DebugDraw::lane(Vec2 axis, float reach, float halfWidth, Colour colour) {
    const Vec2 side = perpendicular(axis) * halfWidth;
    aiOverlay_.shapes.push_back({Shape::Box, colour, true, axis * self.radius - side, axis * reach + side});
}

void DebugDraw::circle(Vec2 centre, float radius, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Circle, .colour = colour, .at = centre, .radius = radius});
}

void DebugDraw::rings(Vec2 centre, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Rings, .colour = colour, .at = centre});
}

void DebugDraw::spot(Vec2 point, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Spot, .colour = colour, .at = point});
}

void DebugDraw::target(const Target& target, Colour colour, std::string_view name) {
    const auto bearing = senses.bearingOf(target);
    if (!bearing) return;
    aiOverlay_.shapes.push_back({.shape = Shape::Line, .colour = colour, .at = self.position, .to = bearing->point});
    note(name, senses.nameOf(target));
    note("gap", bearing->gap);
}

void DebugDraw::note(std::string_view name, std::string_view value) {
    if (detailed_) aiOverlay_.variables.push_back(fmt::format("{}: {}", name, value));
}

void DebugDraw::note(std::string_view name, float value) {
    if (detailed_) note(name, fmt::format("{:g}", std::round(value * 10) / 10));
}

void DebugDraw::countdown(std::string_view name, Tick moment) {
    if (detailed_ && moment > senses.now()) note(name, fmt::format("{:.1f} s", secondsIn(moment - senses.now())));
}

} // namespace stockade
