#include "client/ui/hud/stock.hpp"
#include "client/ui/widgets/layout.hpp"
#include "shared/world/players/placement.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

namespace stockade::ui {
namespace {

using Names = std::vector<std::string>;

class Building : public testing::Test, public UiHarness {
protected:
    Building() {
        match.standing.wood = match.standing.stone = 1000;
        enter();
    }

    /// The names of what has been ordered.
    [[nodiscard]] Names built() const {
        Names names;
        for (const BuildOrder order : orders<BuildOrder>()) names.push_back(match.rules[order.kind].name);
        return names;
    }

    [[nodiscard]] std::string inHand() const {
        const std::optional<BuildSite>& site = screen->buildSite();
        return site && site->kind ? match.rules[*site->kind].name : "nothing";
    }

    /// Whether a disc of that radius is drawn round the ghost.
    [[nodiscard]] bool drawsDisc(float radius) const {
        const Vec2 centre = screen->buildSite()->footprint.centre() - match.focus() + canvas.size / 2;
        return std::ranges::any_of(canvas.shapes, [&](Box shape) {
            return within(shape.centre(), centre, 1) && std::abs(widthOf(shape) - 2 * radius) < 1;
        });
    }

    [[nodiscard]] const Kind& kind(std::string_view name) const {
        return match.rules[match.rules.kindNamed(name).value()];
    }

