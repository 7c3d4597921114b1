#include "server/cli/password_setting.hpp"
#include "server/cli/setting_table.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "tests/support/systems.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

class SettingsTest : public testing::Test {
protected:
    void SetUp() override { clearVariables(); }
    void TearDown() override { clearVariables(); }

    static void clearVariables() {
        for (const Setting& setting : settingTable()) unsetVariable(setting.variable());
        unsetVariable("STOCKADE_CONFIG");
    }
    [[nodiscard]] Settings read(std::string_view toml, const FlagValues& flags = {}) const {
        return gatherSettings(folder.write("server.toml", toml), flags);
    }

    ScratchFolder folder;
};

TEST_F(SettingsTest, ReadsTheFirstReleasesFileWithPathsRelativeToIt) {
    const Settings read = gatherSettings(fixture("settings/v1.toml"), {});
    const MatchChoice& match = read.match;
    EXPECT_EQ(std::tie(read.name, read.bind, read.port, read.maxPlayers, read.maxSpectators, read.password),
              std::tuple("The Old Mill", "127.0.0.1", 7800, 8, 2, "open sesame"));
    EXPECT_EQ(std::tie(match.mode, match.difficulty, match.allies, match.startNight, match.seed, match.threads),
              std::tuple(Mode::Survival, Difficulty::Hard, 2, 3, 7U, 2));
    EXPECT_EQ(match.map, fixture("settings/maps/mill.tmx"));
    EXPECT_THAT(read.rotation, ElementsAre("greenvale", *match.map));
    EXPECT_THAT(match.layers, ElementsAre(testing::FieldsAre(RuleLayer::Type::File, fixture("settings/rules.toml"))));
    EXPECT_EQ(read.passwordFile, fixture("settings/password.txt"));
    EXPECT_EQ(read.keyFile, fixture("settings/server.key"));
    EXPECT_EQ(read.dataFolder, "/srv/stockade");
    EXPECT_THAT(match.spawns, ElementsAre(testing::FieldsAre("swarmling", 500), testing::FieldsAre("brute", 4)));
    EXPECT_EQ(read.http, (Endpoint{IpAddress::Loopback, 9100}));
    EXPECT_TRUE(read.fresh && read.allowOverlay && read.agones && read.logFormat == LogFormat::Json);
}

TEST_F(SettingsTest, ALedgerHasAUsualPortOfItsOwn) {
    const std::string fingerprint(32, 'a');
    EXPECT_EQ(read("ledger = 'Ledger#" + fingerprint + "'").ledger, (ServerAddress{"ledger", 7771, fingerprint}));
    EXPECT_EQ(read("ledger = 'ledger:7777'").ledger, (ServerAddress{"ledger", 7777}));
    EXPECT_EQ(read("ledger = '[::1]:7770'").ledger, (ServerAddress{"::1", 7770}));
}

TEST_F(SettingsTest, ARotationInOneStringReadsLikeAnArray) {
    EXPECT_EQ(read("rotation = 'arena, mill.tmx'").rotation, read("rotation = ['arena', 'mill.tmx']").rotation);
}

TEST_F(SettingsTest, RulesModsAndMutatorsAddUpInOrderAndAStrongerSourceReplacesOnlyItsOwnSort) {
    using enum RuleLayer::Type;
    const auto file =
        folder.write("server.toml", "rules = 'a,b.toml'\nmod = ['moths', 'mods/x']\nmutator = 'swift, brittle'");
    const RuleLayer rules{File, pathText(folder / "a,b.toml")};
    EXPECT_EQ(
        gatherSettings(file, {}).match.layers,
        (std::vector<RuleLayer>{
            rules, {Mod, "moths"}, {Mod, pathText(folder / "mods/x")}, {Mutator, "swift"}, {Mutator, "brittle"}}));

    const auto flag = [](std::string_view name) { return &*std::ranges::find(settingTable(), name, &Setting::name); };
    setVariable("STOCKADE_MOD", "one,two");
    EXPECT_EQ(gatherSettings(file, {}, {{flag("mutator"), "teeming"}}).match.layers,
              (std::vector<RuleLayer>{rules, {Mod, "one"}, {Mod, "two"}, {Mutator, "teeming"}}));
    const LayerFlags typed{{flag("mod"), "m,1"}, {flag("rules"), "r"}, {flag("mutator"), "swift"}, {flag("mod"), "m2"}};
    EXPECT_EQ(gatherSettings(file, {}, typed).match.layers,
              (std::vector<RuleLayer>{{Mod, "m,1"}, {File, "r"}, {Mutator, "swift"}, {Mod, "m2"}}));
}

