#include "client/render/sprites/palette.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "tests/client/render/picture.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade {
namespace {

TEST_F(Picture, EveryKindWeaponAndUpgradeHasItsDrawing) {
    for (const Kind& each : rules.kinds) EXPECT_NE(atlas.find(each.look.sprite), nullptr) << each.name;
    for (const Weapon& each : rules.weapons) {
        for (const char* use : {"held.", "icon."}) EXPECT_NE(atlas.find(use + each.name), nullptr) << use << each.name;
    }
    for (const Upgrade& each : rules.upgrades) EXPECT_NE(atlas.find("icon." + each.icon), nullptr) << each.name;
}

TEST_F(Picture, TheAtlasHoldsEveryDrawing) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(assetFolder() / "art/sprites")) {
        if (file.path().extension() != ".svg") continue;
        const std::string name = pathText(file.path().stem());
        EXPECT_TRUE(atlas.find(name) || atlas.find("icon." + name)) << name << ": run assets/art/rasterise.py";
    }
}

TEST_F(Picture, AKindOrASpriteFromALaterServerIsAPlaceholder) {
    add("stalker").kind = KindId{250};
    rules.kinds[rowOf(add("brute").kind)].look.sprite = "dragon";
    draw();
    EXPECT_EQ(count("unknown"), 2U);
}

TEST_F(Picture, AWeaponIsHeldAsItsRulesSay) {
    rules.weapons[rowOf(rules.player.strike)].look.sprite = "hammer";
    join("Ada");
    draw();
    EXPECT_GT(count("held.hammer"), 0U);
    EXPECT_EQ(count("held.sword"), 0U);
}

TEST_F(Picture, WhatIsFurtherSouthIsInFront) {
    add("stalker", centreOf({10, 11}));
    build("tower", {10, 10});
    add("brute", centreOf({10, 9}));
    draw();
    EXPECT_LT(first("brute").order, first("tower").order);
    EXPECT_LT(first("tower").order, first("stalker").order);
}

TEST_F(Picture, OnlyWhatShowsIsDrawn) {
    add("stalker", {view.max.x + 200, middle.y});
    add("warlord", {middle.x, view.max.y + 70}); // Its head is in view.
    draw();
    EXPECT_EQ(count("stalker"), 0U);
    EXPECT_EQ(count("warlord"), 1U);
}

TEST_F(Picture, WallsJoinTheirNeighbours) {
    for (const Tile tile : {Tile{5, 5}, Tile{6, 5}, Tile{7, 5}, Tile{7, 6}}) build("wall", tile);
    draw();
    EXPECT_EQ(count("wall.top"), 4U);
    EXPECT_EQ(count("wall.south"), 3U);
    EXPECT_EQ(count("wall.west"), 2U);
}

TEST_F(Picture, AGateOpensForFriendsAlone) {
    build("gate", {5, 5});
    add("brute", centreOf({5, 6}));
    draw();
    EXPECT_EQ(count("gate.open"), 0U);
    add("lumberjack", centreOf({5, 4}));
    draw();
    EXPECT_EQ(count("gate.open"), 1U);
}

TEST_F(Picture, OnlyTheDamagedShowAHealthBar) {
    add("brute");
    build("house", {3, 3});
    EXPECT_TRUE(draw().signs.vertices().empty());
    units[0].health = 0.9F;
    const std::size_t oneBar = draw().signs.vertices().size();
    EXPECT_GT(oneBar, 0U);
    structures[0].health = 0.9F;
    EXPECT_EQ(draw().signs.vertices().size(), 2 * oneBar);
}

TEST_F(Picture, ARangersArmourFallsAtItsFirstWound) {
    add("ranger");
    draw();
    units[0].health = 0.5F;
    draw();
    EXPECT_EQ(count("ranger"), 0U);
    EXPECT_GT(count("ranger.bare"), 0U);
    EXPECT_GT(count("plate"), 0U);
}

TEST_F(Picture, AFelledTreeLeavesAStumpAndAWallRubble) {
    build("tree", {5, 5});
    build("wall", {8, 5});
    draw();
    structures.clear();
    draw();
    draw(5);
    EXPECT_EQ(count("stump"), 1U);
    EXPECT_EQ(count("rubble"), 1U);
    EXPECT_EQ(count("chip"), 0U);
}

TEST_F(Picture, AMassacreLeavesBoundedEffectsThatFade) {
    for (int made = 0; made < 3000; ++made) add("swarmling");
    draw();
    while (!units.empty()) remove(units.size() - 1, true);
    draw();
    EXPECT_LE(count("chip") + count("puff"), ParticleSystem::maxParticles);
    EXPECT_EQ(count("splat"), Effects::maxStains);
    draw(60);
    EXPECT_EQ(count("splat") + count("chip"), 0U);
}

TEST_F(Picture, NightIsDarkButForTorchesAndMonstersStayBright) {
    standing.phase = Phase::Night;
    build("town_centre", {4, 4});
    build("tree", {5, 8});
    build("tree", {30, 8});
    add("stalker", centreOf({30, 12}));
    draw();
    std::vector<Stamp> trees;
    for (const char* name : {"tree", "tree.2", "tree.3", "tree.4", "tree.5", "tree.6"})
        std::ranges::copy(stampsOf(name), std::back_inserter(trees));
    ASSERT_EQ(trees.size(), 2U);
    const auto [lit, dark] = std::ranges::minmax(trees, {}, [](const Stamp& tree) { return tree.centre.x; });
    EXPECT_LT(dark.colour.r, 128);
    EXPECT_GT(lit.colour.r, dark.colour.r + 60);
    EXPECT_GT(first("stalker").colour.r, dark.colour.r + 60);
    EXPECT_EQ(count("stalker.glow"), 1U);
}

