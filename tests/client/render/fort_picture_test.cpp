#include "shared/world/fort.hpp"
#include "tests/client/render/picture.hpp"

namespace stockade {
namespace {

class FortPicture : public Picture {
protected:
    /// How bright a trap on that tile is drawn, from 0 to 255.
    int lightOn(Tile tile) {
        build("spikes", tile);
        draw();
        structures.pop_back();
        return first("spikes").colour.r;
    }
    /// How far east the plain shapes of a layer reach.
    [[nodiscard]] float eastmostOf(const Mesh& layer) const {
        float east = 0;
        for (const sf::Vertex& vertex : layer.vertices()) {
            if (atlas["solid"].texels.contains({vertex.texCoords.x, vertex.texCoords.y}))
                east = std::max(east, vertex.position.x);
        }
        return east;
    }
    static void flag(UnitSighting& unit, UnitFlag flag) { unit.flags = static_cast<std::uint8_t>(flag); }
};

TEST_F(FortPicture, StoneAndWoodenWallsJoin) {
    build("wall", {5, 5});
    build("stone_wall", {6, 5});
    draw();
    EXPECT_EQ(count("wall.west") + count("stone_wall.east"), 2U);
    EXPECT_EQ(count("wall.east") + count("stone_wall.west"), 0U);
}

TEST_F(FortPicture, NoFixtureHidesWhoeverStandsOnIt) {
    add("brute", centreOf({10, 10}) - Vec2{0, 12});
    for (const auto& [name, sprite] : {std::pair{"spikes", "spikes"},
                                       {"tar_pit", "tar_pit"},
                                       {"guard_post", "guard_post"},
                                       {"torch", "torch.out"}}) {
        structures.clear();
        build(name, {10, 10});
        draw();
        EXPECT_LT(first(sprite).order, first("brute").order) << name;
    }
}

TEST_F(FortPicture, ATorchLightsAsFarAsTowersSeeByItUntilItIsPutOut) {
    standing.phase = Phase::Night;
    const int dark = lightOn({20, 11});
    const int reach = static_cast<int>(rules[build("torch", {20, 11}).kind].light / tileSize);
    EXPECT_GT(lightOn({20 + reach - 1, 11}), dark + 50);
    EXPECT_NEAR(lightOn({20 + reach + 2, 11}), dark, 6);
    EXPECT_EQ(count("flame"), 1U);
    structures[0].health = dousedHealth;
    EXPECT_NEAR(lightOn({22, 11}), dark, 6);
    EXPECT_EQ(count("flame"), 0U);
}

TEST_F(FortPicture, WallsGiveLightOnlyUnderRulesThatKnowOfNone) {
    standing.phase = Phase::Night;
    const int dark = lightOn({20, 11});
    build("wall", {20, 10});
    EXPECT_EQ(lightOn({20, 11}), dark);
    for (Kind& each : rules.kinds) each.light = 0;
    EXPECT_GT(lightOn({20, 11}), dark + 50);
    EXPECT_EQ(count("sconce"), 1U);
}

TEST_F(FortPicture, AnImprovementSparklesAndLeavesNoRubble) {
    build("tower", {10, 10});
    draw();
    structures.clear();
    build("volley_tower", {10, 10});
    draw();
    EXPECT_EQ(count("rubble"), 0U);
    EXPECT_GT(count("spark"), 0U);
}

TEST_F(FortPicture, ACatapultThrowsItsStoneInAnArcAndReloads) {
    const Vec2 from = centreOf(build("catapult", {10, 10}).corner);
    add("brute", from + Vec2{240, 0});
    draw();
    add("stone_shot", from + Vec2{10, 0}).state = State::Fly;
    draw();
    EXPECT_EQ(count("catapult.loosed"), 1U);
    const auto heightAfter = [&](float flown) {
        units[1].position.x = from.x + flown;
        draw(1);
        return from.y - first("stone_shot").centre.y;
    };
    EXPECT_GT(heightAfter(120), 60);
    EXPECT_LT(heightAfter(240), 10);
    EXPECT_EQ(count("catapult.loosed"), 0U);
}

TEST_F(FortPicture, ATowersBurstsLeaveNoScorch) {
    const Vec2 from = centreOf(build("frost_tower", {10, 10}).corner);
    draw();
    add("frost_shard", from + Vec2{10, 0}).state = State::Fly;
    draw();
    remove(0, true);
    draw();
    EXPECT_GT(count("frost_shard.burst"), 0U);
    EXPECT_EQ(count("shadow"), 0U);
}

TEST_F(FortPicture, TarDoesNotLookLikeFrost) {
    build("tar_pit", {10, 10});
    add("brute", centreOf({10, 10}));
    add("brute", centreOf({20, 10}));
    draw();
    for (UnitSighting& unit : units) flag(unit, UnitFlag::Slowed);
    draw();
    ASSERT_EQ(count("frost"), 1U);
    EXPECT_NEAR(first("frost").centre.x, units[1].position.x, 2);
}

TEST_F(FortPicture, EachTradeHasItsToolAndItsLoad) {
    for (const char* trade : {"quarrier", "mason", "guard"}) add(trade);
    flag(add("quarrier"), UnitFlag::Carrying);
    draw();
    for (const char* sprite : {"quarrier.tool", "quarrier.load", "mason.tool", "guard.bow"})
        EXPECT_EQ(count(sprite), 1U) << sprite;
    EXPECT_EQ(count("hatchet") + count("logs"), 0U);
}

TEST_F(FortPicture, AWispIsSeenToHoldAVillagerAndAStalkerToBeOnTop) {
    flag(add("wisp"), UnitFlag::Carrying);
    join("Ada", {300, 300}).state = State::Pinned;
    add("stalker", {280, 295}).state = State::Pin;
    draw();
    EXPECT_GT(first("lumberjack").centre.y, first("wisp").centre.y + 10);
    EXPECT_LT(stampsOf("player").back().order, first("stalker").order);
}

TEST_F(FortPicture, AGuardsConeShowsFromOutOfViewAndEndsAtRock) {
    UnitSighting& guard = add("stalker", {2 * tileSize, middle.y});
    view.min.x = 4 * tileSize;
    const float unguarded = eastmostOf(draw().floor);
    flag(guard, UnitFlag::OnGuard);
    EXPECT_EQ(unguarded, 0);
    EXPECT_NEAR(eastmostOf(draw().floor), guard.position.x + rules[guard.kind].range, 2);
    for (int y = 0; y < grid.height(); ++y) grid.setTerrain({5, y}, Terrain::Rock);
    EXPECT_NEAR(eastmostOf(draw().floor), 5 * tileSize, 2);
}

TEST_F(FortPicture, ALairBurnsWithTheWorkAndStaysBurnt) {
    standing.forecast.lairs = {middle};
    standing.errand = {.type = Errand::Type::BurnLair, .site = middle, .place = middle};
    const auto flamesAt = [&](float progress) {
        standing.errand->progress = progress;
        draw();
        return count("flame");
    };
    EXPECT_EQ(flamesAt(0), 0U);
    EXPECT_LT(flamesAt(0.3F), flamesAt(0.9F));
    EXPECT_EQ(count("lair"), 1U);
    standing.errand->outcome = Outcome::Won;
    standing.phase = Phase::Night;
    draw();
    EXPECT_EQ(count("lair"), 0U);
    EXPECT_EQ(count("lair.burnt"), 1U);
}

TEST_F(FortPicture, TheRelicIsOnItsShrineOrItsCarrierOrWhereItFell) {
    standing.errand = {.type = Errand::Type::Relic, .site = middle, .place = middle};
    const auto relicX = [&] {
        draw();
        EXPECT_EQ(count("shrine"), 1U);
        EXPECT_EQ(count("relic"), 1U);
        return first("relic").centre.x;
    };
    EXPECT_NEAR(relicX(), middle.x, 1);
    flag(join("Ada", {300, 300}), UnitFlag::Carrying);
    standing.errand->carrier = units[0].player;
    EXPECT_NEAR(relicX(), 300, 1);
    units[0].flags = 0;
    standing.errand->carrier = PlayerId::None;
    standing.errand->place = {400, 300};
    EXPECT_NEAR(relicX(), 400, 1);
}

TEST_F(FortPicture, TheOverlayNamesEachPlaceWhereTheHordeIsWrong) {
    overlay.flow = true;
    belief.towers = {centreOf(build("tower", {10, 10}).corner)};
    draw();
    EXPECT_TRUE(says("What the horde believes"));
    EXPECT_FALSE(says("unknown") || says("no longer there"));
    build("catapult", {15, 10});
    belief.towers.push_back(centreOf(build("decoy", {20, 10}).corner));
    belief.towers.push_back(centreOf({25, 10}));
    draw();
    EXPECT_TRUE(says("unknown") && says("decoy, believed") && says("no longer there"));
    overlay.flow = false;
    EXPECT_TRUE(draw().labels.empty());
}

TEST_F(FortPicture, TheOverlayShadesTheCellsThatAreBelievedDangerous) {
    overlay.flow = true;
    belief.danger = {.cellTiles = 4, .columns = 3, .cells = {0, 0, 0, 0, 40, 0}};
    EXPECT_EQ(eastmostOf(draw().floor), 8 * tileSize);
}

TEST_F(FortPicture, EverythingAtOnceTakesSixCalls) {
    standing.phase = Phase::Night;
    standing.bell = true;
    standing.errand = {.type = Errand::Type::Rescue, .site = middle, .place = middle};
    overlay.flow = true;
    int made = 0;
    for (const Kind& each : rules.kinds) {
        const Tile tile{2 + 3 * (made % 12), 2 + 3 * (made / 12)};
        ++made;
        if (each.obstacle != Obstacle::None) {
            build(each.name, tile);
        } else {
            flag(add(each.name, centreOf(tile)), UnitFlag::OnGuard);
        }
    }
    EXPECT_EQ(draw().drawCalls(), 6);
    EXPECT_EQ(count("unknown"), 0U);
}

} // namespace
} // namespace stockade