TEST_F(SettingsTest, AVariableThatNamesAFileIsNotSplitAtItsComma) {
    setVariable("STOCKADE_RULES", pathText(folder.write("a,b.toml", "")));
    EXPECT_EQ(gatherSettings({}, {}).match.layers.size(), 1U);
}

TEST_F(SettingsTest, TheExampleShowsEverySettingAndEachLineOfItWorks) {
    std::string example = readFile(assetFolder() / "server.toml", 1 << 16);
    EXPECT_EQ(read(example).maxPlayers, Settings{}.maxPlayers);
    for (const Setting& setting : settingTable()) {
        const std::size_t comment = example.find("\n#" + setting.key() + " = ");
        if (comment != std::string::npos) example.erase(comment + 1, 1);
        EXPECT_THAT(example, HasSubstr("\n" + setting.key() + " = "));
    }
    EXPECT_EQ(read(example).match.map, "riverford");
}

TEST_F(SettingsTest, FlagsBeatVariablesWhichBeatTheFile) {
    setVariable("STOCKADE_MAX_PLAYERS", "20");
    setVariable("STOCKADE_PORT", "not even a number");
    setVariable("STOCKADE_FRESH", "0");
    setVariable("STOCKADE_NAME", "");
    const Settings settings = read("name = 'File'\nmax_players = 10\nport = 1\nfresh = true\nspawn = ['brute=1']\n"
                                   "password_file = 'missing'",
                                   {{"port", "3"}, {"spawn", "Town Centre=2"}, {"password", "flag"}});
    EXPECT_EQ(std::tie(settings.name, settings.maxPlayers, settings.port, settings.fresh),
              std::tuple("File", 20, 3, false));
    EXPECT_THAT(settings.match.spawns, ElementsAre(testing::FieldsAre("town_centre", 2)));
    EXPECT_FALSE(settings.passwordFile);
}

TEST_F(SettingsTest, AVariableNamesTheFileButAnAttachedServerTakesOnlyThePassword) {
    setVariable("STOCKADE_CONFIG", pathText(folder.write("named.toml", "port = 5")));
    setVariable("STOCKADE_MODE", "versus");
    setVariable("STOCKADE_PASSWORD", "secret");
    EXPECT_EQ(gatherSettings({}, {}).port, 5);
    const Settings attached = settingsOfAttached({});
    EXPECT_EQ(std::tie(attached.port, attached.match.mode, attached.password),
              std::tuple(defaultPort, std::nullopt, "secret"));
}

TEST_F(SettingsTest, AFileSavedOnWindowsReadsLikeAnyOther) {
    const Settings settings = read("\xEF\xBB\xBFName = \"Café\"\r\nmax-players = 4\r\nmode = \"Versus\"\r\n");
    EXPECT_EQ(std::tie(settings.name, settings.maxPlayers, settings.match.mode), std::tuple("Café", 4, Mode::Versus));
}

TEST_F(SettingsTest, AFaultNamesItsFileLineAndKey) {
    const std::pair<const char*, const char*> faults[] = {
        {"max_player = 4", "max_player: unknown setting"},
        {"[server]", "server: unknown setting"},
        {"port = '7777'", "port: expected a whole number"},
        {"port = 7.5", "port: expected a whole number"},
        {"max_players = 1001", "max_players: expected a whole number from 1 to 1000"},
        {"max_rate = 31", "max_rate: expected a whole number from 32 to 1000000"},
        {"fresh = 1", "fresh: expected true or false"},
        {"name = 5", "name: expected text"},
        {"rotation = [1]", "rotation: expected text"},
        {"mode = 'chess'", "mode: expected survival, hunt or versus"},
        {"spawn = ['brute']", "spawn: expected KIND=N"},
        {"data_dir = ''", "data_dir: expected a name"},
        {"seed = 2", "seed: set twice"},
        {"version = 2", "version: expected 1"},
        {"port = = 1", "Error while parsing"},
    };
    for (const auto& fault : faults) {
        EXPECT_THAT([&] { return read(std::string("# Ours\nSeed = 1\n") + fault.first); },
                    ThrowsMessage<BadInput>(HasSubstr(std::string("server.toml:3: ") + fault.second)));
    }
}