TEST(Sky, DarkensAsTheDayRunsOutAndOnlyInSurvival) {
    const Standing day{.mode = Mode::Survival, .phaseEnds = Tick{} + ticksIn(60)};
    EXPECT_EQ(darknessOf(day, Tick{}), 0);
    EXPECT_GT(darknessOf(day, Tick{} + ticksIn(55)), 0);
    EXPECT_GT(darknessOf(day, Tick{} + ticksIn(59)), darknessOf(day, Tick{} + ticksIn(55)));
    EXPECT_EQ(darknessOf({.mode = Mode::Survival, .phase = Phase::Night}, Tick{}), 1);
    EXPECT_EQ(darknessOf({.mode = Mode::Versus, .phaseEnds = Tick{1}}, Tick{}), 0);
}

TEST_F(Picture, NoCrowdHidesAPlayer) {
    join("Ada");
    for (int row = 0; row < 40; ++row) add("brute", middle + Vec2{0, static_cast<float>(row)});
    add("warlord", middle + Vec2{0, 50});
    draw();
    EXPECT_GT(stampsOf("player").back().order, first("warlord").order);
    EXPECT_GT(stampsOf("player.outline").back().order, first("warlord").order);
    EXPECT_TRUE(says("Ada"));
}

TEST_F(Picture, ANameIsAsLargeInASmallWindowAndAsWideInAnyScript) {
    join("Ольга");
    const Label usual = draw().labels.back();
    EXPECT_FLOAT_EQ(usual.width(), Label{"Olgas"}.width());
    scale = 0.6F;
    EXPECT_FLOAT_EQ(draw().labels.back().size * scale, usual.size);
}

TEST_F(Picture, ASwordCutsTowardTheNearestMonsterOnAnySide) {
    join("Ada").facing = 0;
    add("stalker", middle - Vec2{40, 0});
    draw();
    ++units[0].attacks;
    draw();
    draw(0.04F);
    EXPECT_LT(first("held.sword").centre.x, middle.x - 10);
}

TEST_F(Picture, ABoulderFallsOnItsMark) {
    UnitSighting& mark = add("boulder");
    mark.state = State::WindUp;
    mark.health = 0.3F;
    draw();
    const float high = first("boulder.falling").centre.y;
    mark.health = 0.02F;
    draw();
    EXPECT_GT(first("boulder.falling").centre.y, high + 100);
    remove(0, true);
    draw();
    EXPECT_GT(count("boulder.burst"), 0U);
}

TEST_F(Picture, AGhostShowsWhatWouldBeBuilt) {
    ghost = {kind("tower"), {6, 6}};
    draw();
    EXPECT_NEAR(first("tower").centre.x, centreOf({6, 6}).x, 4);
}

TEST_F(Picture, TheOverlayFollowsTheSpriteAndShowsOnlyWhatIsAskedFor) {
    add("stalker", middle + Vec2{10, 0});
    const AiOverlay aiOverlay{.tick = Tick{120},
                              .units = {{.kind = kind("stalker"),
                                         .position = middle,
                                         .state = State::Chase,
                                         .health = 7.5F,
                                         .shapes = {{.attached = true, .at = {0, -50}}},
                                         .path = {{900, 400}},
                                         .variables = {"target: Ada"},
                                         .changes = {{Tick{30}, State::Chase, "saw Ada"}}}},
                              .flow = {{4, 4}, 2, {0, 2, FlowOverlay::nowhere, 4}}};
    overlay = {&aiOverlay};
    EXPECT_TRUE(draw().signs.vertices().empty());

    overlay = {.aiOverlay = &aiOverlay, .minds = true};
    draw();
    EXPECT_TRUE(says("chase 7.5") && says("target: Ada") && says("1.5 s ago, chase: saw Ada"));
    EXPECT_LT(distance(first("disc").centre, middle + Vec2{10, -50}), 0.1F);
    const float usualSize = draw().labels.back().size;
    scale = 0.6F;
    EXPECT_FLOAT_EQ(draw().labels.back().size * scale, usualSize);

    overlay = {.aiOverlay = &aiOverlay, .paths = true};
    EXPECT_TRUE(draw().labels.empty());
    EXPECT_LT(distance(first("disc").centre, {900, 400}), 0.1F);

    overlay = {.aiOverlay = &aiOverlay, .flow = true};
    draw();
    EXPECT_EQ(count("pointer"), 3U);
}

TEST_F(Picture, TwoThousandUnitsTakeNoMoreCallsThanOne) {
    standing.phase = Phase::Night;
    join("Ada");
    const int calls = draw().drawCalls();
    Random random(1);
    for (int made = 0; made < 2000; ++made) add("swarmling", {random.between(0, 1280), random.between(0, 720)});
    EXPECT_EQ(draw().drawCalls(), calls);
    EXPECT_EQ(count("swarmling") + count("swarmling.2") + count("swarmling.3"), 2000U);
    EXPECT_LE(calls, 20);
}

} // namespace
} // namespace stockade
