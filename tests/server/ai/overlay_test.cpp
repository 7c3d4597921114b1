#include "server/content/map_file.hpp"
#include "tests/server/ai/theatre.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

using enum State;
using Shape = DebugShape::Shape;

constexpr std::uint32_t black = 0x000000, blue = 0x3C6EFF, aqua = 0x00FFFF, red = 0xFF3030;
constexpr Vec2 middle{640, 640};

AiOverlayRequest everythingAbout(Vec2 point) { return {true, true, true, Box::around(point, viewSize / 2), point}; }

std::vector<DebugShape> figuresOf(const UnitOverlay& aiOverlay, Shape shape, std::optional<std::uint32_t> colour = {}) {
    std::vector<DebugShape> found;
    for (const DebugShape& figure : aiOverlay.shapes) {
        if (figure.shape == shape && figure.colour == colour.value_or(figure.colour)) found.push_back(figure);
    }
    return found;
}

TEST(Overlay, ShowsAStalkersHomeGoalConeAndReach) {
    Theatre scene(openGround(40, 40));
    const UnitHandle stalker = scene.add("stalker", middle);
    scene.run(1);
    const UnitOverlay aiOverlay = scene.study(stalker);
    EXPECT_EQ(aiOverlay.state, Roam);
    EXPECT_EQ(aiOverlay.health, 10);
    EXPECT_EQ(figuresOf(aiOverlay, Shape::Rings, black).at(0).at, middle);
    EXPECT_EQ(figuresOf(aiOverlay, Shape::Circle, blue).at(0).radius, 500);
    EXPECT_EQ(figuresOf(aiOverlay, Shape::Circle, red).at(0).radius, 50);
    const DebugShape cone = figuresOf(aiOverlay, Shape::Cone).at(0);
    EXPECT_EQ(cone.radius, 300);
    EXPECT_EQ(cone.arc, 90);
    EXPECT_LT(degreesBetween(angleOf(cone.to), scene[stalker].facing), 0.01);
    const Vec2 goal = figuresOf(aiOverlay, Shape::Spot, aqua).at(0).at;
    EXPECT_LT(scene.film(stalker, 10).nearestTo(goal), 4) << "the goal shown is where it really goes";
}

TEST(Overlay, ShowsTheLastKnownPositionAndTheCoverThatAStalkerRunsTo) {
    Theatre scene({"d....s....", //
                   "..........", //
                   ".......#..", //
                   ".........."});
    const UnitHandle stalker = scene.cast("stalker");
    scene.hit(stalker, 1, scene.at('d'));
    scene.step();
    EXPECT_EQ(figuresOf(scene.study(stalker), Shape::Spot, blue).at(0).at, scene.at('d'));
    scene.hit(stalker, 8, scene.at('d'));
    scene.run(0.1F);
    const Vec2 cover = figuresOf(scene.study(stalker), Shape::Spot, blue).at(0).at;
    EXPECT_LT(scene.film(stalker, 4).nearestTo(cover), 4);
}

TEST(Overlay, ShowsTriggerRadiiLanesAndFeelers) {
    Theatre scene(openGround(40, 40));
    const UnitHandle spitter = scene.add("spitter", {100, 100});
    const UnitHandle scout = scene.add("scout", middle);
    const UnitHandle ranger = scene.add("ranger", {1000, 1000});
    scene.step();
    const std::vector<DebugShape> radii = figuresOf(scene.study(spitter), Shape::Circle);
    ASSERT_EQ(radii.size(), 2U);
    EXPECT_EQ(radii[0].radius, 12 + 80);
    EXPECT_EQ(radii[1].radius, 12 + 90);
    EXPECT_EQ(figuresOf(scene.study(scout), Shape::Box).size(), 4U + 1);
    EXPECT_EQ(figuresOf(scene.study(ranger), Shape::Box).size(), 4U + 4);
}

TEST(Overlay, GivesVariablesAndTheLastChangesWithReasonsOnlyForTheUnitUnderThePointer) {
    Theatre scene({"p..x..........p"});
    scene.dummy(scene.at('x'));
    scene.run(7);
    const AiOverlay aiOverlay = scene.match.aiOverlay(everythingAbout(scene.the("spitter").position));
    const UnitOverlay& pointed = aiOverlay.units.at(0);
    EXPECT_EQ(pointed.variables.at(0), "target: dummy");
    ASSERT_EQ(pointed.changes.size(), 5U);
    EXPECT_EQ(pointed.changes[3].to, Idle);
    EXPECT_EQ(pointed.changes[4].to, Chase);
    EXPECT_EQ(pointed.changes[4].reason, "a player came close");
    EXPECT_NEAR(secondsIn(aiOverlay.tick - pointed.changes[4].tick), 1, 0.1);
    for (const UnitOverlay& other : std::span(aiOverlay.units).subspan(1))
        EXPECT_TRUE(other.variables.empty() && other.changes.empty());
}

