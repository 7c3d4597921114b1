// The warlord marches down the flow field and slams whatever is in reach. Between slams it takes its feats, or special
// attacks, in turn. Every attack marks the ground, winds up and then lands, and the warlord is busy until it has.
#include "server/ai/behaviours/warlord.hpp"

#include "server/ai/skills/path_following.hpp"
#include "shared/math/angle.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr int lastPhase = 3;
constexpr float followThrough = 0.35F; ///< Seconds that it stands after a blow.
constexpr float boulderInterval = 0.2F;
constexpr float ringInterval = 0.45F;
constexpr float maxChargeMarks = 100;
constexpr float trampleLead = 0.1F; ///< Seconds by which a charge's marks land before it gets there.

enum class Feat : std::uint8_t { Charge, Boulders, Quake };

int phaseOf(const Senses& senses) {
    const float lost = 1 - senses.self.health / senses.maxHealth();
    return std::clamp(1 + static_cast<int>(lost * lastPhase), 1, lastPhase);
}

/// The factor on its speed and its rate of attack.
float furyOf(const Warlord& warlord, const WarlordRules& rules) { return warlord.phase == lastPhase ? rules.fury : 1; }

std::span<const Feat> repertoire(const Warlord& warlord, const WarlordRules& rules, const Senses& senses) {
    static constexpr std::array feats{Feat::Boulders, Feat::Quake, Feat::Charge};
    if (senses.night() >= rules.secondComing) return std::span(feats).first(warlord.phase);
    return std::span(feats).last(warlord.phase > 1 ? 1 : 0);
}

/// Stands in a state, and thinks no more for so many seconds.
void hold(Warlord& warlord, const Senses& senses, Intent& intent, State state, float seconds, const char* reason) {
    intent.become(state, reason);
    intent.stand();
    warlord.busyUntil = senses.now() + ticksIn(seconds);
}

void telegraph(const WarlordRules& rules, Intent& intent, const Smash& smash, Vec2 point, float delay) {
    intent.act(Telegraph{smash.mark, point, ticksIn(smash.warning + delay), smash.damage, rules.wrecking});
}

void windUp(Warlord& warlord, const Senses& senses, Intent& intent, const Smash& smash, Vec2 toward,
            const char* reason) {
    hold(warlord, senses, intent, State::WindUp, smash.warning, reason);
    intent.face(angleOf(toward - senses.self.position));
}

/// Lays a row of marks toward a player, each of which lands as the charge gets there and breaks any wall. Like the
/// other feats, it returns false if it has no target.
bool charge(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent) {
    const Grid& grid = senses.grid();
    const Vec2 from = senses.self.position;
    const Unit* player = senses.nearestPlayer(rules.chargeDistance);
    if (player == nullptr) return false;
    const Vec2 course = normalised(player->position - from);
    const float stride = std::max(senses.kindOf(rules.trample.mark).radius, rules.chargeDistance / maxChargeMarks);
    int strides = 0;
    const auto after = [&](int count) { return from + course * (stride * static_cast<float>(count)); };
    while (distance(after(strides + 1), from) <= rules.chargeDistance &&
           walkable(grid, after(strides), after(strides + 1), {senses.self.radius, Mover::Breacher})) {
        ++strides;
    }
    if (strides < 2) return false;
    for (int count = 1; count <= strides; ++count) {
        const float arrival = stride * static_cast<float>(count - 1) / rules.chargeSpeed;
        telegraph(rules, intent, rules.trample, after(count), std::max(arrival - trampleLead, 0.0F));
    }
    warlord.chargeTo = after(strides) - from;
    windUp(warlord, senses, intent, rules.trample, player->position, "a player is in line for a charge");
    return true;
}

/// Throws at the nearest building and at each player in range. Spare boulders are scattered round them.
bool hurlBoulders(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent) {
    std::vector<Vec2> targets;
    if (const Structure* building = senses.nearestBuilding(rules.boulderRange, acceptAny)) {
        targets.push_back(building->footprint.centre());
    }
    senses.forEachPlayerWithin(rules.boulderRange, [&](const Unit& player) { targets.push_back(player.position); });
    if (targets.empty()) return false;
    const float scatter = 2 * senses.kindOf(rules.boulder.mark).radius;
    for (int n = 0; n < rules.boulders; ++n) {
        const Vec2 miss = directionOf(intent.mind.random.between(0, 360)) * (n < std::ssize(targets) ? 0 : scatter);
        telegraph(rules, intent, rules.boulder, targets[n % targets.size()] + miss,
                  boulderInterval * static_cast<float>(n));
    }
    windUp(warlord, senses, intent, rules.boulder, targets.back(), "has something to throw at");
    return true;
}

/// Lays rings of marks that land from the inside out, so a player escapes by stepping inward.
bool quake(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent) {
    const float width = 2 * senses.kindOf(rules.quake.mark).radius;
    const float reach = senses.self.radius + width * static_cast<float>(rules.quakeRings);
    const Unit* player = senses.nearestPlayer(reach);
    if (player == nullptr) return false;
    for (int ring = 0; ring < rules.quakeRings; ++ring) {
        const float radius = senses.self.radius + width * (static_cast<float>(ring) + 0.5F);
        const int marks = 6 * (ring + 1);
        for (int n = 0; n < marks; ++n) {
            const Vec2 spot =
                senses.self.position + directionOf(static_cast<float>(360 * n) / static_cast<float>(marks)) * radius;
            telegraph(rules, intent, rules.quake, spot, ringInterval * static_cast<float>(ring));
        }
    }
    windUp(warlord, senses, intent, rules.quake, player->position, "players crowd it");
    return true;
}

