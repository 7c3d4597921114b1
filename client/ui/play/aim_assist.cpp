#include "client/ui/play/aim_assist.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <cassert>

namespace stockade::ui {
namespace {

/// Just over half the angle between two directions of the keys, so that no foe falls between them.
constexpr float widestShotTurn = 24;
constexpr float widestBlowTurn = 70;

bool isFoe(const Scene& scene, const UnitSighting& unit) {
    const Role role = scene.rules[unit.kind].role;
    const bool rival = role == Role::Player && scene.standing.features.rivals && unit.player != scene.own->id &&
                       unit.state != State::Down && unit.state != State::Away;
    return rival || role == Role::Monster || role == Role::Dummy;
}

} // namespace

float assistedAim(const Scene& scene, const Weapon& weapon, float meant) {
    assert(scene.own != nullptr);
    const Vec2 own = scene.own->motion.position;
    const float widest = weapon.hand == Hand::Shoot ? widestShotTurn : widestBlowTurn;
    float aim = meant;
    std::optional<float> minCost;
    for (const UnitSighting& unit : scene.units) {
        if (!isFoe(scene, unit) || !within(unit.position, own, weapon.reach + scene.rules[unit.kind].radius)) continue;
        const float direction = angleOf(unit.position - own);
        const float turn = std::abs(turnBetween(meant, direction));
        const float cost = distance(unit.position, own) * (1 + turn / widest);
        if (turn > widest || (minCost && cost >= *minCost) || !hasLineOfSight(scene.grid, own, unit.position)) continue;
        minCost = cost;
        aim = direction;
    }
    return aim;
}

} // namespace stockade::ui
