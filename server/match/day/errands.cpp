#include "server/match/day/errands.hpp"

#include "server/match/commands/upgrades.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/directions.hpp"
#include "server/sim/village/trades.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"
#include "shared/nav/map/walk_map.hpp"
#include "shared/world/map/line_of_sight.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stockade {
namespace {

using Topic = Announcement::Topic;
using Type = Errand::Type;

constexpr int siteTries = 96;
constexpr float guardRing = 96; ///< From the site to its guards' posts.
constexpr float clearing = 72;  ///< The radius of open ground that a site needs.
constexpr float alarmDistance = 320;
constexpr float flinchSeconds = 0.5F; ///< For which a blow stops a player's work.

void say(World& world, Topic topic, std::string text) {
    world.events.announcements.push_back({topic, std::move(text), world.standing.errand->place});
}

std::string whereabouts(const World& world) { return directionsOf(world, std::array{world.standing.errand->site}); }

void settle(World& world, Outcome outcome, std::string text) {
    world.standing.errand->outcome = outcome;
    say(world, outcome == Outcome::Won ? Topic::ErrandWon : Topic::ErrandLost, std::move(text));
}

/// A clearing that can be walked to, with no rock on the straight way and no building or player near. Later tries may
/// be nearer.
std::optional<Vec2> findSite(const World& world, const WalkMaps& walkMaps, Random& random) {
    const Footprint centre = townCentreOf(world)->footprint;
    const WalkMap& map = walkMaps[{smallRadius, Mover::Breacher}];
    for (int tries = 0; tries < siteTries; ++tries) {
        const float shortfall = 0.4F * static_cast<float>(tries) / siteTries;
        const float away = world.book.survival.errands->distance * random.between(0.9F - shortfall, 1.1F);
        const Vec2 site = centreOf(tileAt(centre.centre() + directionOf(random.between(0, 360)) * away));
        if (!world.grid.bounds().contains(site) || !fits(world.grid, site, {clearing, Mover::Monster})) continue;
        if (world.structures.nearestBuilding(site, 4 * guardRing, [](const Structure&) { return true; }) != nullptr)
            continue;
        const auto isNear = [&](const Player& player) { return within(player.motion.position, site, 5 * guardRing); };
        if (std::ranges::any_of(world.players, isNear)) continue;
        if (map.connected(site, centre) && hasLineOfSight(world.grid, centre.centre(), site, Mover::Lob)) return site;
    }
    return std::nullopt;
}

void postGuards(World& world, const NightPlan& tonight, Random& random) {
    const ErrandRules& rules = *world.book.survival.errands;
    const Kind& kind = world.rules[rules.guard];
    const Vec2 site =
        nearestFit(world.grid, world.standing.errand->site, bodyOf(kind)).value_or(world.standing.errand->site);
    const float first = random.between(0, 360);
    for (int guard = 0; guard < rules.guards; ++guard) {
        const float facing = first + 360 * static_cast<float>(guard) / static_cast<float>(rules.guards);
        const Spawn post{.kind = rules.guard,
                         .position = slide(world.grid, site, directionOf(facing) * guardRing, bodyOf(kind)),
                         .facing = facing,
                         .health =
                             std::min(kind.health * rules.guardToughness * tonight.rules->toughness, healthLimit)};
        if (Unit* unit = spawnAbout(world, post, 0, tonight.rules->toughness)) {
            world.detailsOf(*unit).duty = Duty::Guard;
            unit->setFlag(UnitFlag::OnGuard, true);
        }
    }
}

template <class Visit>
void forEachWayfarer(World& world, Visit visit) {
    for (const UnitHandle handle : std::vector(world.villagers)) {
        Unit& villager = *world.units.find(handle);
        if (villager.present && villager.kind == world.book.survival.errands->stranded) visit(villager);
    }
}

/// The guards leave their posts' cones behind, and a pack sets out for the village. It happens once.
void answerAlarm(World& world, const NightPlan& tonight) {
    bool answered = true;
    for (Unit& unit : world.units) {
        answered = answered && !unit.has(UnitFlag::OnGuard);
        unit.setFlag(UnitFlag::OnGuard, false);
    }
    if (answered) return;
    const ErrandRules& rules = *world.book.survival.errands;
    const Errand& errand = *world.standing.errand;
    const float toughness = tonight.rules->toughness;
    // They come from beyond a camp or a shrine, so that whoever is there has a start on them.
    const Vec2 outward = normalised(errand.site - townCentreOf(world)->footprint.centre());
    const Vec2 source = errand.type == Type::BurnLair
                            ? errand.site
                            : slide(world.grid, errand.site, outward * alarmDistance, bodyOf(world.rules[rules.alarm]));
    const Spawn monster{.kind = rules.alarm,
                        .position = source,
                        .health = std::min(world.rules[rules.alarm].health * toughness, healthLimit),
                        .summoned = true};
    const int count = rules.alarmMonsters * (world.standing.night - tonight.beyondLast);
    for (int n = 0; n < count; ++n) spawnAbout(world, monster, guardRing, toughness);
    say(world, Topic::Errand, "The guards have raised the alarm");
    if (errand.type == Type::BurnLair && errand.outcome == Outcome::Running)
        settle(world, Outcome::Lost, "The lair is awake, and cannot be burnt");
}

/// Gives the player who finishes the work on this tick. Progress is lost while nobody works.
Player* work(World& world, float seconds) {
    Errand& errand = *world.standing.errand;
    const auto worker = std::ranges::find_if(world.players, [&](const Player& player) {
        const Unit* unit = world.present(player.unit);
        if (unit == nullptr || !player.input.use || player.abilities.pinned ||
            !within(unit->position, errand.place, Errand::reach))
            return false;
        const std::optional<Tick> lastHit = world.detailsOf(*unit).lastHit;
        return !lastHit || world.now - *lastHit > ticksIn(flinchSeconds);
    });
    const float rate = worker != world.players.end() ? worker->workRate : -0.5F;
    errand.progress = std::clamp(errand.progress + rate * tickSeconds / seconds, 0.0F, 1.0F);
    return errand.progress == 1 ? &*worker : nullptr;
}

bool isHome(const World& world, Vec2 position) {
    return townCentreOf(world)->distanceTo(position) <= Errand::homeRange;
}

void stepRelic(World& world) {
    Errand& errand = *world.standing.errand;
    if (errand.carrier == PlayerId::None) {
        const Player* taker = work(world, world.book.survival.errands->takeSeconds);
        if (taker == nullptr) return;
        errand.carrier = taker->id;
        errand.progress = 0;
        say(world, Topic::Errand, taker->name + " has the relic: carry it to the town centre");
    }
    const Player* carrier = world.player(errand.carrier);
    Unit* unit = carrier != nullptr ? world.units.find(carrier->unit) : nullptr;
    const bool carried = unit != nullptr && unit->present;
    if (carried) errand.place = centreOf(tileAt(unit->position));
    const bool home = carried && isHome(world, unit->position);
    if (unit != nullptr) unit->setFlag(UnitFlag::Carrying, carried && !home);
    if (!carried) {
        errand.carrier = PlayerId::None;
        say(world, Topic::Errand, "The relic has been dropped");
    } else if (home) {
        for (Player& player : world.players) {
            ++player.picksDue;
            dealOffers(world, player);
        }
        settle(world, Outcome::Won, "The relic is home: everyone picks an upgrade");
    }
}

void stepRescue(World& world) {
    Errand& errand = *world.standing.errand;
    int living = 0;
    bool home = false;
    forEachWayfarer(world, [&](const Unit& villager) {
        if (living++ == 0) errand.place = centreOf(tileAt(villager.position));
        home = home || isHome(world, villager.position);
    });
    if (living == 0) return settle(world, Outcome::Lost, "The stranded villagers are dead");
    if (home) {
        const std::vector<KindId>& trades = world.book.village.trades;
        if (!trades.empty()) forEachWayfarer(world, [&](Unit& villager) { retrain(world, villager, trades.front()); });
        return settle(world, Outcome::Won,
                      fmt::format("{} come to stay",
                                  living == 1 ? "One villager has" : fmt::format("{} villagers have", living)));
    }
    const Player* leader = world.player(errand.carrier);
    if (leader != nullptr && world.present(leader->unit) != nullptr) return;
    const auto rescuer = std::ranges::find_if(world.players, [&](const Player& player) {
        return world.present(player.unit) != nullptr && within(player.motion.position, errand.place, Errand::reach);
    });
    errand.carrier = rescuer != world.players.end() ? rescuer->id : PlayerId::None;
    if (rescuer != world.players.end())
        say(world, Topic::Errand, "They follow " + rescuer->name + ": lead them to the town centre");
}

} // namespace

