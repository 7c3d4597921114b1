#include "server/ai/perception.hpp"

#include "shared/world/line_of_sight.hpp"

namespace stockade {

const Unit* nearestPlayer(const World& world, const Unit& self, float range) {
    return nearestPlayer(world, self, range, [](const Unit&) { return true; });
}

const Unit* nearestMonster(const World& world, const Unit& self, float gap) {
    const Unit* nearest = nullptr;
    forEachUnitIn(world, Box::around(self.position, self.radius + gap + world.widestBody), [&](const Unit& unit) {
        if (unit.role != Role::Monster || gapBetween(self, unit) > gap) return;
        nearest = &unit;
        gap = gapBetween(self, unit);
    });
    return nearest;
}

const Unit* steadier(const Unit& self, const Unit* current, const Unit* nearest) {
    if (current == nullptr || nearest == nullptr) return current != nullptr ? current : nearest;
    constexpr float clearlyNearer = 0.6F;
    return within(self.position, nearest->position, clearlyNearer * distance(self.position, current->position))
               ? nearest
               : current;
}

std::optional<Bearing> bearingOf(const World& world, const Unit& self, const Target& target) {
    if (const auto* handle = std::get_if<UnitHandle>(&target)) {
        if (const Unit* unit = world.present(*handle)) return Bearing{unit->position, gapBetween(self, *unit)};
    }
    if (const auto* handle = std::get_if<StructureHandle>(&target)) {
        if (const Structure* structure = world.structures.find(*handle)) {
            return Bearing{structure->footprint.box().grown(-2).nearestTo(self.position),
                           structure->distanceTo(self.position) - self.radius};
        }
    }
    return std::nullopt;
}

bool touches(const World& world, const Unit& self, Bearing bearing) {
    return bearing.gap <= contactGap && (self.flies || hasLineOfSight(world.grid, self.position, bearing.point));
}

} // namespace stockade
