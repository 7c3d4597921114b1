#include "server/cli/setting_table.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"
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
        for (const Setting& setting : settingTable()) unsetenv(setting.variable().c_str());
        unsetenv("STOCKADE_CONFIG");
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
    EXPECT_EQ(match.rules, fixture("settings/rules.toml"));
    EXPECT_EQ(read.passwordFile, fixture("settings/password.txt"));
    EXPECT_EQ(read.keyFile, fixture("settings/server.key"));
    EXPECT_EQ(read.dataFolder, "/srv/stockade");
    EXPECT_THAT(match.spawns, ElementsAre(testing::FieldsAre("swarmling", 500), testing::FieldsAre("brute", 4)));
    EXPECT_EQ(read.http, (Endpoint{IpAddress::Loopback, 9100}));
    EXPECT_TRUE(read.fresh && read.allowOverlay && read.agones && read.logFormat == LogFormat::Json);
}

TEST_F(SettingsTest, ARotationInOneStringReadsLikeAnArray) {
    EXPECT_EQ(read("rotation = 'arena, mill.tmx'").rotation, read("rotation = ['arena', 'mill.tmx']").rotation);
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
    setenv("STOCKADE_MAX_PLAYERS", "20", 1);
    setenv("STOCKADE_PORT", "not even a number", 1);
    setenv("STOCKADE_FRESH", "0", 1);
    setenv("STOCKADE_NAME", "", 1);
    const Settings settings = read("name = 'File'\nmax_players = 10\nport = 1\nfresh = true\nspawn = ['brute=1']\n"
                                   "password_file = 'missing'",
                                   {{"port", "3"}, {"spawn", "Town Centre=2"}, {"password", "flag"}});
    EXPECT_EQ(std::tie(settings.name, settings.maxPlayers, settings.port, settings.fresh),
              std::tuple("File", 20, 3, false));
    EXPECT_THAT(settings.match.spawns, ElementsAre(testing::FieldsAre("town_centre", 2)));
    EXPECT_FALSE(settings.passwordFile);
}

TEST_F(SettingsTest, AVariableNamesTheFileButAnAttachedServerTakesOnlyThePassword) {
    setenv("STOCKADE_CONFIG", folder.write("named.toml", "port = 5").c_str(), 1);
    setenv("STOCKADE_MODE", "versus", 1);
    setenv("STOCKADE_PASSWORD", "secret", 1);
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
    setenv("STOCKADE_LOG_FORMAT", "xml", 1);
    EXPECT_THAT([] { return gatherSettings({}, {}); }, ThrowsMessage<BadInput>(HasSubstr("STOCKADE_LOG_FORMAT")));
}

TEST_F(SettingsTest, HugeAndDeepFilesAreRefused) {
    std::string deep = "a";
    while (deep.size() < 32'000) deep += ".a";
    EXPECT_THROW(std::ignore = read(deep + " = 1"), BadInput);
    EXPECT_THAT([&] { return read(std::string(40'000, '#')); }, ThrowsMessage<BadInput>(HasSubstr("limit")));
}

} // namespace
} // namespace stockade