bool tryFeat(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent) {
    const std::span<const Feat> feats = repertoire(warlord, rules, senses);
    if (feats.empty() || senses.now() < warlord.featAt || !senses.every(0.25F)) return false;
    const Feat feat = feats[warlord.feats++ % feats.size()];
    const bool begun = feat == Feat::Charge  ? charge(warlord, rules, senses, intent)
                       : feat == Feat::Quake ? quake(warlord, rules, senses, intent)
                                             : hurlBoulders(warlord, rules, senses, intent);
    if (begun) warlord.featAt = warlord.busyUntil + ticksIn(rules.featCooldown / furyOf(warlord, rules));
    return begun;
}

/// It slams people and buildings by turns, so that neither can distract it from the other.
bool trySlam(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent,
             const Structure* barrier) {
    if (!intent.isReady()) return false;
    const float reach = senses.self.radius + rules.slamGap;
    const Unit* person =
        senses.nearestPerson(rules.slamGap, [&](const Unit& unit) { return senses.canSee(unit.position); });
    const Structure* building = barrier != nullptr ? barrier : senses.nearestBuilding(reach, acceptAny);
    if (person == nullptr && building == nullptr) return false;
    warlord.slammedPerson = person != nullptr && (building == nullptr || !warlord.slammedPerson);
    const Vec2 point = warlord.slammedPerson ? person->position : senses.bearingOf(building->handle)->point;
    telegraph(rules, intent, rules.slam, point, 0);
    windUp(warlord, senses, intent, rules.slam, point,
           warlord.slammedPerson ? "someone is in reach" : "a building is in reach");
    intent.mind.readyAt = warlord.busyUntil + ticksIn(rules.slamCooldown / furyOf(warlord, rules));
    return true;
}

const Structure* wallBeside(const Senses& senses) {
    const Structure* wall = nullptr;
    squareRound(tileAt(senses.self.position), marginOf(senses.self.body()) + 1).forEachTile([&](Tile tile) {
        const Structure* structure = senses.structureAt(tile);
        if (structure != nullptr && structure->isBarrier()) wall = structure;
    });
    return wall;
}

/// With nowhere to march, it wanders and breaks any wall beside it. Nothing can push it aside, so if it stood still it
/// would block the way for everyone else.
void pace(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent, const char* reason) {
    if (trySlam(warlord, rules, senses, intent, wallBeside(senses))) return;
    intent.become(State::Wander, reason);
    if (warlord.paceTo && moveTo(senses, intent, *warlord.paceTo, {senses.kind().speed}) == MoveStatus::Moving) return;
    intent.stand();
    intent.mind.path.drop();
    Random& random = intent.mind.random;
    const Vec2 heading = directionOf(random.between(0, 360));
    const Vec2 point = centreOf(tileAt(senses.self.position + heading * random.between(tileSize, 6 * tileSize)));
    warlord.paceTo = senses.canStandAt(point) ? std::optional(point) : std::nullopt;
}

void advance(Warlord& warlord, const WarlordRules& rules, const Senses& senses, Intent& intent) {
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    const FlowField* flow = goal ? &senses.flowField(*goal) : nullptr;
    const auto barred = flow != nullptr ? flow->barrier(senses.grid(), senses.self.position) : std::nullopt;
    if (tryFeat(warlord, rules, senses, intent)) return;
    if (trySlam(warlord, rules, senses, intent, barred ? senses.structureAt(*barred) : nullptr)) return;
    if (flow == nullptr) return pace(warlord, rules, senses, intent, "there is nobody to march on");
    const Vec2 way = flow->direction(senses.self.position);
    if (way == Vec2{} && flow->built() && !flow->cost(tileAt(senses.self.position)))
        return pace(warlord, rules, senses, intent, "no way is wide enough for it");
    intent.become(State::March, "has no blow to strike yet");
    intent.walk(way, barred ? 0 : senses.kind().speed * furyOf(warlord, rules));
}

} // namespace

void Warlord::think(const WarlordRules& rules, const Senses& senses, Intent& intent) {
    if (phase == 0) phase = phaseOf(senses);
    if (senses.now() < busyUntil) return;
    if (intent.state() == State::WindUp && chargeTo != Vec2{}) {
        hold(*this, senses, intent, State::Charge, length(chargeTo) / rules.chargeSpeed, "has wound up");
        intent.walk(normalised(std::exchange(chargeTo, {})), rules.chargeSpeed);
    } else if (intent.state() == State::WindUp) {
        hold(*this, senses, intent, State::Attack, followThrough, "has wound up");
        intent.act(Blow{});
    } else if (intent.state() == State::Charge) {
        hold(*this, senses, intent, State::Stunned, rules.stunSeconds, "has run its course");
    } else if (phaseOf(senses) > phase) {
        ++phase;
        hold(*this, senses, intent, State::Summon, rules.summonSeconds, "has lost a third of its health");
        intent.act(Summon{rules.minion, rules.minions});
    } else {
        advance(*this, rules, senses, intent);
    }
}

void Warlord::explain(const WarlordRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.slamGap, DebugDraw::Red);
    draw.range(rules.chargeDistance, DebugDraw::Orange);
    draw.note("phase", static_cast<float>(phase));
    draw.countdown("next feat in", featAt);
}

} // namespace stockade
