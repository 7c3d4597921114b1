#include "server/ai/behaviours/warlord.hpp"

#include "server/ai/perception.hpp"
#include "server/ai/travel.hpp"
#include "shared/math/angle.hpp"
#include "shared/world/line_of_sight.hpp"

#include <utility>

namespace stockade {
namespace {

constexpr int lastPhase = 3;
constexpr float followThrough = 0.35F; ///< Seconds that it stands after a blow.
constexpr float boulderInterval = 0.2F;
constexpr float ringInterval = 0.45F;
constexpr float mostChargeMarks = 100;
constexpr float trampleLead = 0.1F; ///< Seconds by which a charge's marks land before it gets there.

enum class Feat : std::uint8_t { Charge, Boulders, Quake };

int phaseOf(const Turn& turn) {
    const float lost = 1 - turn.self.health / turn.own.maxHealth;
    return std::clamp(1 + static_cast<int>(lost * lastPhase), 1, lastPhase);
}

float vigour(const Warlord& self, const WarlordRules& rules) { return self.phase == lastPhase ? rules.fury : 1; }

std::span<const Feat> repertoire(const Warlord& self, const WarlordRules& rules, const Turn& turn) {
    static constexpr std::array feats{Feat::Boulders, Feat::Quake, Feat::Charge};
    if (turn.world.standing.night >= rules.secondComing) return std::span(feats).first(self.phase);
    return std::span(feats).last(self.phase > 1 ? 1 : 0);
}

void hold(Warlord& self, Turn& turn, State state, float seconds, const char* reason) {
    turn.become(state, reason);
    turn.stand();
    self.busyUntil = turn.world.now + ticksIn(seconds);
}

void mark(const WarlordRules& rules, Turn& turn, const Smash& smash, Vec2 point, float delay) {
    turn.act(Telegraph{smash.mark, point, ticksIn(smash.warning + delay), smash.damage, rules.wrecking});
}

void windUp(Warlord& self, Turn& turn, const Smash& smash, Vec2 toward, const char* reason) {
    hold(self, turn, State::WindUp, smash.warning, reason);
    turn.face(angleOf(toward - turn.self.position));
}

/// Along a row of marks, each of which lands as it gets there. They break the walls that are in its way.
bool charge(Warlord& self, const WarlordRules& rules, Turn& turn) {
    const Grid& grid = turn.world.grid;
    const Vec2 from = turn.self.position;
    const Unit* player = nearestPlayer(turn.world, turn.self, rules.chargeDistance);
    if (player == nullptr) return false;
    const Vec2 course = normalised(player->position - from);
    const float stride = std::max(turn.world.rules[rules.trample.mark].radius, rules.chargeDistance / mostChargeMarks);
    int strides = 0;
    const auto after = [&](int count) { return from + course * (stride * static_cast<float>(count)); };
    while (distance(after(strides + 1), from) <= rules.chargeDistance &&
           walkable(grid, after(strides), after(strides + 1), {turn.self.radius, Traffic::Breacher})) {
        ++strides;
    }
    if (strides < 2) return false;
    for (int count = 1; count <= strides; ++count) {
        const float arrival = stride * static_cast<float>(count - 1) / rules.chargeSpeed;
        mark(rules, turn, rules.trample, after(count), std::max(arrival - trampleLead, 0.0F));
    }
    self.chargeTo = after(strides) - from;
    windUp(self, turn, rules.trample, player->position, "a player is in line for a charge");
    return true;
}

/// At the players who keep their distance, and at the nearest building.
bool hurlBoulders(Warlord& self, const WarlordRules& rules, Turn& turn) {
    const Vec2 from = turn.self.position;
    std::vector<Vec2> targets;
    const auto anything = [](const Structure&) { return true; };
    if (const Structure* building = turn.world.structures.nearestBuilding(from, rules.boulderRange, anything)) {
        targets.push_back(building->footprint.centre());
    }
    turn.world.index.players.forEachAbout(Box::around(from, rules.boulderRange), [&](const SpatialGrid::Entry& entry) {
        const Unit& player = turn.world.units[entry.row];
        if (player.present && within(player.position, from, rules.boulderRange)) targets.push_back(player.position);
    });
    if (targets.empty()) return false;
    const float scatter = 2 * turn.world.rules[rules.boulder.mark].radius;
    for (int n = 0; n < rules.boulders; ++n) {
        const Vec2 miss = directionOf(turn.own.random.between(0, 360)) * (n < std::ssize(targets) ? 0 : scatter);
        mark(rules, turn, rules.boulder, targets[n % targets.size()] + miss, boulderInterval * static_cast<float>(n));
    }
    windUp(self, turn, rules.boulder, targets.back(), "has something to throw at");
    return true;
}

/// Rings that land from the inside out, so the way through is inward.
bool quake(Warlord& self, const WarlordRules& rules, Turn& turn) {
    const float width = 2 * turn.world.rules[rules.quake.mark].radius;
    const float reach = turn.self.radius + width * static_cast<float>(rules.quakeRings);
    const Unit* player = nearestPlayer(turn.world, turn.self, reach);
    if (player == nullptr) return false;
    for (int ring = 0; ring < rules.quakeRings; ++ring) {
        const float radius = turn.self.radius + width * (static_cast<float>(ring) + 0.5F);
        const int marks = 6 * (ring + 1);
        for (int n = 0; n < marks; ++n) {
            const Vec2 spot =
                turn.self.position + directionOf(static_cast<float>(360 * n) / static_cast<float>(marks)) * radius;
            mark(rules, turn, rules.quake, spot, ringInterval * static_cast<float>(ring));
        }
    }
    windUp(self, turn, rules.quake, player->position, "players crowd it");
    return true;
}

bool tryFeat(Warlord& self, const WarlordRules& rules, Turn& turn) {
    const std::span<const Feat> feats = repertoire(self, rules, turn);
    if (feats.empty() || turn.world.now < self.featAt || !turn.every(0.25F)) return false;
    const Feat feat = feats[self.feats++ % feats.size()];
    const bool begun = feat == Feat::Charge  ? charge(self, rules, turn)
                       : feat == Feat::Quake ? quake(self, rules, turn)
                                             : hurlBoulders(self, rules, turn);
    if (begun) self.featAt = self.busyUntil + ticksIn(rules.featCooldown / vigour(self, rules));
    return begun;
}

/// People and buildings have its attention by turns, so neither can keep it from the other.
bool trySlam(Warlord& self, const WarlordRules& rules, Turn& turn, const Structure* barrier) {
    if (!turn.isReady()) return false;
    const World& world = turn.world;
    const Vec2 from = turn.self.position;
    const float reach = turn.self.radius + rules.slamGap;
    const Unit* person = nearestPerson(world, turn.self, rules.slamGap, [&](const Unit& unit) {
        return hasLineOfSight(world.grid, from, unit.position);
    });
    const Structure* building =
        barrier != nullptr ? barrier
                           : world.structures.nearestBuilding(from, reach, [](const Structure&) { return true; });
    if (person == nullptr && building == nullptr) return false;
    self.slammedPerson = person != nullptr && (building == nullptr || !self.slammedPerson);
    const Vec2 point = self.slammedPerson ? person->position : bearingOf(world, turn.self, building->handle)->point;
    mark(rules, turn, rules.slam, point, 0);
    windUp(self, turn, rules.slam, point, self.slammedPerson ? "someone is in reach" : "a building is in reach");
    turn.mind.readyAt = self.busyUntil + ticksIn(rules.slamCooldown / vigour(self, rules));
    return true;
}

const Structure* wallBeside(const Turn& turn) {
    const Structure* wall = nullptr;
    squareRound(tileAt(turn.self.position), marginOf(turn.self.body()) + 1).forEachTile([&](Tile tile) {
        const Structure* structure = turn.world.structures.at(tile);
        if (structure != nullptr && structure->isBarrier()) wall = structure;
    });
    return wall;
}

/// Nothing can push it aside, so if it stood, or let itself be walled in, it would stop up the way for everyone else.
void pace(Warlord& self, const WarlordRules& rules, Turn& turn, const char* reason) {
    if (trySlam(self, rules, turn, wallBeside(turn))) return;
    turn.become(State::Wander, reason);
    if (self.paceTo && travel(turn, *self.paceTo, {turn.kind().speed}) == Progress::Going) return;
    turn.stand();
    turn.mind.journey.drop();
    Random& random = turn.own.random;
    const Vec2 heading = directionOf(random.between(0, 360));
    const Vec2 point = centreOf(tileAt(turn.self.position + heading * random.between(tileSize, 6 * tileSize)));
    self.paceTo = canReach(turn, point) ? std::optional(point) : std::nullopt;
}

void advance(Warlord& self, const WarlordRules& rules, Turn& turn) {
    const std::optional<FlowGoal> goal = turn.ways.hordeGoal();
    const FlowField* flow = goal ? &turn.ways.flow(*goal, turn.self.radius) : nullptr;
    const auto barred = flow != nullptr ? flow->barrier(turn.world.grid, turn.self.position) : std::nullopt;
    if (tryFeat(self, rules, turn)) return;
    if (trySlam(self, rules, turn, barred ? turn.world.structures.at(*barred) : nullptr)) return;
    if (flow == nullptr) return pace(self, rules, turn, "there is nobody to march on");
    const Vec2 way = flow->direction(turn.self.position);
    if (way == Vec2{} && flow->built() && !flow->cost(tileAt(turn.self.position)))
        return pace(self, rules, turn, "no way is wide enough for it");
    turn.become(State::March, "has no blow to strike yet");
    turn.walk(way, barred ? 0 : turn.kind().speed * vigour(self, rules));
}

} // namespace

void Warlord::think(const WarlordRules& rules, Turn& turn) {
    if (phase == 0) phase = phaseOf(turn);
    if (turn.world.now < busyUntil) return;
    if (turn.self.state == State::WindUp && chargeTo != Vec2{}) {
        hold(*this, turn, State::Charge, length(chargeTo) / rules.chargeSpeed, "has wound up");
        turn.walk(normalised(std::exchange(chargeTo, {})), rules.chargeSpeed);
    } else if (turn.self.state == State::WindUp) {
        hold(*this, turn, State::Attack, followThrough, "has wound up");
        turn.act(Blow{});
    } else if (turn.self.state == State::Charge) {
        hold(*this, turn, State::Stunned, rules.stunSeconds, "has run its course");
    } else if (phaseOf(turn) > phase) {
        ++phase;
        hold(*this, turn, State::Summon, rules.summonSeconds, "has lost a third of its health");
        turn.act(Summon{rules.minion, rules.minions});
    } else {
        advance(*this, rules, turn);
    }
}

void Warlord::explain(const WarlordRules& rules, Sketch& sketch) const {
    sketch.range(sketch.self.radius + rules.slamGap, Sketch::Red);
    sketch.range(rules.chargeDistance, Sketch::Orange);
    sketch.note("phase", static_cast<float>(phase));
    sketch.countdown("next feat in", featAt);
}

} // namespace stockade
