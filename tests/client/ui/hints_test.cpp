#include "client/profile/files/profile_files.hpp"
#include "client/ui/widgets/theme.hpp"
#include "tests/client/ui/ui_harness.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace stockade::ui {
namespace {

/// A player who learnt all that the last release taught.
class Veteran : public UiHarness {
public:
    Veteran() {
        profile.progress = parseProgress(R"(version = 1
lessons = ["move", "strike", "shoot", "dash", "goal", "build", "chop", "ready", "repair", "overlay", "journal"])",
                                         "progress.toml")
                               .content;
        match.settle();
        enter();
    }

    /// For how many of the next seconds a text is on screen.
    int secondsShowing(std::string_view text, int seconds = 120) {
        int shown = 0;
        for (int second = 0; second < seconds; ++second) {
            wait(1);
            shown += shows(text) ? 1 : 0;
        }
        return shown;
    }
};

struct Occasion {
    std::string_view words;
    std::function<void(FakeFeed&)> arise;
};

std::vector<Occasion> occasions() {
    const auto nightAtTheWall = [](FakeFeed& match) {
        match.raise("wall", {0, -3});
        match.standing.phase = Phase::Night;
    };
    return {
        {"today's errand", [](FakeFeed& match) { match.standing.errand.emplace(); }},
        {"their cones",
         [](FakeFeed& match) {
             match.place("stalker", {300, 0}).flags = static_cast<std::uint8_t>(UnitFlag::OnGuard);
         }},
        {"Hunt the scout", [](FakeFeed& match) { match.place("scout", {300, 0}).state = State::Probe; }},
        {"far from water",
         [](FakeFeed& match) { match.place("serpent", {300, 0}).flags = static_cast<std::uint8_t>(UnitFlag::Boss); }},
        {"will choke her",
         [](FakeFeed& match) { match.standing.forecast.kinds = {match.rules.kindNamed("hag").value()}; }},
        {"danger that it knows", [](FakeFeed& match) { match.belief.towers = {{}}; }},
        {"a decoy",
         [](FakeFeed& match) {
             match.belief.towers = {{}};
             match.standing.night = 3;
         }},
        {"shoot over it", nightAtTheWall},
        {"has torches",
         [](FakeFeed& match) {
             match.raise("tower", {2, 2});
             match.standing.phaseEnds = Tick{600};
         }},
        {"has traps", [](FakeFeed& match) { match.standing.night = 2; }},
        {"from a quarry", [](FakeFeed& match) { match.standing.night = 3; }},
        {"improves a tower",
         [](FakeFeed& match) {
             match.raise("tower", {2, 2});
             match.standing.stone = 50;
             match.standing.night = 2;
         }},
        {"sets villagers to", [](FakeFeed& match) { match.raise("quarry", {9, 9}); }},
        {"rings the bell",
         [](FakeFeed& match) {
             match.place("lumberjack", {}).state = State::Panic;
             match.standing.phase = Phase::Night;
         }},
        {"Stalkers pin", [](FakeFeed& match) { match.own->abilities.pinned = true; }},
        {"A spitter",
         [=](FakeFeed& match) {
             nightAtTheWall(match);
             match.place("spitter", {0, -300}).state = State::Shoot;
         }},
        {"A wisp has", [](FakeFeed& match) { match.place("wisp", {300, 0}).state = State::Abduct; }},
    };
}

TEST(Hints, EachIsGivenWhenItFirstMattersAndOnlyOnce) {
    for (const Occasion& occasion : occasions()) {
        SCOPED_TRACE(occasion.words);
        Veteran player;
        EXPECT_EQ(player.secondsShowing(occasion.words, 20), 0);
        occasion.arise(player.match);
        EXPECT_NEAR(player.secondsShowing(occasion.words), 8, 1);
        player.enter();
        EXPECT_EQ(player.secondsShowing(occasion.words, 20), 0);
    }
}

TEST(Hints, ThatAreAllDueComeOneAtATimeWithPauses) {
    Veteran player;
    player.match.standing.errand.emplace();
    player.match.belief.towers = {{}};
    player.match.standing.night = 4;
    std::string_view last;
    int given = 0;
    for (int second = 0; second < 120; ++second) {
        std::string_view now;
        for (const Occasion& occasion : occasions()) now = player.shows(occasion.words) ? occasion.words : now;
        EXPECT_TRUE(now.empty() || last.empty() || now == last) << now << " follows " << last;
        given += !now.empty() && last.empty() ? 1 : 0;
        last = now;
        player.wait(1);
    }
    EXPECT_EQ(given, 6);
}

TEST(Hints, WaitWhileThePlayerBuildsUnlessUrgent) {
    Veteran player;
    player.tap("B");
    player.match.standing.errand.emplace();
    player.match.place("scout", {300, 0}).state = State::Probe;
    EXPECT_GT(player.secondsShowing("Hunt the scout"), 0);
    player.tap("B");
    EXPECT_NEAR(player.secondsShowing("today's errand"), 8, 1);
}

TEST(Hints, AreNotUsedUpBehindTheOverlaysKeys) {
    Veteran player;
    player.match.greeting.overlayAllowed = true;
    player.tap("I");
    player.match.standing.errand.emplace();
    EXPECT_EQ(player.secondsShowing("today's errand", 20), 0);
    player.tap("I");
    EXPECT_NEAR(player.secondsShowing("today's errand"), 8, 1);
}

TEST(Hints, OfFightingWaitForAMonsterThatIsAwake) {
    Veteran player;
    player.profile.progress.lessons.erase("strike");
    UnitSighting& spitter = player.match.place("spitter", {300, 0});
    EXPECT_EQ(player.secondsShowing("to strike", 5), 0);
    spitter.state = State::Chase;
    EXPECT_EQ(player.secondsShowing("to strike", 5), 5);
}

TEST(Hints, DoNotTellAPinnedPlayerToShoot) {
    Veteran player;
    player.profile.progress.lessons.erase("shoot");
    player.match.place("stalker", {30, 0}).state = State::Pin;
    player.match.own->abilities.pinned = true;
    EXPECT_EQ(player.secondsShowing("to shoot", 30), 0);
    player.match.own->abilities.pinned = false;
    EXPECT_GT(player.secondsShowing("to shoot", 5), 0);
}

TEST(Hints, OneWhoseMomentPassesStaysLongEnoughToRead) {
    Veteran player;
    player.match.own->abilities.pinned = true;
    player.wait(0);
    player.match.own->abilities.pinned = false;
    EXPECT_NEAR(player.secondsShowing("Stalkers pin"), 4, 1);
    EXPECT_TRUE(player.profile.progress.lessons.contains("pinned"));
}

TEST(Hints, AllFitTheSmallestWindow) {
    Veteran player;
    for (const Lesson& lesson : lessonsFor(player.screen->view(), {})) {
        EXPECT_LT(promptWidth(player.canvas, lesson.text, lightText.sized(16)), Canvas::minSize.x - 24) << lesson.text;
    }
}

} // namespace
} // namespace stockade::ui
