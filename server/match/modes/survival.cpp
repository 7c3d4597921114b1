#include "server/match/modes/survival.hpp"

#include "server/match/commands/roles.hpp"
#include "server/match/commands/upgrades.hpp"
#include "server/match/day/errands.hpp"
#include "server/match/day/scouting.hpp"
#include "server/match/modes/phases.hpp"
#include "server/sim/combat/combat.hpp"
#include "server/sim/horde/learning.hpp"
#include "server/sim/players.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/trades.hpp"
#include "server/sim/village/village.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <utility>

namespace stockade {
namespace {

/// Fighting a wave before it has reached the village does not rout it.
constexpr int minTicksToRout = ticksIn(20);
/// Dawn has news enough of its own.
constexpr int ticksToErrand = ticksIn(3);
constexpr float roundingSlack = 0.001F; ///< Of a monster's worth, which a factor has been put on and taken off.

int woodFor(const World& world, double usual) {
    const float factor = world.book.survival.difficulties[rowOf(world.standing.difficulty)].wood;
    return static_cast<int>(std::min<double>(std::round(static_cast<float>(usual) * factor), maxCount));
}

bool isOpeningDay(const Standing& standing) { return standing.phase == Phase::Day && standing.phaseBegan == Tick{}; }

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
            addToCount(killer->tally.score, killer->uncountedScore,
                       std::ceil(world.book.worthOf(unit.kind) / 2 - roundingSlack) * world.rules.scoreFactor());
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

void shutLair(World& world, NightWave& wave) {
    const std::optional<ErrandRules>& errands = world.book.survival.errands;
    if (errands && wave.plan().canLoseLair()) wave.shutLair(errands->burntShare);
    world.standing.forecast = wave.forecast(world);
}

/// Burns what is left of the wave.
void endNight(World& world) {
    world.teamToughness = 1;
    world.standing.monstersLeft = 0;
    world.standing.pace = Pace::BuildUp;
    world.standing.stress = 0;
    for (Unit& unit : world.units) {
        if (!unit.present || (!unit.inWave && world.detailsOf(unit).duty == Duty::None)) continue;
        unit.health = 0;
        despawn(world, unit);
    }
}

} // namespace

Survival::Survival(World& world) {
    world.respawn = {.seconds = world.book.survival.playerReturnSeconds, .atTownCentre = true};
    world.standing.lastNight = static_cast<int>(world.book.survival.nights.size());
    openTrades(world);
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
    world.standing.stone = rules.startingStone;
    prepareNight(world);
}

void Survival::resume(World& world, const SavedMatch& saved) {
    world.standing.night = std::max(world.standing.night, 1);
    prepareNight(world);
    errandOffered_ = world.standing.errand.has_value();
    if (isLairBurnt(world.standing)) shutLair(world, *wave_);
    if (world.standing.phase != Phase::Night) return;
    director_ = Director(saved.director);
    nightsFallen_ = records_.size();
    wave_->findBoss(world);
    updateDawn(world);
}

void Survival::save(const World& /*world*/, SavedMatch& saved) const { saved.director = director_.state(); }

void Survival::prepareNight(World& world) {
    if (world.lairs.empty()) throw BadInput("survival needs a lair on the map");
    wave_.emplace(world);
    director_ = {};
    errandOffered_ = false;
    records_.push_back({.night = world.standing.night, .spawned = std::vector<int>(world.rules.kinds.size())});
    world.standing.forecast = wave_->forecast(world);
    if (world.standing.phase == Phase::Day) world.standing.phaseEnds = duskOf(world);
}

void Survival::equipNewcomer(World& world, Player& player) const {
    giveFirstRole(world, player);
    player.picksDue = picksEarned(world);
    dealOffers(world, player);
    // Those who begin a match at a later night have time to choose. One who drops in has a village to defend.
    if (!isOpeningDay(world.standing)) autoPickUpgrades(world, player);
}

void Survival::step(World& world, const WalkMaps& walkMaps) {
    Standing& standing = world.standing;
    if (standing.phase == Phase::Over) {
        if (standing.outcome != Outcome::Won || !wishToPlayOn(world)) return;
        endNight(world); // A script may have declared the win in the middle of one.
        return dawn(world);
    }
    records_.back().watch(world);
    const Structure* centre = townCentreOf(world);
    if (centre == nullptr) {
        nightsFallen_ = records_.size();
        endMatch(world, Outcome::Lost, fmt::format("The town centre has fallen, on night {}", standing.night));
        return;
    }
    lossAlerts_.watch(world, *centre);
    witnessDeaths(world);
    scoreKills(world);
    healPlayers(world, *centre);
    respawnPlayers(world);
    if (countOf(world.now) % ticksPerSecond == 1) standing.forecast = wave_->forecast(world);
    if (standing.phase == Phase::Day) {
        stepDay(world, walkMaps);
    } else {
        stepNight(world);
    }
}

void Survival::stepDay(World& world, const WalkMaps& walkMaps) {
    Standing& standing = world.standing;
    fillHouses(world);
    sendScouts(world, duskOf(world) - standing.phaseBegan);
    if (world.now - standing.phaseBegan >= ticksToErrand && !std::exchange(errandOffered_, true))
        offerErrand(world, walkMaps, wave_->plan());
    const bool wasBurnt = isLairBurnt(standing);
    stepErrand(world, wave_->plan());
    if (isLairBurnt(standing) && !wasBurnt) shutLair(world, *wave_);

    const Tick soon = world.now + ticksIn(world.book.survival.readySeconds);
    standing.phaseEnds = allAreReady(world) ? std::min(*standing.phaseEnds, soon) : duskOf(world);
    if (world.now >= *standing.phaseEnds) dusk(world);
}

void Survival::dusk(World& world) {
    closeErrand(world);
    enterPhase(world, Phase::Night);
    earlyDawn_.reset();
    nightsFallen_ = records_.size();
    world.standing.forecast = wave_->forecast(world);
    announceDusk(world, wave_->plan().rules->title, wave_->boss().has_value());
    stepNight(world);
}

void Survival::updateDawn(World& world) {
    Standing& standing = world.standing;
    const WaveRules& rules = world.book.survival.waves;
    const int age = director_.age(world);
    standing.monstersLeft = world.waveMonsters + wave_->toCome(world, age);

    const bool bossStands = world.present(world.boss) != nullptr;
    if (!earlyDawn_ && !bossStands && age > wave_->duration() + minTicksToRout &&
        static_cast<float>(standing.monstersLeft) <= rules.routShare * static_cast<float>(wave_->toCome(world, 0))) {
        earlyDawn_ = world.now + ticksIn(rules.routSeconds);
    }
    const float linger = wave_->boss() ? rules.bossLingerSeconds : rules.lingerSeconds;
    const Tick latest = standing.phaseBegan + director_.state().lag + wave_->duration() + ticksIn(linger);
    standing.phaseEnds = std::min(earlyDawn_.value_or(latest), latest);
}

void Survival::stepNight(World& world) {
    Standing& standing = world.standing;
    world.teamToughness = wave_->teamToughness(world);
    director_.step(world, *wave_, records_.back().spawned);
    updateDawn(world);
    if (standing.monstersLeft > 0 && world.now < *standing.phaseEnds) return;

    endNight(world);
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
    standing.errand.reset();
    wakeVillage(world);
    prepareNight(world);
    const int wood = woodFor(world, world.book.survival.dawnWood);
    addToCount(standing.wood, wood);
    for (Player& player : world.players) {
        standUp(world, player, player.motion.position, player.abilities.maxHealth);
        ++player.picksDue;
        dealOffers(world, player);
    }
    announceDawn(world, wood);
    drawLessons(world);
}

} // namespace stockade
