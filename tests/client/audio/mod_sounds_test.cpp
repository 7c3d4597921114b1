#include "client/audio/listener.hpp"
#include "client/audio/mod_sounds.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "tests/client/test_scene/test_scene.hpp"
#include "tests/sample_media/sample_media.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::ElementsAre;

Bytes roar() {
    const std::string bytes = readFile(assetFolder() / "sound/effects/roar.ogg", maxMediaFileBytes);
    return {bytes.begin(), bytes.end()};
}

class ModdedSounds : public testing::Test, protected TestScene {
protected:
    std::string heard(const Cue& cue) const {
        Listener listener(sounds);
        return std::string(listener.listen({&cue, 1}, rules, cue.position, 1)[0].name);
    }

    std::shared_ptr<const ModSounds> sounds;
};

TEST_F(ModdedSounds, AreHeardInPlaceOfTheGamesOwn) {
    const std::string sword = rules[rules.player.strike].name;
    sounds = std::make_shared<ModSounds>(
        mediaOf({{"sounds/a.ogg", roar(), {MediaOwner::Kind, "stalker", MediaPurpose::DeathSound}},
                 {"sounds/b.wav", rampWav(3, 10, 8000, 2), {MediaOwner::Weapon, sword, MediaPurpose::AttackSound}}}));
    EXPECT_EQ(heard({.type = Cue::Type::Death, .kind = kind("stalker")}), "mod/0");
    EXPECT_EQ(heard({.type = Cue::Type::Hurt, .kind = kind("stalker")}), "hit");
    EXPECT_EQ(heard({.type = Cue::Type::Death, .kind = kind("swarmling")}), "squish");
    EXPECT_EQ(heard({.type = Cue::Type::Strike, .kind = kind("player"), .weapon = rules.player.strike}), "mod/1");
    EXPECT_GT(sounds->recordings().at("mod/0").samples.size(), 5000U);
    EXPECT_THAT(sounds->recordings().at("mod/1").samples, ElementsAre(10, 12, 14)) << "stereo is mixed to one channel";
}

TEST_F(ModdedSounds, OneThatCannotBeDecodedIsNamedAndTheGamesOwnIsHeard) {
    Bytes damaged = roar();
    damaged.at(200) ^= 0xFFU;
    sounds = std::make_shared<ModSounds>(
        mediaOf({{"sounds/a.ogg", damaged, {MediaOwner::Kind, "stalker", MediaPurpose::HurtSound}}}));
    EXPECT_THAT(sounds->faults(), ElementsAre("sounds/a.ogg: the sound is damaged"));
    EXPECT_EQ(heard({.type = Cue::Type::Hurt, .kind = kind("stalker")}), "hit");
}

} // namespace
} // namespace stockade
