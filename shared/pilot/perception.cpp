#include "shared/pilot/perception.hpp"

#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <algorithm>
#include <functional>

namespace stockade {
namespace {

constexpr std::size_t maxFoes = 16;
constexpr std::size_t maxHazards = 16;
constexpr float hazardRange = 200;

bool isFoe(const Scene& scene, const UnitSighting& unit) {
    const Role role = scene.rules[unit.kind].role;
    if (role != Role::Player) return role == Role::Monster && unit.state != State::Dive;
    return scene.standing.features.rivals && unit.player != scene.own->id && unit.state != State::Down &&
           unit.state != State::Away;
}

/// Whether a player's weapon fires this projectile. Towers and guards mostly fire the same kinds.
bool playersShoot(const Rules& rules, KindId projectile) {
    const auto fires = [&](WeaponId id) { return rules[id].hand == Hand::Shoot && rules[id].projectile == projectile; };
    return fires(rules.player.shoot) || std::ranges::any_of(rules.upgrades, [&](const Upgrade& upgrade) {
               return upgrade.weapon && fires(*upgrade.weapon);
           });
}

bool towersShoot(const Kind& projectile) {
    return projectile.look.sprite == "javelin" || projectile.look.sprite == "stone_shot";
}

bool isHostileShot(const Scene& scene, const UnitSighting& shot) {
    if (shot.player == PlayerId::None)
        return !playersShoot(scene.rules, shot.kind) && !towersShoot(scene.rules[shot.kind]);
    return scene.standing.features.rivals && shot.player != scene.own->id;
}

} // namespace

void Perception::look(const Scene& scene) {
    std::swap(foes_, previousFoes_);
    foes_.clear();
    hazards_.clear();
    gazes_.clear();
    const Vec2 here = scene.own->motion.position;
    const float ownRadius = scene.rules[scene.rules.player.kind].radius;
    for (const UnitSighting& unit : scene.units) {
        const Kind& kind = scene.rules[unit.kind];
        if (unit.has(UnitFlag::OnGuard) && unit.state == State::Watch) {
            gazes_.push_back({unit.position, unit.facing, kind.range, kind.cone});
        } else if (isFoe(scene, unit)) {
            const float extraRadius = std::max(kind.radius - ownRadius, 0.0F);
            foes_.push_back({.serial = unit.serial,
                             .position = unit.position,
                             .extraRadius = extraRadius,
                             .distance = distance(here, unit.position) - extraRadius,
                             .health = unit.health,
                             .player = kind.role == Role::Player,
                             .boss = unit.has(UnitFlag::Boss),
                             .state = unit.state});
        } else if (kind.role == Role::Projectile && hazards_.size() < maxHazards &&
                   within(here, unit.position, hazardRange) && isHostileShot(scene, unit)) {
            const float speed = unit.state == State::WindUp ? 0 : kind.speed;
            hazards_.push_back({unit.position, directionOf(unit.facing) * speed, kind.radius + ownRadius});
        }
    }
    trackFoes(scene);
    lookedAt_ = scene.now;
}

void Perception::trackFoes(const Scene& scene) {
    const auto kept = static_cast<std::ptrdiff_t>(std::min(foes_.size(), maxFoes));
    std::ranges::partial_sort(foes_, foes_.begin() + kept, [](const Foe& a, const Foe& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.serial < b.serial;
    });
    foes_.erase(std::remove_if(foes_.begin() + kept, foes_.end(), std::not_fn(&Foe::boss)), foes_.end());

    const float elapsed = secondsIn(scene.now - lookedAt_);
    const bool overWalls = shotMoverAt(scene.grid, scene.standing.features, scene.own->motion.position) == Mover::Lob;
    for (Foe& foe : foes_) {
        foe.visible = hasLineOfSight(scene.grid, scene.own->motion.position, foe.position);
        foe.shootable = foe.visible ||
                        (overWalls && hasLineOfSight(scene.grid, scene.own->motion.position, foe.position, Mover::Lob));
        const auto known = std::ranges::find(previousFoes_, foe.serial, &Foe::serial);
        if (known == previousFoes_.end() || elapsed <= 0) continue;
        // A knock-back or a dash will be over before a shot arrives.
        foe.velocity = limited((foe.position - known->position) / elapsed, scene.own->abilities.speed * 1.5F);
    }
}

Vec2 Perception::positionOf(const Foe& foe, Tick now) const {
    return foe.position + foe.velocity * secondsIn(now - lookedAt_);
}

} // namespace stockade
