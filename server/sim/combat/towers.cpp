#include "server/sim/combat/towers.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "shared/math/circle.hpp"
#include "shared/world/fort.hpp"
#include "shared/world/map/line_of_sight.hpp"

namespace stockade {
namespace {

constexpr int ticksBetweenLooks = 12;
constexpr float overshoot = 1.25F; ///< Times its range that a shot flies, to meet a target that is leaving.

/// What a tower can see of its range.
class Lookout {
public:
    Lookout(const World& world, Vec2 from, float range)
        : world_(world), from_(from), range_(range),
          unlitRange_(world.standing.phase == Phase::Night ? range * world.rules.darkSight : range) {}

    [[nodiscard]] bool sees(const Unit& unit) {
        return (unit.has(UnitFlag::Burning) || unit.has(UnitFlag::Marked) || unit.state == State::Shoot ||
                within(unit.position, from_, unlitRange_) || isLit(unit.position)) &&
               hasLineOfSight(world_.grid, from_, unit.position, Mover::Lob);
    }

private:
    bool isLit(Vec2 point) {
        if (!lights_) {
            lights_.emplace();
            world_.structures.forEachWithin(from_, range_ + maxLight, [&](const Structure& structure) {
                const Kind& kind = world_.rules[structure.kind];
                const Vec2 centre = structure.footprint.centre();
                if (shines(kind, structure.health / structure.maxHealth) &&
                    within(centre, from_, range_ + kind.light)) {
                    lights_->push_back({centre, kind.light});
                }
            });
            const Box about = Box::around(from_, range_ + maxLight + world_.indexSlack);
            world_.index.players.forEachAbout(about, [&](const SpatialGrid::Entry& entry) {
                const Player* player = world_.player(world_.units[entry.row].player);
                const float lantern = player != nullptr ? std::min(player->perks[Perk::Lantern], maxLight) : 0;
                if (lantern > 0 && !player->away) lights_->push_back({player->motion.position, lantern});
            });
        }
        return std::ranges::any_of(*lights_, [&](Circle light) { return light.contains(point); });
    }

    const World& world_;
    Vec2 from_;
    float range_;
    float unlitRange_;
    std::optional<std::vector<Circle>> lights_; ///< Gathered when first needed.
};

Harm scaledToTeam(const World& world, Harm harm) {
    harm.damage *= world.teamToughness;
    harm.burn *= world.teamToughness;
    return harm;
}

const Unit* chooseTarget(const World& world, Vec2 from, const TowerRules& rules) {
    Lookout lookout(world, from, rules.range);
    const auto isFair = [&](const Unit& unit) {
        return unit.present && unit.role == Role::Monster && unit.state != State::Dive &&
               !(rules.groundOnly && unit.flies) && distance(unit.position, from) >= rules.minRange &&
               lookout.sees(unit);
    };
    if (rules.aim == TowerRules::Aim::Nearest) {
        const auto* entry =
            world.index.units.nearest(from, rules.range, world.indexSlack, [&](const SpatialGrid::Entry& candidate) {
                const Unit& unit = world.units[candidate.row];
                return isFair(unit) ? distance(unit.position, from) : SpatialGrid::refused;
            });
        return entry != nullptr ? &world.units[entry->row] : nullptr;
    }
    const Unit* best = nullptr;
    std::pair<float, float> bestRank;
    forEachUnitIn(world, Box::around(from, rules.range), [&](const Unit& unit) {
        const float away = distance(unit.position, from);
        // Of equals in full health it keeps to the most wounded, so that towers finish one before they begin on
        // another.
        const std::pair rank = rules.aim == TowerRules::Aim::Farthest
                                   ? std::pair(away, 0.0F)
                                   : std::pair(world.detailsOf(unit).maxHealth, -unit.health);
        if (away > rules.range || (best != nullptr && rank <= bestRank) || !isFair(unit)) return;
        best = &unit;
        bestRank = rank;
    });
    return best;
}

void man(World& world, Structure& tower, const TowerRules& rules) {
    const Vec2 from = tower.footprint.centre();
    const Unit* target = chooseTarget(world, from, rules);
    tower.readyAt =
        world.now + (target != nullptr ? ticksIn(rules.cooldown / tower.haste.at(world.now)) : ticksBetweenLooks);
    if (target == nullptr) return;

    const float flight = distance(target->position, from) / world.rules[rules.projectile].speed;
    const Vec2 meeting = target->position + target->heading * (target->speed * target->pace * flight);
    launch(world, {.kind = rules.projectile,
                   .position = from,
                   .direction = normalised(meeting - from),
                   // What bursts comes down where it was aimed, so a ranger gains nothing by stepping aside.
                   .range = rules.harm.splash > 0 ? distance(meeting, from) : rules.range * overshoot,
                   .harm = scaledToTeam(world, rules.harm),
                   .attacker = {.position = from},
                   .targets = rules.targets,
                   .mover = Mover::Lob});
}

void spring(World& world, Structure& trap, const TrapRules& rules) {
    const Attacker attacker{.position = trap.footprint.centre()};
    const Box area = trap.footprint.box().grown(rules.reach);
    int victims = 0;
    forEachUnitIn(world, area, [&](Unit& unit) {
        if (victims == rules.targets || unit.role != Role::Monster || unit.flies) return;
        ++victims;
        hurt(world, unit, scaledToTeam(world, rules.harm), attacker, attacker.position);
    });
    trap.readyAt = world.now + (victims > 0 ? ticksIn(rules.cooldown) : ticksBetweenLooks / 2);
    if (victims > 0) damage(world, trap, rules.wear * static_cast<float>(victims));
}

} // namespace

void stepTowers(World& world) {
    for (const StructureHandle handle : world.structures.buildings()) {
        Structure& building = *world.structures.find(handle);
        const auto* rules = world.book.tuningOf<TowerRules>(building.kind);
        if (rules != nullptr && world.now >= building.readyAt) man(world, building, *rules);
    }
}

void stepTraps(World& world) {
    // From the back, since a trap that wears out leaves the list.
    for (std::size_t row = world.structures.fixtures().size(); row-- > 0;) {
        Structure& fixture = *world.structures.find(world.structures.fixtures()[row]);
        const auto* rules = world.book.tuningOf<TrapRules>(fixture.kind);
        if (rules != nullptr && world.now >= fixture.readyAt) spring(world, fixture, *rules);
    }
}

} // namespace stockade