TEST_F(SettingsTest, AFaultNamesItsFlagOrVariable) {
    EXPECT_THAT([] { return gatherSettings({}, {{"port", "65536"}}); }, ThrowsMessage<BadInput>(HasSubstr("--port")));
    setVariable("STOCKADE_LOG_FORMAT", "xml");
    EXPECT_THAT([] { return gatherSettings({}, {}); }, ThrowsMessage<BadInput>(HasSubstr("STOCKADE_LOG_FORMAT")));
}

TEST_F(SettingsTest, PathsSurviveACommaInTheFoldersNameAndATildeIsHome) {
    writeFile(folder / "Smith, J/server.toml", "rotation = ['a.tmx', '~/b.tmx']\nrules = '~/r.toml'");
    const Settings settings = gatherSettings(folder / "Smith, J/server.toml", {{"data-dir", "~/data"}});
    const std::filesystem::path home = expandHome("~");
    EXPECT_THAT(settings.rotation, ElementsAre(folder / "Smith, J/a.tmx", home / "b.tmx"));
    EXPECT_EQ(settings.match.layers.at(0).name, home / "r.toml");
    EXPECT_EQ(settings.dataFolder, home / "data");
}

TEST_F(SettingsTest, WhatKubernetesSetsForAServiceIsNoSetting) {
    setVariable("STOCKADE_PORT", "udp://10.0.0.11:7777");
    const std::array others{"STOCKADE_PORT_7777_UDP_ADDR", "STOCKADE_SERVICE_HOST", "STOCKADE_MAX_PLAYER"};
    for (const char* name : others) setVariable(name, "10.0.0.11");
    EXPECT_EQ(read("port = 7800").port, 7800);
    EXPECT_THAT(unknownVariables(), ElementsAre("STOCKADE_MAX_PLAYER"));
    for (const char* name : others) unsetVariable(name);
}

TEST_F(SettingsTest, AFileInAnotherEncodingIsRefusedAsSuch) {
    const auto namesTheCause = ThrowsMessage<BadInput>(HasSubstr("save it as UTF-8"));
    const std::string utf16("\xFF\xFEp\0w\0", 6);
    EXPECT_THAT([&] { return read(utf16); }, namesTheCause);
    for (const std::string& bytes : {utf16, std::string("k\xE4se")}) {
        EXPECT_THAT([&] { return passwordOf({.passwordFile = folder.write("password", bytes)}); }, namesTheCause);
    }
    EXPECT_EQ(passwordOf({.passwordFile = folder.write("password", "\xEF\xBB\xBFkäse\r\nnote")}), "käse");
}

TEST_F(SettingsTest, APasswordThatCameToNothingNeverOpensTheServer) {
    const auto passwordWith = [](const FlagValues& flags) { return passwordOf(gatherSettings({}, flags)); };
    EXPECT_EQ(passwordWith({}), "");
    EXPECT_THROW(passwordWith({{"password", " \u00A0"}}), BadInput);
    EXPECT_THROW(passwordWith({{"password", "k\xE4se"}}), BadInput);
    SKIP_ON_WINDOWS("way for a program to give itself an empty variable");
    for (const char* name : {"STOCKADE_PASSWORD", "STOCKADE_PASSWORD_FILE"}) {
        setVariable(name, "");
        EXPECT_THAT([&] { return passwordWith({}); }, ThrowsMessage<BadInput>(HasSubstr("set but empty")));
        EXPECT_EQ(passwordWith({{"password", ""}}), "");
        EXPECT_EQ(passwordOf(read("password = 'from the file'")), "from the file");
        EXPECT_EQ(passwordOf(settingsOfAttached({})), "");
        unsetVariable(name);
    }
}

TEST_F(SettingsTest, HugeAndDeepFilesAreRefused) {
    std::string deep = "a";
    while (deep.size() < 32'000) deep += ".a";
    EXPECT_THROW(std::ignore = read(deep + " = 1"), BadInput);
    EXPECT_THAT([&] { return read(std::string(40'000, '#')); }, ThrowsMessage<BadInput>(HasSubstr("limit")));
}

} // namespace
} // namespace stockade