    /// Rock across the map, five tiles north of Ada, with a gap of one tile straight ahead.
    void raiseCliff() {
        for (int x = 0; x < match.grid.width(); ++x)
            match.grid.setTerrain({x, 25}, x == 30 ? Terrain::Grass : Terrain::Rock);
    }
};

TEST_F(Building, ANumberOpensAGroupStepsThroughItAndRemembersItsTool) {
    tap("2");
    EXPECT_EQ(inHand(), "tower");
    tap("2");
    EXPECT_EQ(inHand(), "ballista_tower");
    tap("1");
    EXPECT_EQ(inHand(), "wall");
    tap("2");
    EXPECT_EQ(inHand(), "ballista_tower");
    tap("3");
    EXPECT_EQ(inHand(), "spikes");
    tap("4,9");
    EXPECT_EQ(inHand(), "house");
}

TEST_F(Building, AGamepadStepsThroughGroupsAndToolsAndLeavesWithoutOpeningAPage) {
    tap("Pad Y,Pad LB,Pad Right,Pad Right,Pad Left");
    EXPECT_EQ(inHand(), "ballista_tower");
    tap("Pad B");
    EXPECT_EQ(inHand(), "nothing");
    EXPECT_EQ(title(), "Playing");
}

TEST_F(Building, AButtonThatThePlayerPlacesWithIsNotBorrowed) {
    profile.preferences.bindings.bind(Action::Strike, gamepadSlot, "Pad LB"_key);
    tap("Pad Y,Pad LB");
    EXPECT_EQ(built(), Names{"wall"});
}

TEST_F(Building, DraggingAlongAWallRaisesItAndItsGateButPassesOverATower) {
    for (const auto& [name, x] : {std::pair{"wall", -2}, {"gate", -1}, {"tower", 0}, {"stone_wall", 1}, {"wall", 2}})
        match.raise(name, {x, -2});
    for (const char* keys : {"1,1,1", "5"}) {
        sent.clear();
        tap(keys);
        pointAtTile({-2, -2});
        hold("Left Click"_key);
        pointAtTile({0, -2});
        pointAtTile({3, -2});
        release("Left Click"_key);
        EXPECT_EQ(built(), (Names{"stone_wall", "stone_gate", "stone_wall"})) << keys;
    }
}

TEST_F(Building, ATowersImprovementsAreSideBySideAndAClickOnOneOrdersIt) {
    const Tile corner = match.raise("tower", {3, 0}).corner;
    tap("5");
    pointAtTile({3, -1}); // At its roof.
    EXPECT_EQ(boxOf("Longbow tower").min.y, boxOf("Volley tower").min.y);
    EXPECT_TRUE(shows("Range +") && shows(kind("volley_tower").about.substr(0, 15)));
    pointAtTile({3, 0});
    click("Volley tower");
    ASSERT_EQ(built(), Names{"volley_tower"});
    EXPECT_EQ(orders<BuildOrder>()[0].corner, corner);
}

TEST_F(Building, ImprovementsAreChosenByKeyAndSayWhatIsLacking) {
    match.raise("catapult", {0, 1});
    tap("5,Q");
    EXPECT_EQ(inHand(), "heavy_catapult");
    match.standing.stone = 0;
    tap("Space");
    EXPECT_TRUE(shows("Not enough stone") && sent.empty());
    match.standing.stone = 100;
    wait(0);
    tap("Space");
    EXPECT_EQ(built(), Names{"heavy_catapult"});
}

TEST_F(Building, ADoubleClickDoesNotImproveTheNewTowerButComingBackToItDoes) {
    tap("2");
    pointAtTile({3, 0});
    tap("Left Click");
    match.raise("tower", {3, 0});
    wait(0);
    tap("Left Click");
    EXPECT_EQ(built(), Names{"tower"});
    pointAtTile({3, 3});
    pointAtTile({3, 0});
    EXPECT_TRUE(shows("Volley tower"));
}

TEST_F(Building, TheGhostShowsItsRangesAndItsLight) {
    tap("2,2,2");
    ASSERT_EQ(inHand(), "catapult");
    EXPECT_TRUE(drawsDisc(kind("catapult").range) && drawsDisc(kind("catapult").minRange));
    EXPECT_TRUE(shows("Range in the dark") && shows("Too close"));
    tap("3,3,3");
    ASSERT_EQ(inHand(), "torch");
    EXPECT_TRUE(drawsDisc(kind("torch").light) && !shows("Range"));
}

TEST_F(Building, TheRouteBreachesTheGhostThatClosesItsWay) {
    match.settle();
    raiseCliff();
    tap("B");
    wait(1);
    ASSERT_EQ(screen->routes().routes().size(), 1U);
    EXPECT_FALSE(screen->routes().routes()[0].breach || shows("Where it breaks in"));
    pointAtTile({0, -5});
    wait(1);
    EXPECT_EQ(screen->routes().routes()[0].breach, (Tile{30, 25}));
    EXPECT_TRUE(shows("Where it breaks in"));
}

TEST_F(Building, TheRouteIsWorkedOutOnlyOnAChange) {
    match.settle();
    match.raise("wall", {4, 4});
    wait(1);
    EXPECT_EQ(screen->routes().searches(), 0);
    tap("B");
    const auto searchesAfterAWhile = [this] {
        for (int frame = 0; frame < 5; ++frame) wait(1);
        return screen->routes().searches();
    };
    EXPECT_EQ(searchesAfterAWhile(), 1);
    match.belief.danger = {60, 1, {9}};
    EXPECT_EQ(searchesAfterAWhile(), 2);
    match.structures.back().health = 0.3F;
    EXPECT_EQ(searchesAfterAWhile(), 3);
    match.raise("wall", {5, 4});
    EXPECT_EQ(searchesAfterAWhile(), 4);
}

TEST_F(Building, TheGroundMarkedForAQuarryIsJustWhereOneMayStand) {
    match.settle();
    raiseCliff();
    match.raise("tree", {-25, -4});
    match.rules.player.buildReach = 1e5F;
    const Scene scene = *match.scene();
    const KindId quarry = match.rules.kindNamed("quarry").value();
    std::set<std::size_t> allowed;
    Footprint{{}, match.grid.width()}.forEachTile([&](Tile corner) {
        if (whyNotBuild(scene, {quarry, corner})) return;
        Footprint{corner, 2}.forEachTile([&](Tile tile) { allowed.insert(match.grid.indexOf(tile)); });
    });
    QuarryGround ground;
    ground.update(scene, quarry, {30, 30});
    std::set<std::size_t> marked;
    for (const Tile tile : ground.tiles()) marked.insert(match.grid.indexOf(tile));
    EXPECT_FALSE(allowed.empty());
    EXPECT_EQ(marked, allowed);
}

TEST(ShortCount, HasAtMostFourCharacters) {
    EXPECT_EQ(shortCount(9999), "9999");
    EXPECT_EQ(shortCount(10'001), "11k");
    for (const int count : {999'000, 999'001, 999'000'001, maxCount}) EXPECT_LE(shortCount(count).size(), 4U) << count;
}

/// Rules with fifteen more towers, "Fort A" to "Fort O".
class ManyBuildings : public Building {
protected:
    ManyBuildings() {
        Kind fort = kind("tower");
        for (char letter = 'A'; letter <= 'O'; ++letter) {
            fort.name = fort.title = std::string("Fort ") + letter;
            match.rules.kinds.push_back(fort);
        }
        for (const Kind& each : match.rules.kinds) {
            if (each.cost > 0 && !each.improves) unseen.insert(each.name);
        }
    }

    std::set<std::string> unseen;
};

TEST_F(ManyBuildings, AreAllOnTheNumberKeys) {
    for (const char* key : {"1", "2", "3", "4"}) {
        for (int press = 0; press < 20; ++press) {
            tap(key);
            unseen.erase(inHand());
        }
    }
    EXPECT_EQ(unseen, std::set<std::string>());
}

TEST_F(ManyBuildings, AreAllOnTheGamepad) {
    tap("Pad Y");
    for (int press = 0; press < 40 && !shows("Gives back"); ++press, tap("Pad RB")) unseen.erase(inHand());
    EXPECT_EQ(unseen, std::set<std::string>());
    EXPECT_TRUE(shows("Gives back"));
}

TEST_F(ManyBuildings, ShowALongTitleAndAHighPriceWhole) {
    match.rules.kinds.back().title = "Great northern ballista";
    match.rules.kinds.back().cost = 1200;
    match.rules.kinds.back().stone = 345;
    tap("3");
    scroll(-1);
    EXPECT_TRUE(shows("Great northern ballista") && shows("1200") && shows("345"));
}

TEST_F(ManyBuildings, AreAllUnderTheMouse) {
    tap("B");
    click("Towers");
    EXPECT_FALSE(shows("Fort O"));
    for (int page = 0; page < 3; ++page) click("More");
    click("Fort O");
    pointAtTile({3, 0});
    tap("Space");
    EXPECT_EQ(built(), Names{"Fort O"});
}

} // namespace
} // namespace stockade::ui