void offerErrand(World& world, const WalkMaps& walkMaps, const NightPlan& tonight) {
    if (!world.book.survival.errands) return;
    const ErrandRules& rules = *world.book.survival.errands;
    const auto night = static_cast<unsigned>(world.standing.night);
    Random random(scramble(world.seed + 2) + night);
    auto type = static_cast<Type>((scramble(world.seed) % 3 + night * (1 + world.seed % 2)) % 3);
    const bool canBurn = tonight.canLoseLair() && walkMaps[{smallRadius, Mover::Breacher}].connected(
                                                      tonight.lairs.front(), townCentreOf(world)->footprint);
    if (type == Type::BurnLair && !canBurn) type = random.chance(0.5F) ? Type::Rescue : Type::Relic;
    std::optional<Vec2> site = type != Type::BurnLair ? findSite(world, walkMaps, random) : std::nullopt;
    if (!site && !canBurn) return;
    if (!site) type = Type::BurnLair;
    world.standing.errand = {
        .type = type, .site = site.value_or(tonight.lairs.front()), .place = site.value_or(tonight.lairs.front())};
    postGuards(world, tonight, random);

    if (type == Type::BurnLair)
        return say(world, Topic::Errand,
                   fmt::format("Creep up on the lair in {}, and burn it shut", whereabouts(world)));
    if (type == Type::Relic)
        return say(world, Topic::Errand, fmt::format("A relic lies in {}: bring it home by dusk", whereabouts(world)));
    for (int n = 0; n < rules.strandedVillagers; ++n) spawnAbout(world, {rules.stranded, *site}, tileSize, 1);
    say(world, Topic::Errand, fmt::format("Villagers are stranded in {}: bring them in by dusk", whereabouts(world)));
}

