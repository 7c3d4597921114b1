#include "server/ai/behaviours/lumberjack.hpp"

#include "server/ai/travel.hpp"
#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr int refugeTriesPerTurn = 4;
constexpr int straightRefuges = 8;  ///< Tries for one with a clear run, before any reachable one will do.
constexpr int properRefuges = 24;   ///< Tries before it settles for one that is nearer, or more to the side.
constexpr float wideningPerTry = 2; ///< Degrees.
constexpr float axeReach = 16;      ///< So that being jostled does not stop its work.
constexpr int ticksBetweenTreeSearches = 120;

void noteScare(Lumberjack& self, const LumberjackRules& rules, const Turn& turn, Vec2 where) {
    if (!within(self.scares.front().position, where, rules.wariness / 2)) {
        std::shift_right(self.scares.begin(), self.scares.end(), 1);
    }
    self.scares.front() = {where, turn.world.now + ticksIn(rules.memorySeconds)};
}

void seekRefuge(Lumberjack& self, const LumberjackRules& rules, Turn& turn) {
    const Vec2 from = turn.self.position;
    const float away = angleOf(from - self.scares.front().position);
    for (int tries = 0; tries < refugeTriesPerTurn && !self.refuge; ++tries) {
        const bool proper = ++self.refugesTried <= properRefuges;
        // In a corner the only way out may be past the monster.
        const float laxity = static_cast<float>(std::max(self.refugesTried - properRefuges, 0));
        const float spread = std::min(rules.panicSpread + wideningPerTry * laxity, 180.0F);
        const float reach = rules.panicDistance * (proper ? 1 : turn.own.random.between(0.2F, 1));
        const Vec2 point = from + directionOf(away + turn.own.random.between(-spread, spread)) * reach;
        const bool picky = self.refugesTried <= straightRefuges;
        if (canReach(turn, point) && (!picky || walkable(turn.world.grid, from, point, turn.self.body())))
            self.refuge = point;
    }
}

void panic(Lumberjack& self, const LumberjackRules& rules, Turn& turn, const Unit* monster) {
    const bool anew = turn.self.state != State::Panic || turn.world.now >= self.calmAt;
    turn.become(State::Panic, "a monster came too close");
    if (anew) self.calmAt = turn.world.now + ticksIn(rules.panicSeconds);
    const bool arrived = self.refuge && within(*self.refuge, turn.self.position, tileSize / 4);
    if (anew || (arrived && monster != nullptr)) {
        self.refuge.reset();
        self.refugesTried = 0;
        turn.mind.journey.drop();
    }
    turn.own.claim = {};
    seekRefuge(self, rules, turn);
    turn.stand();
    if (self.refuge && travel(turn, *self.refuge, {rules.panicSpeed}) == Progress::Blocked) self.refuge.reset();
}

/// The nearest sawmill that it can reach, or else the town centre.
const Structure* findStore(const Turn& turn) {
    const WalkMap& map = turn.ways.mapFor(turn.self.body());
    for (const KindId kind : {turn.world.book.village.sawmill, turn.world.book.village.townCentre}) {
        const Structure* store = turn.world.structures.nearestBuilding(
            turn.self.position, SpatialGrid::refused, [&](const Structure& building) {
                return building.kind == kind && map.connected(turn.self.position, building.footprint);
            });
        if (store != nullptr) return store;
    }
    return nullptr;
}

void checkStore(Lumberjack& self, const LumberjackRules& rules, const Turn& turn) {
    if (turn.world.now < self.checkAt) return;
    self.checkAt = turn.world.now + ticksIn(rules.checkSeconds);
    const Structure* known = self.store ? turn.world.structures.find(self.store->handle) : nullptr;
    if (turn.self.state == State::Deliver && known != nullptr && known->kind == turn.world.book.village.sawmill) return;
    const Structure* store = findStore(turn);
    self.store = store != nullptr ? std::optional<Lumberjack::Store>({store->handle, store->footprint}) : std::nullopt;
}

void idle(Turn& turn, const char* reason) {
    turn.become(State::Idle, reason);
    turn.stand();
}

