#include "server/sim/cards/hit_perks.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/fort.hpp"

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr float lingerSeconds = 3; ///< Of the burning and the slowing that perks cause.
constexpr float maxChill = 0.8F;
constexpr float giantHealth = 30;  ///< The least health of a kind that counts as a giant.
constexpr float farAway = 160;     ///< From a victim.
constexpr float afieldRange = 240; ///< From the town centre's edge.
constexpr float blastRadius = 56;  ///< Of a burst, and of the fire that spreads from the dead.
constexpr float chainDecay = 0.2F;
constexpr float thornsReach = 96;
constexpr float secondLifeWardSeconds = 3;
constexpr int afterDashTicks = ticksIn(1.5F);

bool isBehind(const Unit& victim, Vec2 place) { return dot(directionOf(victim.facing), place - victim.position) < 0; }

/// The share that a player's own state adds to their damage.
float stanceBonus(const World& world, const Player& player) {
    const Perks& perks = player.perks;
    const Vec2 here = player.motion.position;
    float bonus = perks[Perk::WhenHurt] * (1 - world.units.find(player.unit)->health / player.abilities.maxHealth);
    if (player.motion.velocity == Vec2{}) bonus += perks[Perk::WhenStill];
    if (player.dashedAt && world.now - *player.dashedAt <= afterDashTicks) bonus += perks[Perk::AfterDash];
    if (perks[Perk::OnWall] > 0 && mansWall(world.grid, here)) bonus += perks[Perk::OnWall];
    const Structure* centre = perks[Perk::Afield] > 0 ? townCentreOf(world) : nullptr;
    if (centre != nullptr && centre->distanceTo(here) > afieldRange) bonus += perks[Perk::Afield];
    return bonus;
}

float victimBonus(const World& world, const Player& player, const Unit& victim) {
    const Perks& perks = player.perks;
    float bonus = 0;
    if (victim.has(UnitFlag::Slowed)) bonus += perks[Perk::AgainstSlowed];
    if (victim.has(UnitFlag::Burning)) bonus += perks[Perk::AgainstBurning];
    if (world.book.worthOf(victim.kind) >= giantHealth) bonus += perks[Perk::AgainstGiants];
    if (perks[Perk::FromBehind] > 0 && isBehind(victim, player.motion.position)) bonus += perks[Perk::FromBehind];
    if (!within(victim.position, player.motion.position, farAway)) bonus += perks[Perk::FromAfar];
    return bonus;
}

void rewardKill(World& world, Player& player, const Unit& victim, float force) {
    const Perks& perks = player.perks;
    const UnitDetails& dead = world.detailsOf(victim);
    const Attacker attacker = attackerOf(*world.units.find(player.unit));
    const float worth = world.book.worthOf(victim.kind);
    addToCount(world.standing.wood, player.uncountedWood, perks[Perk::Bounty] * worth);
    // The dead keep their flags until the tick ends.
    const float fire = victim.has(UnitFlag::Burning) ? perks[Perk::Wildfire] * dead.effects.burn : 0;
    const float burst = force * perks[Perk::Burst] * std::min(dead.maxHealth, giantHealth * dead.maxHealth / worth);
    if (fire + burst > 0) {
        splash(world, victim.position,
               {.damage = burst, .splash = blastRadius, .burn = fire, .burnSeconds = lingerSeconds}, attacker);
    }
}

} // namespace

Harm withPerks(Harm harm, Hand hand, const Perks& perks) {
    if (hand == Hand::Strike) {
        harm.knockBack += perks[Perk::KnockBack];
        if (perks[Perk::Chill] > 0) {
            harm.slow = std::max(harm.slow, std::min(perks[Perk::Chill], maxChill));
            harm.slowSeconds = std::max(harm.slowSeconds, lingerSeconds);
        }
        return harm;
    }
    harm.splash += perks[Perk::Splash];
    if (perks[Perk::Ignite] > 0) {
        harm.burn += perks[Perk::Ignite];
        harm.burnSeconds = std::max(harm.burnSeconds, lingerSeconds);
    }
    return harm;
}

float damageWithPerks(const World& world, const Player& player, const Unit& victim, float damage) {
    damage *= 1 + stanceBonus(world, player) + victimBonus(world, player, victim);
    const float finishBelow = player.perks[Perk::FinishBelow] * world.detailsOf(victim).maxHealth;
    const bool canBeFinished = victim.role == Role::Monster && !victim.isBoss();
    return canBeFinished && victim.health - damage < finishBelow ? std::max(damage, victim.health) : damage;
}

float sufferWithPerks(World& world, const Player& player, const Attacker& attacker, float damage) {
    const Perks& perks = player.perks;
    const Unit& self = *world.units.find(player.unit);
    Unit* striker = attacker.monster ? world.units.find(attacker.unit) : nullptr;
    if (perks[Perk::Thorns] > 0 && striker != nullptr &&
        within(striker->position, self.position, thornsReach + striker->radius)) {
        hurt(world, *striker, {.damage = perks[Perk::Thorns] * damage}, attackerOf(self), self.position);
    }
    // However often they can dash, they are open to harm for part of the time.
    const int wardTicks = std::min(ticksIn(perks[Perk::DashWard]), player.abilities.dashTicks * 2 / 5);
    const bool ghostly = player.dashedAt && world.now - *player.dashedAt < wardTicks;
    return ghostly ? 0 : damage;
}

bool spendSecondLife(World& world, Player& player) {
    const float share = std::min(player.perks[Perk::SecondLife], 1.0F);
    const int night = world.standing.night;
    if (share <= 0 || std::exchange(player.lifeSpentOnNight, night) == night) return false;
    Unit& unit = *world.units.find(player.unit);
    unit.health = player.abilities.maxHealth * share;
    expose(world, unit, 0, secondLifeWardSeconds);
    world.events.announcements.push_back(
        {Announcement::Topic::Revived, player.name + " refuses to fall", unit.position});
    return true;
}

void stepKillPerks(World& world) {
    const std::vector<Death>& deaths = world.events.deaths;
    // Each round of a chain is weaker than the last, or one kill would clear a whole crowd.
    float force = 1;
    for (std::size_t next = 0; next < deaths.size(); force *= chainDecay) {
        for (const std::size_t end = deaths.size(); next < end; ++next) {
            Player* killer = world.player(deaths[next].killer.player);
            const Unit& victim = *world.units.find(deaths[next].unit);
            if (killer != nullptr && killer->perks.any() && victim.role == Role::Monster)
                rewardKill(world, *killer, victim, force);
        }
    }
}

} // namespace stockade
