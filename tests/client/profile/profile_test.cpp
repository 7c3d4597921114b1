#include "client/profile/files/profile_files.hpp"
#include "client/profile/profile.hpp"
#include "client/profile/progress/journal_progress.hpp"
#include "client/profile/settings/display_modes.hpp"
#include "shared/os/files.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

#include <regex>

namespace stockade {
namespace {

std::string textOf(const std::filesystem::path& file) { return readFile(file, Profile::maxFileBytes); }
std::string firstSettings() { return textOf(fixture("profile/v1/settings.toml")); }
std::string firstProgress() { return textOf(fixture("profile/v1/progress.toml")); }

Preferences settingsIn(std::string_view text) { return parsePreferences(text, "file").content; }
PlayerProgress progressIn(std::string_view text) { return parseProgress(text, "file").content; }

Parsed<Preferences> readSettings(std::string_view text) { return parsePreferences(text, "file"); }
Parsed<PlayerProgress> readProgress(std::string_view text) { return parseProgress(text, "file"); }

template <class Parse>
std::string refusalOf(Parse parse, std::string_view text) {
    try {
        return parse(text).faults.at(0);
    } catch (const BadInput& fault) {
        return fault.what();
    }
}

TEST(ProfileFiles, ReadsTheFirstVersionOfSettings) {
    Preferences expected{.name = "Åsa",
                         .display = {Resolution{1024, 768}, true, false},
                         .interfaceSize = 120,
                         .zoom = 150,
                         .shake = false,
                         .hints = false,
                         .volume = 60,
                         .effectsVolume = 50,
                         .musicVolume = 0,
                         .classicSteering = true,
                         .mouseAim = false,
                         .aimAssist = false,
                         .recordMatches = false,
                         .hostPort = 7800,
                         .hostLocally = true};
    expected.bindings.bind(Action::Map, 0, "N"_key);
    expected.bindings.bind(Action::Strike, 0, "Right Ctrl"_key);
    EXPECT_EQ(settingsIn(firstSettings()), expected);
    EXPECT_EQ(settingsIn(toToml(expected)), expected);
}

TEST(ProfileFiles, ReadsTheFirstVersionOfProgress) {
    const PlayerProgress expected{.nightsCleared = 4,
                                  .quests = {{"hundred_cuts", 37}},
                                  .creaturesMet = {"brute", "stalker"},
                                  .lessons = {"move"},
                                  .maps = {{"greenvale", 4, {{"T.~", "WH#"}}}},
                                  .servers = {"example.org:7777"},
                                  .unfinished =
                                      UnfinishedMatch{{"riverford", Mode::Survival, Difficulty::Hard, 2}, 3, 1},
                                  .lastMatch = {"arena", Mode::Versus, Difficulty::Easy, 1}};
    EXPECT_EQ(progressIn(firstProgress()), expected);
    EXPECT_EQ(progressIn(toToml(expected)), expected);
}

TEST(ProfileFiles, KeepTheHubAndTheFavourites) {
    const Preferences chosen{.hostPublicly = true, .hostUpnp = true, .hub = "hub.example"};
    EXPECT_EQ(settingsIn("hosting.public = true\nhosting.upnp = true\nnetwork.hub = 'hub.example'"), chosen);
    EXPECT_EQ(settingsIn(toToml(chosen)), chosen);
    const PlayerProgress progress{.favourites = {"7K3M-Q9TD-X2AB@hub.example", "example.org:7777"}};
    EXPECT_EQ(progressIn(toToml(progress)), progress);
}

TEST(ProfileFiles, ReadsAFileAsWindowsSavesIt) {
    const std::string saved = "\xEF\xBB\xBF" + std::regex_replace(firstSettings(), std::regex("\n"), "\r\n");
    EXPECT_EQ(settingsIn(saved), settingsIn(firstSettings()));
}

TEST(ProfileFiles, IgnoresLetterCaseInKeysAndValues) {
    const Preferences chosen = settingsIn("[Display]\nZOOM = 150\nResolution = '1024X768'\n[KEYS]\nMap = ['page up']");
    EXPECT_EQ(chosen.zoom, 150);
    EXPECT_EQ(chosen.display.resolution, (Resolution{1024, 768}));
    EXPECT_EQ(chosen.bindings.actionOf("Page Up"_key), Action::Map);
}

TEST(ProfileFiles, OneKeyNeedsNoList) {
    EXPECT_EQ(settingsIn("keys.map = 'N'").bindings.actionOf("N"_key), Action::Map);
}

TEST(ProfileFiles, KeepsAnyTextThatAServerInvents) {
    const PlayerProgress progress{.quests = {{"a.b \"c\"\n[d]", 1}}, .creaturesMet = {"'\\\x01"}};
    EXPECT_EQ(progressIn(toToml(progress)), progress);
    EXPECT_EQ(
        progressIn(toToml(PlayerProgress{.nightsCleared = 3, .creaturesMet = {"not \xFF UTF-8 \xC3"}})).nightsCleared,
        3);
}

TEST(ProfileFiles, NamesTheLineAndTheKeyThatItRefuses) {
    for (const auto& [text, message] : std::initializer_list<std::pair<const char*, const char*>>{
             {"\n[sound]\nvolume = 101", "file:3: sound.volume must be a whole number from 0 to 100"},
             {"sound.volume = 0.5", "file:1: sound.volume must be a whole number from 0 to 100"},
             {"play.hints = 'no'", "file:1: play.hints must be true or false"},
             {"display = 7", "file:1: display must be a table"},
             {"display.resolution = '640x480'",
              R"(file:1: display.resolution must be "desktop", or a size of at least "800x600")"},
             {"keys.map = ['Escape']", R"(file:1: keys.map must be keys that can be bound, not "Escape")"},
             {"keys.map = ['A', 'B', 'C', 'D']", "file:1: keys.map must be three keys at most"},
             {"version = 3", "file: written by a later version of Stockade"}}) {
        EXPECT_EQ(refusalOf(readSettings, text), message);
    }
    EXPECT_TRUE(refusalOf(readSettings, "\n\nname = ").starts_with("file:3: "));
    EXPECT_TRUE(refusalOf(readProgress, "[[maps]]\nrows = ['..', '.']").starts_with("file:2: rows must be"));
}

TEST(ProfileFiles, NamesEveryBadValueAndKeepsTheGoodOnes) {
    const Parsed<Preferences> read =
        readSettings("[sound]\nvolume = 101\nmusic = 5\neffects = 'x'\n[keys]\nmap = 7\n[display]\nzom = 3");
    EXPECT_EQ(read.content, Preferences{.musicVolume = 5});
    EXPECT_EQ(read.faults, (std::vector<std::string>{"file:2: sound.volume must be a whole number from 0 to 100",
                                                     "file:4: sound.effects must be a whole number from 0 to 100",
                                                     "file:6: keys.map must be a list",
                                                     "file:8: there is no setting called display.zom"}));
    const Parsed<PlayerProgress> progress = readProgress("lessons = [1]\nnights_cleared = 4\nmaps = [7]");
    EXPECT_EQ(progress.content.nightsCleared, 4);
    EXPECT_EQ(progress.faults.size(), 2U);
}

TEST(ProfileFiles, KeepsAMapsPathThatIsNotUtf8) {
    const PlayerProgress progress{.lastMatch = {"/maps/caf\xE9.tmx"}};
    EXPECT_EQ(progressIn(toToml(progress)), progress);
}

TEST(Progress, NoMapIsDroppedForANewOne) {
    PlayerProgress progress;
    for (std::size_t map = 0; map <= PlayerProgress::maxMaps; ++map) progress.rememberMap({std::to_string(map)});
    EXPECT_EQ(progress.maps.size(), PlayerProgress::maxMaps);
    EXPECT_EQ(progress.maps.back().name, "0");
}

TEST(ProfileFiles, RefusesEndlessNestingWithoutCrashing) {
    std::string dotted;
    for (int depth = 0; depth < 200'000; ++depth) dotted += "a.";
    for (const std::string& text : {dotted + "a = 1", "[" + dotted + "a]", "a = " + std::string(200'000, '[')}) {
        EXPECT_TRUE(refusalOf(readSettings, text).starts_with("file:1: "));
    }
}

class Profiles : public testing::Test {
protected:
    Profile open(const std::string& name = "default") const { return {name, scratch / "config", scratch / "data"}; }

    ScratchFolder scratch;
    std::filesystem::path settings = (scratch / "config/profiles/default/settings.toml").make_preferred();
};

TEST_F(Profiles, KeepsSettingsAndProgressApartByName) {
    {
        Profile profile = open();
        profile.preferences.zoom = 130;
        profile.progress.nightsCleared = 2;
        profile.save();
    }
    EXPECT_EQ(open().preferences.zoom, 130);
    EXPECT_EQ(open().progress.nightsCleared, 2);
    EXPECT_EQ(open("other").preferences.zoom, 100);
}

TEST_F(Profiles, ReportsADamagedFileAndNeverOverwritesIt) {
    writeFile(settings, "volume = = 3");
    Profile profile = open();
    EXPECT_EQ(profile.preferences, Preferences{});
    const std::vector<std::string> complaints = profile.takeComplaints();
    ASSERT_EQ(complaints.size(), 1U);
    EXPECT_TRUE(complaints[0].starts_with(settings.string() + ":1: "));
    profile.save();
    EXPECT_EQ(textOf(settings), "volume = = 3");
    profile.preferences.zoom = 130;
    profile.save();
    EXPECT_EQ(textOf(settings.string() + ".damaged"), "volume = = 3");
    EXPECT_EQ(settingsIn(textOf(settings)).zoom, 130);
}

TEST_F(Profiles, WarnsOfAMistypedSettingAndKeepsTheRest) {
    writeFile(settings, "[sound]\nvolume = 30\nmusik = 0\n");
    Profile profile = open();
    EXPECT_EQ(profile.preferences.volume, 30);
    EXPECT_TRUE(
        profile.takeComplaints().at(0).starts_with(settings.string() + ":3: there is no setting called sound.musik."));
}

TEST_F(Profiles, NamesTheEncodingOfAFileThatIsNotUtf8) {
    writeFile(settings, "version = 1\nname = '\xC5sa'");
    EXPECT_TRUE(open().takeComplaints().at(0).starts_with(settings.string() + ":2: this is not UTF-8"));
}

TEST_F(Profiles, KeepsACopyOfAFileWithComments) {
    writeFile(settings, "sound.volume = 30 # The neighbours.");
    Profile profile = open();
    profile.preferences.zoom = 130;
    profile.save();
    EXPECT_EQ(textOf(settings.string() + ".old"), "sound.volume = 30 # The neighbours.");
    EXPECT_EQ(settingsIn(textOf(settings)).volume, 30);
}

TEST_F(Profiles, AFailedWriteIsReportedOnceAndTriedAgain) {
    Profile profile = open();
    const std::filesystem::path file = profile.folder() / "progress.toml";
    create_directory(file);
    profile.progress.nightsCleared = 2;
    EXPECT_FALSE(profile.save());
    EXPECT_FALSE(profile.save());
    EXPECT_EQ(profile.takeComplaints().size(), 1U);
    remove(file);
    EXPECT_TRUE(profile.save());
    EXPECT_EQ(progressIn(textOf(file)).nightsCleared, 2);
}

TEST_F(Profiles, WritesThroughASymbolicLinkEvenToADamagedFile) {
    SKIP_ON_WINDOWS("symbolic links for ordinary users");
    create_directories(settings.parent_path());
    create_symlink(scratch / "dotfile", settings);
    for (const char* before : {"sound.volume = 30", "volume = = 3"}) {
        scratch.write("dotfile", before);
        Profile profile = open();
        profile.preferences.zoom = 130;
        profile.save();
        EXPECT_TRUE(is_symlink(settings));
        EXPECT_EQ(settingsIn(textOf(scratch / "dotfile")).zoom, 130);
    }
    EXPECT_EQ(textOf(scratch / "dotfile.damaged"), "volume = = 3");
}

TEST_F(Profiles, NewFoldersAreForTheirOwnerAlone) {
    Profile profile = open();
    profile.preferences.zoom = 130;
    profile.save();
    for (const char* folder : {"config", "config/profiles/default", "data", "data/profiles/default"}) {
        EXPECT_TRUE(isOwnersAlone(scratch / folder)) << folder;
    }
}

TEST_F(Profiles, LaterWindowsAreGuestsThatSaveNothing) {
    const Profile first = open();
    Profile second = open();
    const Profile third = open();
    EXPECT_FALSE(first.guest());
    EXPECT_TRUE(second.guest());
    EXPECT_NE(second.ownFolder(), third.ownFolder());
    second.preferences.zoom = 130;
    second.save();
    EXPECT_FALSE(std::filesystem::exists(settings));
}

TEST_F(Profiles, RefusesANameThatIsNoFolder) {
    for (const char* name : {"", "..", "a/b"}) EXPECT_THROW(open(name), BadInput) << name;
}

TEST(Bindings, AFileFromBeforeTheBellKeepsItsKeysAndGainsFreeOnes) {
    const auto read = [](const std::string& keys) {
        return parsePreferences("version = 1\n[keys]\n" + keys, "settings.toml").content.bindings;
    };
    const Bindings bindings = read("dash = ['V', '', 'Pad B']\nchat = ['T', 'H', '']");
    EXPECT_EQ(bindings.keysOf(Action::Dash), (KeySlots{"V"_key, Key::None, "Pad B"_key}));
    EXPECT_EQ(bindings.actionOf("T"_key), Action::Chat);
    EXPECT_EQ(bindings.keysOf(Action::Village), (KeySlots{"N"_key, Key::None, "Pad LT"_key}));
    EXPECT_EQ(bindings.keysOf(Action::Bell), (KeySlots{"Z"_key, Key::None, "Pad LS"_key}));
    EXPECT_EQ(read("bell = []").keysOf(Action::Bell), (KeySlots{Key::None, Key::None, Key::None}));
}

TEST(Bindings, AFileFromBeforeRolesSharesTheNextBuildingsButtonAndLosesNoKey) {
    const auto read = [](const std::string& keys) {
        return parsePreferences("version = 1\n[keys]\n" + keys, "settings.toml").content.bindings;
    };
    EXPECT_EQ(read("next_building = ['Q', '', 'Pad RB']"), Bindings());
    const Bindings bindings = read("next_building = ['Q', '', 'Pad LT']\ndash = ['X', 'Mouse 4', 'Pad RB']");
    EXPECT_EQ(bindings.keysOf(Action::Dash), (KeySlots{"X"_key, "Mouse 4"_key, "Pad RB"_key}));
    EXPECT_EQ(bindings.keysOf(Action::Ability), (KeySlots{"H"_key, Key::None, "Pad LT"_key}));
    EXPECT_EQ(bindings.label(Action::NextBuilding, true), "Pad LT");
}

TEST(Bindings, AKeyDoesOneThing) {
    Bindings bindings;
    EXPECT_EQ(bindings.bind(Action::Map, 0, "J"_key), Action::Journal);
    EXPECT_EQ(bindings.actionOf("J"_key), Action::Map);
    EXPECT_EQ(bindings.actionOf("M"_key), std::nullopt);
    EXPECT_EQ(bindings.keysOf(Action::Journal)[0], Key::None);
}

TEST(DisplayModes, FallBackToEachLowerModeAndThenAWindow) {
    const std::vector<Resolution> modes{{800, 600}, {640, 480}, {1920, 1080}, {1280, 720}};
    EXPECT_EQ(modesToTry({Resolution{1600, 900}, true}, {1920, 1080}, modes),
              (std::vector<DisplayMode>{{{1280, 720}, true}, {{800, 600}, true}, {{1600, 900}, false}}));
}

TEST(DisplayModes, AFirstStartFitsTheDesktop) {
    EXPECT_EQ(modesToTry({}, {1920, 1080}, {}), (std::vector<DisplayMode>{{{1728, 972}}}));
    EXPECT_EQ(modesToTry({}, {800, 600}, {}), (std::vector<DisplayMode>{{{800, 600}}}));
}

TEST(DisplayModes, AreOfferedDownTo800By600) {
    const std::vector<Resolution> modes{{640, 480}, {1366, 768}};
    EXPECT_EQ(resolutionsToOffer({1366, 768}, modes),
              (std::vector<Resolution>{{1366, 768}, {1280, 720}, {1024, 768}, {800, 600}}));
}

class Journal : public testing::Test {
protected:
    JournalUpdate see(Phase phase, int night) {
        standing.phase = phase;
        standing.night = night;
        return journal.observe({Tick{}, rules, grid, standing, density, {}, units, roster, {}, &own});
    }

    Rules rules{.kinds = {{.name = "stalker"}}, .quests = {{.name = "cuts", .counts = "kills", .goal = 3}}};
    Grid grid{4, 4};
    Standing standing{.mode = Mode::Survival};
    Density density;
    std::vector<UnitSighting> units;
    std::vector<RosterEntry> roster{{.id = PlayerId{1}}};
    OwnCharacter own{.id = PlayerId{1}};
    PlayerProgress progress;
    JournalProgress journal{progress};
};

TEST_F(Journal, ANightIsClearedOnlyByThoseWhoSawItOut) {
    see(Phase::Day, 7);
    EXPECT_EQ(progress.nightsCleared, 0);
    see(Phase::Night, 7);
    EXPECT_TRUE(see(Phase::Day, 8).nightCleared);
    see(Phase::Night, 8);
    standing.outcome = Outcome::Lost;
    see(Phase::Over, 8);
    EXPECT_EQ(progress.nightsCleared, 7);
}

TEST_F(Journal, QuestsAndCreaturesAreNewsOnce) {
    units.push_back({.position = {900, 0}});
    EXPECT_TRUE(see(Phase::Day, 1).creaturesMet.empty());
    units[0].position = {100, 0};
    roster[0].tally.kills = 3;
    const JournalUpdate update = see(Phase::Day, 1);
    EXPECT_EQ(update.creaturesMet.size(), 1U);
    EXPECT_EQ(update.questsDone.size(), 1U);
    const JournalUpdate again = see(Phase::Day, 1);
    EXPECT_TRUE(again.creaturesMet.empty() && again.questsDone.empty());
}

} // namespace
} // namespace stockade