void stepErrand(World& world, const NightPlan& tonight) {
    if (!world.standing.errand || !world.book.survival.errands) return;
    const Errand& errand = *world.standing.errand;
    if (errand.alarmed) answerAlarm(world, tonight);
    if (errand.outcome != Outcome::Running) return;
    if (errand.type == Type::Relic) return stepRelic(world);
    if (errand.type == Type::Rescue) return stepRescue(world);
    if (work(world, world.book.survival.errands->burnSeconds) != nullptr) {
        settle(world, Outcome::Won, fmt::format("The lair in {} is burnt shut for tonight", whereabouts(world)));
    }
}

void closeErrand(World& world) {
    if (!world.standing.errand || !world.book.survival.errands) return;
    Errand& errand = *world.standing.errand;
    if (errand.outcome == Outcome::Running) {
        settle(world, Outcome::Lost,
               errand.type == Type::BurnLair ? "Dusk has come, and the lair stands"
               : errand.type == Type::Relic  ? "Dusk has come, and the relic is lost"
                                             : "Dusk has come, and the stranded are lost");
        forEachWayfarer(world, [&](Unit& villager) { despawn(world, villager); });
    }
    errand.carrier = PlayerId::None;
    for (Unit& unit : world.units) {
        if (unit.role == Role::Player) unit.setFlag(UnitFlag::Carrying, false);
        if (unit.present && world.detailsOf(unit).duty == Duty::Guard) despawn(world, unit);
    }
}

} // namespace stockade
