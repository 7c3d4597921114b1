// The warlord marches on the village, and once wounded it charges at players, through any wooden wall. It cannot stop
// or turn, so a player who stands before rock or stone and steps aside leaves it to knock itself senseless.
#include "server/ai/behaviours/warlord.hpp"

#include "server/ai/skills/feats.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr float maxChargeMarks = 100;
constexpr float trampleLead = 0.1F; ///< Seconds by which a charge's marks land before it gets there.
constexpr float hornsReach = 1.5F;  ///< Times its radius: enough for a charge that meets a wall at a slant.

enum class Feat : std::uint8_t { Charge, Boulders, Quake };

std::span<const Feat> repertoire(const Boss& boss) {
    static constexpr std::array feats{Feat::Boulders, Feat::Quake, Feat::Charge};
    if (boss.isSecondComing()) return std::span(feats).first(boss.memory.phase);
    return std::span(feats).last(boss.memory.phase > 1 ? 1 : 0);
}

/// Whether the first thing on a line is rock, or is built of stone.
bool meetsStone(const Senses& senses, Vec2 from, Vec2 to) {
    const std::optional<RayHit> hit = castRay(senses.grid(), from, to, Mover::Monster);
    if (!hit) return false;
    const Structure* structure = senses.structureAt(hit->tile);
    return structure != nullptr ? senses.kindOf(structure->kind).stone > 0
                                : senses.grid().terrain(hit->tile) == Terrain::Rock;
}

/// Lays a row of marks toward a player, each of which lands as the charge gets there and breaks any wall.
bool charge(Warlord& warlord, const WarlordRules& rules, Boss& boss) {
    const Senses& senses = boss.senses;
    const Vec2 from = senses.self.position;
    const Unit* player = senses.nearestPlayer(rules.chargeDistance);
    if (player == nullptr) return false;
    const Vec2 course = normalised(player->position - from);
    const float stride = std::max(senses.kindOf(rules.trample.mark).radius, rules.chargeDistance / maxChargeMarks);
    int strides = 0;
    const auto after = [&](int count) { return from + course * (stride * static_cast<float>(count)); };
    const auto hasBreath = [&] { return distance(after(strides + 1), from) <= rules.chargeDistance; };
    while (hasBreath() &&
           walkable(senses.grid(), after(strides), after(strides + 1), {senses.self.radius, Mover::Breacher})) {
        ++strides;
    }
    if (strides < 2) return false;
    // It pulls up short of water and trees, but of rock only while it remembers the last time.
    const Vec2 horns = course * (hornsReach * senses.self.radius);
    if (hasBreath() && !boss.isWary() && meetsStone(senses, after(strides), after(strides + 1) + horns)) ++strides;
    for (int count = 1; count <= strides; ++count) {
        const float arrival = stride * static_cast<float>(count - 1) / rules.chargeSpeed;
        boss.telegraph(rules.trample, after(count), std::max(arrival - trampleLead, 0.0F));
    }
    warlord.chargeTo = after(strides) - from;
    boss.windUp(rules.trample, player->position, "a player is in line for a charge");
    return true;
}

void endCharge(const WarlordRules& rules, Boss& boss) {
    const Unit& self = boss.senses.self;
    const Vec2 horns = self.position + boss.intent.heading() * (hornsReach * self.radius);
    if (!boss.isWary() && meetsStone(boss.senses, self.position, horns)) {
        boss.beOutwitted("has charged into stone");
    } else {
        boss.hold(State::Stunned, rules.stunSeconds, "has run its course");
    }
}

bool tryFeat(Warlord& warlord, const WarlordRules& rules, Boss& boss) {
    const std::span<const Feat> feats = repertoire(boss);
    return boss.tryFeat(static_cast<int>(feats.size()), [&](int next) {
        if (feats[next] == Feat::Charge) return charge(warlord, rules, boss);
        if (feats[next] == Feat::Quake) return layRings(boss, rules.quake, rules.quakeRings);
        return hurlVolley(boss, rules.boulders);
    });
}

} // namespace

void Warlord::think(const WarlordRules& rules, const Senses& senses, Intent& intent) {
    Boss boss(memory, rules.boss, senses, intent);
    if (boss.isBusy()) return;
    if (intent.state() == State::WindUp && chargeTo != Vec2{}) {
        boss.hold(State::Charge, length(chargeTo) / rules.chargeSpeed, "has wound up");
        intent.walk(normalised(std::exchange(chargeTo, {})), rules.chargeSpeed);
    } else if (intent.state() == State::WindUp) {
        boss.followThrough();
    } else if (intent.state() == State::Charge) {
        endCharge(rules, boss);
    } else if (boss.entersPhase()) {
        boss.roarForMinions();
    } else if (!tryFeat(*this, rules, boss)) {
        boss.advance();
    }
}

void Warlord::explain(const WarlordRules& rules, DebugDraw& draw) const {
    memory.explain(rules.boss, draw);
    draw.range(rules.chargeDistance, DebugDraw::Orange);
    if (chargeTo != Vec2{}) draw.spot(draw.self.position + chargeTo, DebugDraw::Orange);
}

} // namespace stockade
