#include "shared/math/angle.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace stockade::ui {
namespace {

class InMatch : public testing::Test, public UiHarness {
protected:
    InMatch() { enter(); }

    [[nodiscard]] float aimFrom(float degrees) const { return std::abs(turnBetween(degrees, input.aimDegrees())); }

    void offerUpgrades() {
        match.own->offers = {UpgradeId{4}, UpgradeId{5}, UpgradeId{6}};
        wait(0);
    }

    void end(Outcome outcome) {
        match.standing.phase = Phase::Over;
        match.standing.outcome = outcome;
        wait(0);
    }
};

TEST_F(InMatch, AKeyIsInputOnTheFrameThatItIsPressed) {
    hold("D"_key);
    EXPECT_EQ(input.moveX, 127);
    hold("Up"_key);
    EXPECT_NEAR(std::hypot(input.moveX, input.moveY), 127, 1);
    tap("Space");
    EXPECT_TRUE(input.strike);
    wait(0);
    EXPECT_FALSE(input.strike);
}

TEST_F(InMatch, ClassicSteeringDrivesAndTurnsAtFullRateTogether) {
    profile.preferences.classicSteering = true;
    hold("W"_key);
    hold("A"_key);
    EXPECT_EQ(input, (PlayerInput{.moveX = -127, .moveY = -127, .classic = true}));
}

TEST_F(InMatch, ShootingHoldsTheFacing) {
    hold("D"_key);
    hold("F"_key);
    release("D"_key);
    hold("A"_key);
    EXPECT_EQ(input.moveX, -127);
    EXPECT_TRUE(input.aiming);
    EXPECT_LT(aimFrom(0), 1);
}

TEST_F(InMatch, AimAssistFindsAFoeNearTheFacingButNotBehindRock) {
    match.own->motion.facing = 0;
    match.place("lumberjack", {100, 0});
    match.place("stalker", directionOf(20) * 200);
    hold("F"_key);
    EXPECT_LT(aimFrom(20), 1);
    match.grid.setTerrain(tileAt(match.focus() + directionOf(20) * 100), Terrain::Rock);
    wait(0);
    EXPECT_LT(aimFrom(0), 1);
}

TEST_F(InMatch, TheMouseAimsUntilItIsLeftAlone) {
    pointAt(canvas.size / 2 - Vec2{100, 0});
    EXPECT_LT(aimFrom(180), 1);
    wait(5);
    hold("F"_key);
    EXPECT_LT(aimFrom(match.own->motion.facing), 1);
}

TEST_F(InMatch, WalkingWithTheKeyHeldLaysARowOfWallsWithNoGap) {
    tap("B");
    hold("Space"_key);
    EXPECT_FALSE(input.strike);
    match.own->motion.position.x += 3 * tileSize;
    wait(0);
    wait(0);
    const std::vector<BuildOrder> row = orders<BuildOrder>();
    ASSERT_EQ(row.size(), 4U);
    for (int wall = 0; wall < 4; ++wall) {
        EXPECT_EQ(match.rules[row[wall].kind].name, "wall");
        EXPECT_EQ(row[wall].corner, (Tile{30 + wall, 31}));
    }
}

TEST_F(InMatch, WhatIsOfferedFollowsTheFeaturesAndNotTheModesName) {
    match.standing.features = {.nights = true};
    tap("B");
    EXPECT_TRUE(shows("Ready"));
    EXPECT_FALSE(shows("Build"));
    EXPECT_FALSE(shows("Demolish"));

    match.standing.features = {.building = true};
    tap("R");
    EXPECT_FALSE(shows("Ready"));
    EXPECT_TRUE(orders<ReadyOrder>().empty());
    tap("B");
    EXPECT_TRUE(shows("Demolish"));
}

TEST_F(InMatch, ARefusedSiteSaysWhyAndOrdersNothing) {
    match.standing.wood = 0;
    tap("B,Space");
    EXPECT_TRUE(shows("Not enough wood"));
    EXPECT_TRUE(sent.empty());
    tap("Escape");
    EXPECT_EQ(title(), "Playing");
    EXPECT_FALSE(screen->buildSite());
}

TEST_F(InMatch, ABannerMovesToTheCornerWhileThePlayerBuilds) {
    match.events.announcements = {{Announcement::Topic::Dusk, "Eyes in the wood"}};
    wait(0);
    EXPECT_NEAR(boxOf("Eyes in").centre().x, canvas.size.x / 2, 1);
    tap("B");
    EXPECT_LT(boxOf("Eyes in").max.x, canvas.size.x / 4);
}

TEST_F(InMatch, ALongTeamLeavesOutThoseWhoAreAway) {
    match.join("Gone").away = true;
    for (int player = 0; player < 5; ++player) match.join("Friend").position.x += 100;
    wait(0);
    EXPECT_TRUE(shows("and 1 more") && !shows("Gone"));
}

TEST_F(InMatch, ChatTakesTheKeysAndSendsCleanText) {
    tap("Enter");
    hold("W"_key);
    type("  to the   gate ");
    EXPECT_EQ(input, PlayerInput{});
    tap("Enter");
    EXPECT_EQ(std::get<Say>(sent.at(0)).text, "to the gate");
}

TEST_F(InMatch, ChatFadesButStaysInTheHistory) {
    match.events.chat = {{PlayerId{1}, "Bram", "{Escape} {}"}};
    wait(0);
    EXPECT_TRUE(shows("Bram: {Escape} {}"));
    wait(20);
    EXPECT_FALSE(shows("Bram"));
    tap("Enter");
    EXPECT_TRUE(shows("Bram: {Escape} {}"));
}

TEST_F(InMatch, TheLongestChatShowsInTheSmallestWindow) {
    canvas.size = Canvas::minSize;
    match.events.chat = {{PlayerId{1}, "Bram", std::string(400, 'W')}};
    wait(0);
    EXPECT_TRUE(shows("Bram:"));
}

TEST_F(InMatch, PingsWhereThePlayerStandsOrWhereThePinIs) {
    tap("C,M,Right,Enter,M");
    EXPECT_EQ(std::get<MapPingRequest>(sent.at(0)).place, match.focus());
    EXPECT_GT(std::get<MapPingRequest>(sent.at(1)).place.x, match.focus().x);
    EXPECT_EQ(title(), "Playing");
}

TEST_F(InMatch, ThePaperMapIsPaintedOnce) {
    tap("M");
    const std::shared_ptr<const Picture> painted = canvas.lastPicture;
    tap("M");
    EXPECT_NE(canvas.lastPicture, painted);
    tap("M");
    EXPECT_EQ(canvas.lastPicture, painted);
}

TEST_F(InMatch, OfTwoArrowsThatPointOneWayTheMoreUrgentIsShown) {
    RosterEntry& bram = match.join("Bram");
    bram.position = match.focus() + Vec2{900, 0};
    match.events.pings = {{.from = bram.id, .place = bram.position}};
    const auto count = [this](std::string_view icon) { return std::ranges::count(canvas.sprites, icon); };
    wait(0);
    const auto pings = count("icon.ping");
    const auto hearts = count("icon.heart");
    bram.down = true;
    wait(0);
    EXPECT_EQ(count("icon.ping"), pings - 1);
    EXPECT_EQ(count("icon.heart"), hearts + 1);
}

TEST_F(InMatch, TheMapShowsFriendsButNotRivals) {
    match.join("Bram");
    wait(0);
    tap("M");
    EXPECT_TRUE(shows("Bram"));
    match.standing.features = featuresOf(match.standing.mode = Mode::Versus);
    wait(0);
    EXPECT_FALSE(shows("Bram"));
}

TEST_F(InMatch, TheLastBlowsOfANightDoNotPickAnUpgrade) {
    offerUpgrades();
    EXPECT_EQ(title(), "Pick an upgrade");
    tap("Enter");
    wait(1);
    tap("Space");
    EXPECT_TRUE(sent.empty());
    tap("2");
    EXPECT_EQ(orders<PickOrder>().at(0).upgrade, UpgradeId{5});
}

TEST_F(InMatch, AnUpgradeCanBePutOff) {
    offerUpgrades();
    tap("Escape");
    wait(1);
    EXPECT_EQ(title(), "Playing");
    tap("U");
    EXPECT_EQ(title(), "Pick an upgrade");
}

TEST_F(InMatch, TheCardsOfAMatchThatIsOverGiveWayToItsSummary) {
    offerUpgrades();
    end(Outcome::Lost);
    wait(0);
    EXPECT_EQ(title(), "The village has fallen");
}

TEST_F(InMatch, AWonMatchOffersEndlessPlayAndItsSummaryGoesWhenThatBegins) {
    end(Outcome::Won);
    EXPECT_EQ(title(), "Victory");
    wait(2);
    tap("Enter");
    EXPECT_TRUE(orders<ReadyOrder>().at(0).ready);
    match.standing.phase = Phase::Day;
    wait(0);
    EXPECT_EQ(title(), "Playing");
}

TEST_F(InMatch, ASoloSummaryNeitherCountsDownNorHoldsUpEndlessPlay) {
    alone = true;
    enter();
    end(Outcome::Won);
    wait(2);
    EXPECT_FALSE(shows("A new match begins"));
    tap("Enter");
    EXPECT_TRUE(orders<ReadyOrder>().at(0).ready);
    EXPECT_EQ(title(), "Playing");
}

TEST_F(InMatch, ASummaryThatWasClosedSaysHowToGetItBack) {
    end(Outcome::Lost);
    tap("Escape");
    EXPECT_TRUE(shows("Back to the summary"));
    tap("Tab");
    EXPECT_EQ(title(), "The village has fallen");
}

TEST_F(InMatch, AWeaponsCardCountsItsShotsAndItsFire) {
    match.own->offers = {match.rules.upgradeNamed("knives").value(), match.rules.upgradeNamed("fire_pots").value()};
    wait(1);
    EXPECT_TRUE(shows("5 shots of"));
    EXPECT_TRUE(shows("Burns for"));
}

TEST_F(InMatch, TheJournalOpensOnACreatureThatWasMetAndOnTonight) {
    profile.progress.creaturesMet = {"brute"};
    match.standing.night = 3;
    tap("J,Page Down");
    EXPECT_TRUE(shows("Brute"));
    tap("Page Down");
    EXPECT_TRUE(shows(match.rules.story[2].substr(0, 20)));
}

TEST_F(InMatch, AHintGoesForGoodOnceFollowed) {
    EXPECT_TRUE(shows("Move with"));
    tap("W");
    EXPECT_FALSE(shows("Move with"));
    enter();
    EXPECT_FALSE(shows("Move with"));
}

TEST_F(InMatch, TheHudNamesTheKeysAsTheyAreBound) {
    profile.preferences.bindings.bind(Action::Map, 0, "F9"_key);
    tap("M");
    EXPECT_TRUE(shows("F9"));
    tap("F9");
    EXPECT_EQ(title(), "Map");
}

TEST_F(InMatch, TheBestiaryHoldsOnlyCreaturesThatWereMet) {
    tap("J,Page Down");
    EXPECT_TRUE(shows("You have not met"));
    match.place("stalker", {100, 0});
    wait(0);
    EXPECT_TRUE(shows("Stalker"));
}

TEST_F(InMatch, TheOverlayIsAskedForOnlyWhereItIsAllowed) {
    tap("I");
    EXPECT_FALSE(screen->aiOverlayRequest().any());
    EXPECT_TRUE(shows("This server does not show"));
    match.greeting.overlayAllowed = true;
    wait(0);
    tap("G");
    EXPECT_TRUE(screen->overlay().graph && !screen->aiOverlayRequest().any());
    tap("G,I,P");
    const AiOverlayRequest request = screen->aiOverlayRequest();
    EXPECT_TRUE(request.flow && request.minds && request.paths);
    tap("G,I,P");
    EXPECT_FALSE(screen->aiOverlayRequest().any());
}

TEST_F(InMatch, ABossOfAnySizeHasItsHealthAtTheSideOfTheHud) {
    match.standing.phase = Phase::Night;
    match.place("warlord", {500, 0});
    wait(0);
    EXPECT_FALSE(shows("Warlord"));
    match.place("brute", {500, 0});
    match.units.back().flags = static_cast<std::uint8_t>(UnitFlag::Boss);
    wait(0);
    EXPECT_GT(boxOf("Brute").min.x, canvas.size.x * 0.75F);
}

TEST_F(InMatch, VersusNamesALeaderOnlyIfThereIsOne) {
    match.standing.features = featuresOf(match.standing.mode = Mode::Versus);
    match.join("Bram").tally.score = 2;
    wait(0);
    EXPECT_TRUE(shows("Bram leads with 2"));
    match.roster[0].tally.score = 2;
    wait(0);
    EXPECT_TRUE(shows("2 are level on 2"));
}

TEST_F(InMatch, TheScoreboardListsThePlayersUpgrades) {
    const auto named = [&](const char* name) { return match.rules.upgradeNamed(name).value(); };
    match.own->upgrades = {named("might"), named("spear"), named("might")};
    tap("Tab");
    EXPECT_TRUE(shows("Your upgrades: Might ×2"));
}

TEST_F(InMatch, TheScoreboardOffersAVoteToKick) {
    const PlayerId bram = match.join("Bram").id;
    wait(0);
    tap("Tab,Down,Enter,Left,Enter");
    EXPECT_EQ(std::get<KickVote>(sent.at(0)).against, bram);
}

TEST_F(InMatch, ASpectatorFollowsPlayersOrLooksAround) {
    match.own.reset();
    match.join("Gone").away = true;
    match.join("{B}ram").position = {700, 700};
    match.standing.features = featuresOf(match.standing.mode = Mode::Versus);
    enter();
    tap("Space");
    EXPECT_TRUE(shows("Watching") && shows("{B}ram"));
    EXPECT_EQ(screen->lookingAt(), (Vec2{700, 700}));
    hold("D"_key);
    tap("B,R,C");
    EXPECT_GT(screen->lookingAt().x, 700);
    EXPECT_TRUE(sent.empty());
}

TEST_F(InMatch, AReplayPausesSeeksAndEarnsNothing) {
    match.place("stalker", {100, 0});
    enter(false);
    screen->playback = Playback{.position = 7, .length = 60};
    tap("Space,Up,Right");
    EXPECT_TRUE(screen->playback->paused);
    EXPECT_EQ(screen->playback->speed, 2);
    EXPECT_EQ(screen->playback->position, 12);
    tap("Left,Left,Left");
    EXPECT_EQ(screen->playback->position, 0);
    EXPECT_TRUE(profile.progress.creaturesMet.empty());
}

TEST_F(InMatch, AReplayThatHasEndedPlaysAgainWithoutItsLastWords) {
    enter(false);
    screen->playback = Playback{.position = 60, .length = 60};
    match.events.chat = {{PlayerId{1}, "Bram", "good game"}};
    tap("Space");
    EXPECT_FALSE(screen->playback->paused);
    EXPECT_EQ(screen->playback->position, 0);
    EXPECT_TRUE(shows("good game"));
    match.events.newMatch = true;
    wait(0);
    EXPECT_FALSE(shows("good game"));
}

} // namespace
} // namespace stockade::ui
