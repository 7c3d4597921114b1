#include "server/ai/sketch.hpp"

#include "server/ai/perception.hpp"
#include "shared/math/angle.hpp"

#include <fmt/core.h>

namespace stockade {

using Shape = DebugShape::Shape;

void Sketch::range(float radius, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Circle, .colour = colour, .attached = true, .radius = radius});
}

void Sketch::cone(float radius, float arc, Colour colour) {
    aiOverlay_.shapes.push_back({Shape::Cone, colour, true, {}, directionOf(self.facing) * radius, radius, arc});
}

void Sketch::lane(Vec2 axis, float reach, float halfWidth, Colour colour) {
    const Vec2 side = perpendicular(axis) * halfWidth;
    aiOverlay_.shapes.push_back({Shape::Box, colour, true, axis * self.radius - side, axis * reach + side});
}

void Sketch::circle(Vec2 centre, float radius, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Circle, .colour = colour, .at = centre, .radius = radius});
}

void Sketch::rings(Vec2 centre, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Rings, .colour = colour, .at = centre});
}

void Sketch::spot(Vec2 point, Colour colour) {
    aiOverlay_.shapes.push_back({.shape = Shape::Spot, .colour = colour, .at = point});
}

void Sketch::target(const Target& target, Colour colour, std::string_view name) {
    const auto bearing = bearingOf(world, self, target);
    if (!bearing) return;
    aiOverlay_.shapes.push_back({.shape = Shape::Line, .colour = colour, .at = self.position, .to = bearing->point});
    if (const auto* handle = std::get_if<UnitHandle>(&target)) {
        const Unit& unit = *world.units.find(*handle);
        const Player* player = world.player(unit.player);
        note(name, player != nullptr ? player->name : world.rules[unit.kind].name);
    } else {
        note(name, world.rules[world.structures.find(std::get<StructureHandle>(target))->kind].name);
    }
    note("gap", bearing->gap);
}

void Sketch::note(std::string_view name, std::string_view value) {
    if (detailed_) aiOverlay_.variables.push_back(fmt::format("{}: {}", name, value));
}

void Sketch::note(std::string_view name, float value) {
    if (detailed_) note(name, fmt::format("{:g}", std::round(value * 10) / 10));
}

void Sketch::countdown(std::string_view name, Tick moment) {
    if (detailed_ && moment > world.now) note(name, fmt::format("{:.1f} s", secondsIn(moment - world.now)));
}

} // namespace stockade