void deliver(Lumberjack& self, Turn& turn, const Gait& gait) {
    const World& world = turn.world;
    turn.become(State::Deliver, "has wood to bring in");
    turn.own.claim = {};
    // It does not know that its sawmill has fallen until it next checks, or gets there.
    const bool stands = world.structures.find(self.store->handle) != nullptr;
    const Progress progress =
        stands ? closeIn(turn, self.store->handle, gait) : travel(turn, self.store->footprint, gait);
    if (progress == Progress::Going) return;
    self.store.reset();
    self.checkAt = world.now;
    if (progress == Progress::Blocked || !stands) return;
    turn.act(Unload{});
    if (world.structures.nearestOfKind(turn.self.position, world.book.village.sawmill) == nullptr)
        turn.act(GoIndoors{});
}

void fell(const LumberjackRules& rules, Turn& turn, const Gait& gait) {
    const auto bearing = bearingOf(turn.world, turn.self, turn.own.claim);
    if (!bearing) {
        const std::optional<Tick> sought = turn.mind.treeSought;
        const bool inVain = sought && turn.own.claim == StructureHandle{} && turn.self.state != State::Deliver &&
                            turn.self.state != State::Panic && turn.world.now - *sought < ticksBetweenTreeSearches;
        if (inVain) {
            idle(turn, "there is no free tree that it can reach");
            return;
        }
        if (turn.self.state != State::Idle) turn.become(State::ToTree, "needs a tree");
        turn.own.claim = {};
        turn.mind.treeSought.reset();
        turn.stand();
        if (!turn.mind.seekingTree) turn.mind.journey.errand.avoid.assign(gait.avoid.begin(), gait.avoid.end());
        turn.requestTree();
    } else if (touches(turn.world, turn.self, *bearing) ||
               (turn.self.state == State::Chop && bearing->gap < axeReach)) {
        if (turn.self.state != State::Chop) turn.mind.readyAt = turn.world.now + ticksIn(rules.chopSeconds);
        turn.become(State::Chop, "reached its tree");
        turn.stand();
        turn.face(angleOf(bearing->point - turn.self.position));
        if (!turn.isReady()) return;
        turn.mind.readyAt = turn.world.now + ticksIn(rules.chopSeconds);
        turn.act(Chop{turn.own.claim});
    } else {
        turn.become(State::ToTree, "claimed a tree");
        if (closeIn(turn, turn.own.claim, gait) == Progress::Blocked) turn.own.claim = {};
    }
}

} // namespace

void Lumberjack::think(const LumberjackRules& rules, Turn& turn) {
    const Unit* monster = nearestMonster(turn.world, turn.self, rules.panicGap);
    if (monster != nullptr) noteScare(*this, rules, turn, monster->position);
    if (monster != nullptr || (turn.self.state == State::Panic && turn.world.now < calmAt)) {
        panic(*this, rules, turn, monster);
        return;
    }
    const bool chopping = turn.self.state == State::Chop && turn.world.structures.find(turn.own.claim) != nullptr;
    const bool laden = turn.own.wood >= (chopping ? rules.load : 1);
    if (laden && turn.self.state != State::Deliver && turn.self.state != State::Idle) checkAt = turn.world.now;
    checkStore(*this, rules, turn);

    std::array<Circle, std::tuple_size_v<decltype(scares)>> dangers;
    std::size_t known = 0;
    for (const Scare& scare : scares) {
        if (scare.until > turn.world.now) dangers[known++] = {scare.position, rules.wariness};
    }
    const Gait gait{.speed = turn.kind().speed, .avoid = std::span(dangers).first(known)};
    if (!store) {
        turn.own.claim = {};
        idle(turn, "there is nowhere to take wood");
    } else if (laden) {
        deliver(*this, turn, gait);
    } else {
        fell(rules, turn, gait);
    }
}

void Lumberjack::explain(const LumberjackRules& rules, Sketch& sketch) const {
    const UnitDetails& own = sketch.world.detailsOf(sketch.self);
    sketch.range(sketch.self.radius + rules.panicGap, Sketch::Orange);
    sketch.target(own.claim, Sketch::Green, "has claimed");
    if (store && sketch.self.state == State::Deliver) sketch.spot(store->footprint.centre(), Sketch::Aqua);
    if (refuge && sketch.self.state == State::Panic) sketch.spot(*refuge, Sketch::Blue);
    for (const Scare& scare : scares) {
        if (scare.until > sketch.world.now) sketch.circle(scare.position, rules.wariness, Sketch::Red);
    }
    sketch.note("wood", static_cast<float>(own.wood));
    sketch.countdown("calm in", calmAt);
}

} // namespace stockade
