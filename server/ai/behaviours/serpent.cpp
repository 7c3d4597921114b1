// The serpent dives wherever water offers a short cut, and nothing can hurt it there. It surfaces on the bank from
// which the horde believes the way in cheapest, which may be inside the walls. It also has a temper: it dashes after a
// player who hurts it from afar, and if that dash ends far from water it lies stranded.
#include "server/ai/behaviours/serpent.hpp"

#include "server/ai/navigation/nearest_tile.hpp"
#include "server/ai/navigation/waterway.hpp"
#include "server/ai/skills/feats.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr float minSwim = 6 * tileSize;
constexpr float minTilesSaved = 6; ///< For a swim to be a short cut.
constexpr float stingSeconds = 0.1F;
constexpr int whirlpoolRings = 2;

std::optional<Tile> waterNear(const SerpentRules& rules, const Senses& senses) {
    return nearestTile(senses.self.position, rules.waterRange,
                       [&](Tile tile) { return senses.grid().terrain(tile) == Terrain::Water; });
}

/// Unless it is fleeing, only for a short cut. Returns whether it has dived.
bool dive(const SerpentRules& rules, Boss& boss, bool fleeing) {
    const Senses& senses = boss.senses;
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    const std::optional<Tile> water = waterNear(rules, senses);
    if (!goal || !water) return false;
    const FlowField& flow = senses.flowField(*goal);
    auto way = findWaterway(senses.grid(), *water, tileAt(rules.swimRange), [&](Tile tile) {
        const bool suits = !within(centreOf(tile), senses.self.position, minSwim) &&
                           fits(senses.grid(), centreOf(tile), senses.self.body());
        return suits ? flow.cost(tile) : std::nullopt;
    });
    const std::optional<float> overland = flow.cost(tileAt(senses.self.position));
    if (!way || (!fleeing && overland && way->cost > *overland - minTilesSaved)) return false;
    boss.hold(State::Dive, 0, fleeing ? "needs the water" : "the water is a better way in");
    boss.intent.mind.path.waypoints = std::move(way->waypoints);
    boss.intent.act(Submerge{});
    return true;
}

void swim(Serpent& serpent, const SerpentRules& rules, Boss& boss) {
    const Vec2 here = boss.senses.self.position;
    std::vector<Vec2>& waypoints = boss.intent.mind.path.waypoints;
    while (!waypoints.empty() && within(here, waypoints.back(), waypoints.size() > 1 ? tileSize : 2))
        waypoints.pop_back();
    if (!waypoints.empty()) return boss.intent.walkTo(waypoints.back(), rules.swimSpeed);
    boss.hold(State::Surface, rules.boss.slam.warning, "has reached the bank that it chose");
    boss.intent.act(ComeAshore{});
    boss.telegraph(rules.boss.slam, here);
    serpent.diveAt = boss.memory.busyUntil + ticksIn(rules.diveCooldown);
}

/// The player who has just hurt it from out of its reach, if any has.
const Unit* tormentor(const SerpentRules& rules, const Senses& senses) {
    if (!senses.wasHitWithin(stingSeconds)) return nullptr;
    return senses.nearestPlayer(rules.chaseRange, [&](const Unit& player) {
        return within(player.position, senses.lastHitFrom(), tileSize) &&
               gapBetween(senses.self, player) > rules.boss.slamGap && senses.canSee(player.position);
    });
}

void chase(Serpent& serpent, const SerpentRules& rules, Boss& boss) {
    const Senses& senses = boss.senses;
    const Unit* prey = senses.find(serpent.prey);
    const bool eludes =
        prey != nullptr && senses.canSee(prey->position) && gapBetween(senses.self, *prey) > rules.boss.slamGap;
    if (eludes && !boss.intent.hasLasted(rules.chaseSeconds))
        return boss.intent.walkTo(prey->position, rules.chaseSpeed);

    serpent.prey = {};
    boss.memory.waryUntil = senses.now() + ticksIn(rules.boss.featCooldown);
    if (eludes && !waterNear(rules, senses)) return boss.beOutwitted("is stranded, far from water");
    if (!eludes || !dive(rules, boss, true)) boss.advance();
}

bool tryChase(Serpent& serpent, const SerpentRules& rules, Boss& boss) {
    const Unit* player = boss.isWary() ? nullptr : tormentor(rules, boss.senses);
    if (player == nullptr) return false;
    serpent.prey = player->handle;
    boss.intent.become(State::Lured, "a player has stung it");
    return true;
}

bool tryDive(Serpent& serpent, const SerpentRules& rules, Boss& boss) {
    const bool fleeing = std::exchange(serpent.fleeing, false);
    const bool looksAbout = boss.senses.now() >= serpent.diveAt && boss.senses.every(1);
    return (fleeing || looksAbout) && dive(rules, boss, fleeing);
}

bool tryFeat(const SerpentRules& rules, Boss& boss) {
    return boss.tryFeat(boss.featsKnown(), [&](int next) {
        if (next == 0) return layRows(boss, rules.spout, rules.spoutRange, boss.isSecondComing() ? 3 : 1);
        return next == 1 ? layRings(boss, rules.spout, whirlpoolRings) : hurlVolley(boss, rules.rain);
    });
}

} // namespace

void Serpent::think(const SerpentRules& rules, const Senses& senses, Intent& intent) {
    Boss boss(memory, rules.boss, senses, intent);
    if (boss.isBusy()) return;
    if (intent.state() == State::WindUp || intent.state() == State::Surface) {
        boss.followThrough();
    } else if (intent.state() == State::Dive) {
        swim(*this, rules, boss);
    } else if (intent.state() == State::Lured) {
        chase(*this, rules, boss);
    } else if (boss.entersPhase()) {
        boss.roarForMinions();
        fleeing = true;
    } else if (!tryDive(*this, rules, boss) && !tryChase(*this, rules, boss) && !tryFeat(rules, boss)) {
        boss.advance();
    }
}

void Serpent::explain(const SerpentRules& rules, DebugDraw& draw) const {
    memory.explain(rules.boss, draw);
    draw.range(rules.waterRange, DebugDraw::Aqua);
    draw.range(rules.chaseRange, DebugDraw::Orange);
    draw.target(prey, DebugDraw::Red);
    draw.countdown("can dive in", diveAt);
    if (draw.self.state == State::Lured) draw.countdown("tires in", draw.mind.stateSince + ticksIn(rules.chaseSeconds));
    if (draw.self.state == State::Dive && !draw.mind.path.waypoints.empty())
        draw.circle(draw.mind.path.waypoints.front(), draw.self.radius, DebugDraw::Blue);
}

} // namespace stockade
