#include "server/ai/agent/senses.hpp"

#include "shared/math/angle.hpp"

#include <cassert>

namespace stockade {

const Unit* Senses::nearestPlayer(float range) const { return nearestPlayerTo(world_, self.position, range); }

const Unit* Senses::nearestMonster(float gap) const { return nearestMonsterTo(world_, self, gap); }

const Unit* Senses::find(PlayerId player) const {
    const Player* seat = world_.player(player);
    return seat != nullptr ? find(seat->unit) : nullptr;
}

bool Senses::isAlone(const Unit& player, float range) const {
    const auto isOther = [&](const Unit& unit) { return unit.handle != player.handle; };
    const auto isGuard = [&](const Unit& unit) { return world_.book.tuningOf<GuardRules>(unit.kind) != nullptr; };
    return nearestIn(world_, world_.index.players, player.position, range, isOther) == nullptr &&
           nearestIn(world_, world_.index.villagers, player.position, range, isGuard) == nullptr;
}

bool Senses::isPinning(const Unit& player) const {
    const Player* seat = world_.player(player.player);
    return seat != nullptr && seat->pinnedBy == self.handle;
}

float Senses::courseOf(const Unit& player) const {
    const Player* seat = world_.player(player.player);
    return seat != nullptr && seat->motion.velocity != Vec2{} ? angleOf(seat->motion.velocity) : player.facing;
}

std::optional<Bearing> Senses::bearingOf(const Target& target) const {
    if (const auto* handle = std::get_if<UnitHandle>(&target)) {
        if (const Unit* unit = find(*handle)) return Bearing{unit->position, gapBetween(self, *unit)};
    }
    if (const auto* handle = std::get_if<StructureHandle>(&target)) {
        if (const Structure* structure = find(*handle)) {
            return Bearing{structure->footprint.box().grown(-2).nearestTo(self.position),
                           structure->distanceTo(self.position) - self.radius};
        }
    }
    return std::nullopt;
}

bool Senses::hasClearRunTo(Bearing bearing) const {
    if (self.flies) return true;
    const Vec2 stop = self.position + limited(bearing.point - self.position, std::max(bearing.gap - 1, 0.0F));
    return canSee(bearing.point) && canWalkStraightTo(stop);
}

std::string_view Senses::nameOf(const Target& target) const {
    assert(bearingOf(target));
    if (const auto* handle = std::get_if<StructureHandle>(&target)) return kindOf(find(*handle)->kind).name;
    const Unit& unit = *find(std::get<UnitHandle>(target));
    const Player* player = world_.player(unit.player);
    return player != nullptr ? player->name : kindOf(unit.kind).name;
}

bool Senses::canStandAt(Vec2 point) const {
    return walkMap().open(tileAt(point)) && fits(grid(), point, self.body()) && hasPathTo(point);
}

} // namespace stockade