TEST(Overlay, ShowsTheFlowFieldAndAMarchersWayDownIt) {
    Theatre scene({"z.#.d", //
                   "..#..", //
                   "....."});
    scene.run(0.1F);
    const AiOverlay aiOverlay = scene.match.aiOverlay(everythingAbout(scene.at('z')));
    ASSERT_EQ(aiOverlay.flow.columns, 5);
    EXPECT_EQ(aiOverlay.flow.headings.at(2), FlowOverlay::nowhere);
    EXPECT_EQ(aiOverlay.flow.headings.at(5 + 1), 2) << "south";
    EXPECT_EQ(aiOverlay.flow.headings.at(10 + 2), 0) << "east";
    EXPECT_EQ(aiOverlay.units.at(0).path.back(), scene.at('d'));
}

TEST(Overlay, ShowsTheWayThatAHordeWouldTakeWhileNoneIsMarching) {
    Theatre scene({"..#.d", //
                   "..#..", //
                   "....."});
    scene.run(0.1F);
    EXPECT_EQ(scene.match.aiOverlay(everythingAbout({})).flow.headings.at(10 + 2), 0);
}

TEST(Overlay, ShowsAWarlordsOwnWayAndNotTheHordes) {
    Theatre scene({"......#........", //
                   "..x............", //
                   "......#......C.", //
                   "......#........", //
                   "...............", //
                   "......y........", //
                   "..............."});
    const UnitHandle warlord = scene.add("warlord", scene.at('x'));
    scene.run(0.1F);
    const std::vector<Vec2> path = scene.study(warlord).path;
    EXPECT_TRUE(std::ranges::any_of(path, [&](Vec2 point) { return point.y == scene.at('y').y; }));
}

TEST(Overlay, ShowsAFewFromAllOverACrowdWithTheOddOneOutAndTheOneUnderThePointer) {
    Theatre scene(openGround(40, 40));
    UnitHandle last;
    for (int n = 0; n < 144; ++n) last = scene.add("swarmling", centreOf({12 + n % 12, 12 + n / 12}));
    scene.add("spitter", middle);
    scene.step();
    const AiOverlay aiOverlay = scene.match.aiOverlay(everythingAbout(scene[last].position));
    EXPECT_EQ(aiOverlay.units.size(), 4U * 4 + 1);
    EXPECT_EQ(aiOverlay.units.at(0).position, scene[last].position);
}

TEST(Overlay, IsBoundedAndEmptyUnlessAsked) {
    Theatre scene(openGround(200, 200), {.spawns = {{"swarmling", 6000}, {"dummy", 1}}});
    scene.run(0.1F);
    const AiOverlay off = scene.match.aiOverlay({.view = scene.world().grid.bounds()});
    EXPECT_TRUE(off.units.empty() && off.flow.headings.empty());
    const AiOverlay all = scene.match.aiOverlay({true, true, true, Box::around({}, 1e9F)});
    EXPECT_EQ(all.units.size(), AiOverlay::maxUnits);
    EXPECT_LT(all.flow.headings.size(), 4000U);
}

TEST(Overlay, LookingChangesNothing) {
    const auto hashAfter = [](bool looking) {
        Theatre scene(openGround(30, 30), {.spawns = {{"stalker", 3}, {"ranger", 3}, {"brute", 2}, {"swarmling", 9}},
                                           .computerPlayers = 1});
        for (int tick = 0; tick < 300; ++tick, scene.step()) {
            if (looking) std::ignore = scene.match.aiOverlay(everythingAbout({480, 480}));
        }
        return scene.match.hash();
    };
    EXPECT_EQ(hashAfter(true), hashAfter(false));
}

TEST(BehaviourMaps, EachOpensByItsKindsNameAndSetsItThinking) {
    for (const char* kind : {"stalker", "spitter", "wisp", "scout", "ranger", "brute", "swarmling", "warlord", "elder",
                             "serpent", "hag", "lumberjack"}) {
        Match match(setupOf(loadMap(kind).level, {.computerPlayers = 1}));
        EXPECT_TRUE(match.warnings().empty()) << kind;
        Pilots pilots(match);
        std::set<State> seen;
        for (int tick = 0; tick < ticksIn(30) && seen.size() < 2; ++tick, match.step(pilots.play(match))) {
            for (const Unit& unit : match.world().units) {
                if (match.rules()[unit.kind].name == kind) seen.insert(unit.state);
            }
        }
        EXPECT_GE(seen.size(), 2U) << kind;
    }
}

} // namespace
} // namespace stockade
