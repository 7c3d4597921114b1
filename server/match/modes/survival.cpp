#include "server/match/modes/survival.hpp"

#include "server/match/commands/upgrades.hpp"
#include "server/match/modes/phases.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

/// Fighting a wave before it has reached the village does not rout it.
constexpr int minTicksToRout = ticksIn(20);

int woodFor(const World& world, double usual) {
    const float factor = world.book.survival.difficulties[rowOf(world.standing.difficulty)].wood;
    return static_cast<int>(std::min<double>(std::round(static_cast<float>(usual) * factor), maxCount));
}

bool isOpeningDay(const Standing& standing) { return standing.phase == Phase::Day && standing.phaseBegan == Tick{}; }

/// Ticks since dusk, counting from 1.
int ageOfNight(const World& world) { return world.now - world.standing.phaseBegan + 1; }

Tick duskOf(const World& world) {
    const SurvivalRules& rules = world.book.survival;
    const float opening =
        rules.firstDaySeconds + rules.skippedNightSeconds * static_cast<float>(world.standing.night - 1);
    return world.standing.phaseBegan + ticksIn(isOpeningDay(world.standing) ? opening : rules.daySeconds);
}

bool allAreReady(const World& world) {
    return std::ranges::any_of(world.players, [](const Player& player) { return !player.away; }) &&
           std::ranges::all_of(world.players, [](const Player& player) { return player.away || player.ready; });
}

/// Play goes on at once if all the people wish it, and when the summary ends if half do.
bool wishToPlayOn(const World& world) {
    int people = 0;
    int willing = 0;
    for (const Player& player : world.players) {
        people += !player.computer && !player.away ? 1 : 0;
        willing += !player.computer && !player.away && player.ready ? 1 : 0;
    }
    return willing > 0 && (willing == people || (world.now >= *world.standing.phaseEnds && 2 * willing >= people));
}

void scoreKills(World& world) {
    for (const Death& death : world.events.deaths) {
        const Unit& unit = *world.units.find(death.unit);
        Player* killer = world.player(death.killer.player);
        if (killer != nullptr && unit.role == Role::Monster) {
            addToCount(killer->tally.score, std::ceil(world.rules[unit.kind].health / 2));
        }
    }
}

void healPlayers(World& world, const Structure& centre) {
    const SurvivalRules& rules = world.book.survival;
    for (const Player& player : world.players) {
        Unit& unit = *world.units.find(player.unit);
        if (!unit.present) continue;
        const float hearth = centre.distanceTo(unit.position) <= rules.hearthRange ? rules.hearthHealing : 0;
        heal(world, unit, (hearth + player.regeneration) * tickSeconds);
    }
}

void burnOffWave(World& world) {
    for (Unit& unit : world.units) {
        if (!unit.present || !unit.inWave) continue;
        unit.health = 0;
        despawn(world, unit);
    }
}

} // namespace

Survival::Survival(World& world) {
    world.respawn = {.seconds = world.book.survival.playerReturnSeconds, .atTownCentre = true};
    world.standing.lastNight = static_cast<int>(world.book.survival.nights.size());
}

OrderRefusal Survival::setReady(const World& world, Player& player, bool ready) const {
    if (world.standing.phase == Phase::Night) return "Night has fallen already";
    if (world.standing.outcome == Outcome::Lost) return "The village has fallen";
    player.ready = ready;
    return std::nullopt;
}

void Survival::begin(World& world, int startNight) {
    if (townCentreOf(world) == nullptr) throw BadInput("survival needs a town_centre on the map");
    const SurvivalRules& rules = world.book.survival;
    world.standing.night = std::max(startNight, 1);
    world.standing.wood = woodFor(world, rules.startingWood + rules.skippedNightWood * (world.standing.night - 1.0));
    planNight(world);
}

void Survival::resume(World& world, const SavedMatch& /*saved*/) {
    world.standing.night = std::max(world.standing.night, 1);
    planNight(world);
    if (world.standing.phase != Phase::Night) return;
    wave_->findBoss(world);
    updateDawn(world);
}

