#include "server/ai/skills/boss.hpp"

#include "server/ai/skills/path_following.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr int lastPhase = 3;
constexpr float followThroughSeconds = 0.35F;

int phaseOf(const Senses& senses) {
    const float lost = 1 - senses.self.health / senses.maxHealth();
    return std::clamp(1 + static_cast<int>(lost * lastPhase), 1, lastPhase);
}

const Structure* wallBeside(const Senses& senses) {
    const Structure* wall = nullptr;
    squareRound(tileAt(senses.self.position), marginOf(senses.self.body()) + 1).forEachTile([&](Tile tile) {
        const Structure* structure = senses.structureAt(tile);
        if (structure != nullptr && structure->isBarrier()) wall = structure;
    });
    return wall;
}

Target goalOfFlier(const Senses& senses) {
    if (const Structure* centre = senses.townCentre()) return centre->handle;
    const Unit* player = senses.nearestPlayer();
    return player != nullptr ? Target(player->handle) : Target();
}

} // namespace

void BossMemory::explain(const BossRules& rules, DebugDraw& draw) const {
    draw.range(draw.self.radius + rules.slamGap, DebugDraw::Red);
    draw.note("phase", static_cast<float>(phase));
    draw.countdown("next feat in", featAt);
    if (draw.self.state == State::Stunned) draw.countdown("dazed for", busyUntil);
    draw.countdown("wary for", waryUntil);
}

Boss::Boss(BossMemory& remembered, const BossRules& numbers, const Senses& perceived, Intent& intended)
    : memory(remembered), rules(numbers), senses(perceived), intent(intended) {
    if (memory.phase == 0) memory.phase = phaseOf(senses);
}

float Boss::fury() const { return memory.phase == lastPhase ? rules.fury : 1; }

bool Boss::entersPhase() {
    if (phaseOf(senses) <= memory.phase) return false;
    ++memory.phase;
    return true;
}

void Boss::hold(State state, float seconds, const char* reason) {
    intent.become(state, reason);
    intent.stand();
    memory.busyUntil = senses.now() + ticksIn(seconds);
}

void Boss::telegraph(const Smash& smash, Vec2 point, float delay) {
    intent.act(Telegraph{smash.mark, point, ticksIn(smash.warning + delay), smash.damage, rules.wrecking});
}

void Boss::windUp(const Smash& smash, Vec2 toward, const char* reason) {
    hold(State::WindUp, smash.warning, reason);
    intent.face(angleOf(toward - senses.self.position));
}

void Boss::followThrough() {
    hold(State::Attack, followThroughSeconds, "has wound up");
    intent.act(Blow{});
}

void Boss::roarForMinions() {
    hold(State::Summon, rules.summonSeconds, "has lost a third of its health");
    intent.act(Summon{rules.minion, rules.minions});
}

void Boss::beOutwitted(const char* how) {
    hold(State::Stunned, rules.dazeSeconds, how);
    memory.waryUntil = memory.busyUntil + ticksIn(rules.warySeconds);
    intent.act(BeOutwitted{how, {rules.dazeDamage, memory.busyUntil}});
}

bool Boss::trySlam(const Structure* barrier) {
    if (!intent.isReady()) return false;
    const float reach = senses.self.radius + rules.slamGap;
    const Unit* person =
        senses.nearestPerson(rules.slamGap, [&](const Unit& unit) { return senses.canSee(unit.position); });
    const Structure* building = barrier != nullptr ? barrier : senses.nearestBuilding(reach, acceptAny);
    if (person == nullptr && building == nullptr) return false;
    memory.slammedPerson = person != nullptr && (building == nullptr || !memory.slammedPerson);
    const Vec2 point = memory.slammedPerson ? person->position : senses.bearingOf(building->handle)->point;
    telegraph(rules.slam, point);
    windUp(rules.slam, point, memory.slammedPerson ? "someone is in reach" : "a building is in reach");
    intent.mind.readyAt = memory.busyUntil + ticksIn(rules.slamCooldown / fury());
    return true;
}

void Boss::advance() {
    if (senses.self.flies) return fly();
    const std::optional<FlowGoal> goal = senses.hordeGoal();
    const FlowField* flow = goal ? &senses.flowField(*goal) : nullptr;
    const auto barred = flow != nullptr ? flow->barrier(senses.grid(), senses.self.position) : std::nullopt;
    if (trySlam(barred ? senses.structureAt(*barred) : nullptr)) return;
    if (flow == nullptr) return pace("there is nobody to march on");
    const Vec2 way = flow->direction(senses.self.position);
    if (way == Vec2{} && flow->built() && !flow->cost(tileAt(senses.self.position)))
        return pace("no way is wide enough for it");
    intent.become(State::March, "has no blow to strike yet");
    intent.walk(way, barred ? 0 : senses.kind().speed * fury());
}

void Boss::fly() {
    if (trySlam()) return;
    const std::optional<Bearing> goal = senses.bearingOf(goalOfFlier(senses));
    if (!goal) return hold(State::Idle, 0, "there is nobody to march on");
    intent.become(State::March, "has no blow to strike yet");
    intent.walkTo(goal->point, goal->gap > rules.slamGap / 2 ? senses.kind().speed * fury() : 0);
}

/// With nowhere to march, it wanders and breaks any wall beside it. Nothing can push it aside, so if it stood still it
/// would block the way for everyone else.
void Boss::pace(const char* reason) {
    if (trySlam(wallBeside(senses))) return;
    intent.become(State::Wander, reason);
    if (memory.paceTo && moveTo(senses, intent, *memory.paceTo, {senses.kind().speed}) == MoveStatus::Moving) return;
    intent.stand();
    intent.mind.path.drop();
    Random& random = intent.mind.random;
    const Vec2 heading = directionOf(random.between(0, 360));
    const Vec2 point = centreOf(tileAt(senses.self.position + heading * random.between(tileSize, 6 * tileSize)));
    memory.paceTo = senses.canStandAt(point) ? std::optional(point) : std::nullopt;
}

} // namespace stockade
