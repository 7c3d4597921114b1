#include "client/audio/audio.hpp"
#include "client/audio/listener.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "tests/client/test_scene/test_scene.hpp"
#include "tests/support/systems.hpp"

#include <gtest/gtest.h>

#include <set>

namespace stockade {
namespace {

class Hearing : public testing::Test, protected TestScene {
protected:
    [[nodiscard]] Cue deathAt(Vec2 offset) const {
        return {.type = Cue::Type::Death, .kind = kind("swarmling"), .position = middle + offset};
    }

    std::vector<PlacedSound> hear(const std::vector<Cue>& cues, float seconds = 1) {
        const std::span<const PlacedSound> heard = listener_.listen(cues, rules, middle, seconds);
        return {heard.begin(), heard.end()};
    }

private:
    Listener listener_;
};

TEST_F(Hearing, ASoundComesFromItsSideAndFadesWithDistance) {
    const PlacedSound near = hear({deathAt({200, 0})}).at(0);
    const PlacedSound far = hear({deathAt({-600, 0})}).at(0);
    EXPECT_GT(near.pan, 0);
    EXPECT_LT(far.pan, -near.pan);
    EXPECT_LT(far.gain, near.gain / 2);
    EXPECT_TRUE(hear({deathAt({0, Listener::earshot})}).empty());
}

TEST_F(Hearing, TheHornIsHeardAllOverTheMap) {
    const PlacedSound horn = hear({{.type = Cue::Type::Dusk, .position = {9000, 9000}}}).at(0);
    EXPECT_EQ(horn.name, "horn");
    EXPECT_EQ(horn.pan, 0);
}

TEST_F(Hearing, AThousandDeathsAtOnceAreOneSoundTheNearest) {
    std::vector<Cue> cues(1000, deathAt({-400, 0}));
    cues[500] = deathAt({50, 0});
    const std::vector<PlacedSound> heard = hear(cues);
    ASSERT_EQ(heard.size(), 1U);
    EXPECT_GT(heard[0].pan, 0);
}

TEST_F(Hearing, ASoundRestsUnlessAMuchLouderOneCutsIn) {
    EXPECT_EQ(hear({deathAt({600, 0})}).size(), 1U);
    EXPECT_EQ(hear({deathAt({600, 0})}, 0.01F).size(), 0U);
    EXPECT_EQ(hear({deathAt({20, 0})}, 0.01F).size(), 1U);
    EXPECT_EQ(hear({deathAt({20, 0})}, 0.2F).size(), 1U);
}

TEST_F(Hearing, TheMusicFollowsTheFightAndStopsForTheFanfare) {
    EXPECT_EQ(tuneFor({.mode = Mode::Survival}), Tune::Day);
    EXPECT_EQ(tuneFor({.mode = Mode::Survival, .phase = Phase::Night}), Tune::Night);
    EXPECT_EQ(tuneFor({.mode = Mode::Versus}), Tune::Night);
    EXPECT_EQ(tuneFor({.mode = Mode::Survival, .phase = Phase::Over}), std::nullopt);
}

TEST_F(Hearing, TheNightsMusicFollowsTheDirector) {
    const auto at = [](Phase phase, Pace pace) { return swellFor({.phase = phase, .pace = pace}); };
    EXPECT_GT(at(Phase::Night, Pace::Peak), at(Phase::Night, Pace::BuildUp));
    EXPECT_LT(at(Phase::Night, Pace::Relief), at(Phase::Night, Pace::BuildUp));
    EXPECT_EQ(at(Phase::Day, Pace::Relief), 1);
}

TEST_F(Hearing, EachTopicOfTheHordeAndTheErrandsHasASoundOfItsOwn) {
    using enum Announcement::Topic;
    std::set<std::string_view> names;
    for (const auto topic : {Alarm, Scout, Learned, Errand, ErrandWon, ErrandLost, Bell, Seized, Outwitted})
        names.insert(soundOf(soundOf(topic).value()).name);
    EXPECT_EQ(names.size(), 9U);
}

TEST_F(Hearing, EverySoundHasAFileAndEveryFileIsPlayed) {
    std::set<std::string> played;
    const auto note = [&](const Cue& cue) {
        if (const std::optional<Sound> sound = soundOf(cue, rules)) played.emplace(sound->name);
    };
    for (std::size_t row = 0; row <= rowOf(Cue::Type::Dawn); ++row) {
        const auto type = static_cast<Cue::Type>(row);
        for (const Kind& each : rules.kinds) {
            for (const bool own : {false, true}) note({.type = type, .kind = kind(each.name), .own = own});
        }
        for (const Weapon& each : rules.weapons) note({.type = type, .weapon = weapon(each.name)});
    }
    for (std::size_t row = 0; row <= rowOf(InterfaceSound::Lose); ++row)
        played.emplace(soundOf(static_cast<InterfaceSound>(row)).name);
    std::set<std::string> files;
    for (const auto& file : std::filesystem::directory_iterator(assetFolder() / "sound/effects"))
        files.insert(pathText(file.path().stem()));
    EXPECT_EQ(played, files);
}

/// OpenAL reads its settings once in a process, so each driver gets a process of its own.
[[noreturn]] void playWith(const char* driver) {
    setVariable("ALSOFT_DRIVERS", driver);
    bool found = false;
    {
        Audio audio;
        TestScene test;
        audio.playMenu(1);
        audio.play(InterfaceSound::Confirm);
        audio.playMatch(test.scene(), {{Cue{.type = Cue::Type::Dusk}}}, TestScene::middle, 1);
        found = audio.hasDevice();
    }
    std::exit(found ? 1 : 0);
}

TEST(SoundDeathTest, WithNoDeviceTheTerminalStaysClear) {
    EXPECT_EXIT(playWith("none"), testing::ExitedWithCode(0), "^$");
}

TEST(SoundDeathTest, WithADeviceEveryFileLoadsAndPlaysWithoutComplaint) {
    EXPECT_EXIT(playWith("null"), testing::ExitedWithCode(1), "^$");
}

} // namespace
} // namespace stockade