void Survival::planNight(World& world) {
    if (world.lairs.empty()) throw BadInput("survival needs a lair on the map");
    wave_.emplace(world, world.seed);
    world.standing.forecast = wave_->forecast();
    if (world.standing.phase == Phase::Day) world.standing.phaseEnds = duskOf(world);
}

void Survival::equipNewcomer(World& world, Player& player) const {
    player.picksDue = picksEarned(world);
    dealOffers(world, player);
    // Those who begin a match at a later night have time to choose. One who drops in has a village to defend.
    if (!isOpeningDay(world.standing)) autoPickUpgrades(world, player);
}

void Survival::step(World& world, const WalkMaps& /*walkMaps*/) {
    Standing& standing = world.standing;
    if (standing.phase == Phase::Over) {
        if (standing.outcome == Outcome::Won && wishToPlayOn(world)) dawn(world);
        return;
    }
    const Structure* centre = townCentreOf(world);
    if (centre == nullptr) {
        endMatch(world, Outcome::Lost, fmt::format("The town centre has fallen, on night {}", standing.night));
        return;
    }
    lossAlerts_.watch(world, *centre);
    scoreKills(world);
    healPlayers(world, *centre);
    respawnPlayers(world);
    if (standing.phase == Phase::Day) {
        stepDay(world);
    } else {
        stepNight(world);
    }
}

void Survival::stepDay(World& world) {
    Standing& standing = world.standing;
    fillHouses(world);
    const Tick soon = world.now + ticksIn(world.book.survival.readySeconds);
    standing.phaseEnds = allAreReady(world) ? std::min(*standing.phaseEnds, soon) : duskOf(world);
    if (world.now < *standing.phaseEnds) return;
    enterPhase(world, Phase::Night);
    earlyDawn_.reset();
    announceDusk(world, wave_->title(), wave_->boss().has_value());
    stepNight(world);
}

void Survival::updateDawn(World& world) {
    Standing& standing = world.standing;
    const WaveRules& rules = world.book.survival.waves;
    const int age = ageOfNight(world);
    standing.monstersLeft = world.waveMonsters + wave_->toCome(world, age);

    const bool bossStands = world.present(world.boss) != nullptr;
    if (!earlyDawn_ && !bossStands && age > wave_->duration() + minTicksToRout &&
        static_cast<float>(standing.monstersLeft) <= rules.routShare * static_cast<float>(wave_->toCome(world, 0))) {
        earlyDawn_ = world.now + ticksIn(rules.routSeconds);
    }
    const float linger = wave_->boss() ? rules.bossLingerSeconds : rules.lingerSeconds;
    const Tick latest = standing.phaseBegan + wave_->duration() + ticksIn(linger);
    standing.phaseEnds = std::min(earlyDawn_.value_or(latest), latest);
}

void Survival::stepNight(World& world) {
    Standing& standing = world.standing;
    wave_->send(world, ageOfNight(world));
    updateDawn(world);
    if (standing.monstersLeft > 0 && world.now < *standing.phaseEnds) return;

    burnOffWave(world);
    standing.monstersLeft = 0;
    if (standing.night == standing.lastNight) {
        endMatch(world, Outcome::Won, fmt::format("The village has stood for {} nights", standing.night));
    } else {
        dawn(world);
    }
}

void Survival::dawn(World& world) {
    Standing& standing = world.standing;
    enterPhase(world, Phase::Day);
    standing.outcome = Outcome::Running;
    ++standing.night;
    planNight(world);
    const int wood = woodFor(world, world.book.survival.dawnWood);
    addToCount(standing.wood, wood);
    for (Player& player : world.players) {
        standUp(world, player, player.motion.position, player.abilities.maxHealth);
        ++player.picksDue;
        dealOffers(world, player);
    }
    announceDawn(world, wood);
}

} // namespace stockade
