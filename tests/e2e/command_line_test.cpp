#include "shared/os/files.hpp"
#include "shared/os/version.hpp"
#include "tests/e2e/commands.hpp"

#include <gmock/gmock.h>

#include <csignal>

namespace stockade {
namespace {

using testing::AllOf;
using testing::HasSubstr;

void expectRefusal(const Arguments& arguments, int status, const std::string& cause) {
    const Finished finished = runServer(arguments);
    EXPECT_EQ(finished.status, status) << cause;
    EXPECT_THAT(finished.errors, HasSubstr(cause));
    EXPECT_EQ(finished.output, "");
}

Json simulated(const Arguments& flags) {
    const Finished finished = runServer(joined({"simulate", "--json", "--map", "village", "--mode", "hunt"}, flags));
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return Json::parse(finished.output);
}

TEST(CommandLine, HelpAndVersion) {
    EXPECT_THAT(runServer({"--help"}).output, AllOf(HasSubstr("--max-players"), HasSubstr("simulate")));
    EXPECT_EQ(runServer({"simulate", "--help"}).status, 0);
    EXPECT_THAT(runServer({"--version"}).output, HasSubstr(version()));
}

TEST(CommandLine, ABadFlagExitsTwo) {
    expectRefusal({"--colour"}, 2, "--colour");
    expectRefusal({"--max-players", "1001"}, 2, "--max-players");
    expectRefusal({"--mode", "chess"}, 2, "chess");
    expectRefusal({"--spawn", "dragon=1"}, 2, "dragon");
    expectRefusal({"--http", "9100:"}, 2, "--http");
    expectRefusal({"simulate", "--trace-every", "0"}, 2, "--trace-every");
    expectRefusal({"simulate", "--ticks", "-1"}, 2, "--ticks");
    expectRefusal({"status", "127.0.0.1:99999"}, 2, "99999");
    expectRefusal({"status", ""}, 2, "address");
    expectRefusal({"simulate", "--players", "1000", "--allies", "1"}, 2, "1001");
    expectRefusal({"admin"}, 2, "COMMAND");
}

TEST(CommandLine, AMissingOrBrokenFileExitsTwoAndIsNamedWithTheLine) {
    const ScratchFolder folder;
    for (const char* flag : {"--map", "--rules", "--config", "--password-file", "--rotation"}) {
        expectRefusal({flag, folder / "missing.file"}, 2, "missing.file");
    }
    expectRefusal({"--map", folder.write("cut.tmx", "<map>\n<layer\n<")}, 2, "cut.tmx:3");
    expectRefusal({"simulate", "--rules", folder.write("rules.toml", "\n[kinds")}, 2, "rules.toml:2");
    expectRefusal({"--password-file", folder.write("blank", "\n")}, 2, "blank");
    expectRefusal({"--key-file", folder.write("server.key", "no key")}, 2, "server.key");
    expectRefusal({"simulate", "--trace", folder / "no/folder"}, 2, "no/folder");

    const std::string settings = "name = 'Ours'\nmax_player = 4\n";
    expectRefusal({"--config", folder.write("server.toml", settings)}, 2, "server.toml:2: max_player");
    EXPECT_EQ(readFile(folder / "server.toml", 100), settings);
}

TEST(CommandLine, AValueThatFailsOnlyWhenUsedIsNamedWithItsLineToo) {
    const ScratchFolder folder;
    for (const std::string line : {"map = 'nowhere'", "rotation = ['arena', 'gone.tmx']", "spawn = ['dragon=1']",
                                   "rules = 'gone.toml'", "password_file = 'gone'", "key_file = 'server.toml'",
                                   "data_dir = 'server.toml/data'", "map = 'stalker'\nmode = 'survival'"}) {
        expectRefusal({"--config", folder.write("server.toml", "\n" + line)}, 2,
                      "server.toml:2: " + line.substr(0, line.find(' ')));
    }
}

TEST(CommandLine, AnEmptyValueLeavesTheNextFlagAFlag) {
    const TestServer server({"--password=", "--fresh"});
    EXPECT_EQ(statusOf(server)["needs_password"], false);
}

TEST(CommandLine, OutputThatCannotBeWrittenIsAFailure) {
    for (const std::string command :
         {"saved --json", "simulate --ticks 1 --json", "check-map arena --json", "--version"}) {
        const Finished finished =
            runToEnd({"sh", "-c", "\"$0\" " + command + " >/dev/full", builtProgram("stockade-server")});
        EXPECT_EQ(finished.status, 1) << command;
        EXPECT_THAT(finished.errors, HasSubstr("standard output"));
    }
}

TEST(CommandLine, AnAdminsWordsAreTakenAsTyped) {
    const TestServer server;
    for (const std::string text : {"-hurry up", "-h", "++", "[a,b]", "status", "admin"}) {
        EXPECT_EQ(Json::parse(server.admin({"say", text, "--json"}).output)["said"], text);
    }
    EXPECT_THAT(server.admin({"say", "--", "--json"}).output, HasSubstr("said: --json"));
    EXPECT_EQ(server.admin({"say", "--help"}).status, 2);
    EXPECT_THAT(server.admin({"kick", "-hank-"}).errors, HasSubstr("nobody here is called -hank-"));
    EXPECT_EQ(Json::parse(server.admin({"invite", "--json"}).output),
              (Json{{"invite", nullptr}, {"addresses", {server.address()}}}));
}

TEST(CommandLine, APortOrDataFolderInUseExitsOneAndIsNamed) {
    const ScratchFolder folder;
    const TestServer first({"--data-dir", folder.path()});
    const std::string port = std::to_string(first.port());
    expectRefusal({"--port", port}, 1, port);
    expectRefusal({"--data-dir", folder.path()}, 1, folder.path().string() + " is in use");
    EXPECT_EQ(first.admin({"players"}).status, 0);
}

TEST(CommandLine, AMapIsCheckedForSurvivalOnlyIfItHasPartOfAVillage) {
    const ScratchFolder folder;
    const auto check = [&](const std::string& kind) {
        const std::string map = R"(<map orientation="orthogonal" width="9" height="9" tilewidth="32" tileheight="32">
            <objectgroup><object x="99" y="99" type=")" +
                                kind + R"("/></objectgroup></map>)";
        return runToEnd({builtProgram("stockade-server"), "check-map", folder.write("plain.tmx", map)}).output;
    };
    EXPECT_THAT(check("player_spawn"), HasSubstr("No warnings"));
    EXPECT_THAT(check("lair"), HasSubstr("town_centre"));
}

TEST(CommandLine, AGeneratedMapIsWrittenOutAndPlaysAsTheSameMatch) {
    const ScratchFolder folder;
    const std::string file = folder / "fen.tmx";
    const Finished written = runServer({"generate-map", file, "--seed", "6", "--land", "Marsh", "--json"});
    ASSERT_EQ(written.status, 0) << written.errors;
    EXPECT_EQ(Json::parse(written.output)["land"], "marsh");
    const auto hashOn = [](const std::string& map) {
        return Json::parse(
            runServer({"simulate", "--json", "--seed", "6", "--ticks", "60", "--map", map}).output)["hash"];
    };
    EXPECT_EQ(hashOn(file), hashOn("generated:marsh"));
    EXPECT_NE(hashOn(file), hashOn("generated"));

    expectRefusal({"generate-map", file}, 2, "--seed");
    expectRefusal({"generate-map", file, "--seed", "1", "--land", "moon"}, 2, "forest, river, pass, marsh");
    expectRefusal({"generate-map", file, "--seed", "1", "--size", "63"}, 2, "--size");
    expectRefusal({"generate-map", folder / "fen.png", "--seed", "1"}, 2, ".tmx");
    expectRefusal({"--map", "generated:moon"}, 2, "moon");
}

TEST(CommandLine, AnUnwritableDataFolderIsNamed) {
    const ScratchFolder folder;
    const std::string underAFile = folder.write("file", "") / "data";
    expectRefusal({"--data-dir", underAFile}, 2, underAFile);
}

TEST(CommandLine, ADamagedOrNewerDatabaseIsRefusedAndLeftUntouched) {
    const std::string whole = readFile(fixture("store/v1.db"), 1 << 20);
    std::string newer = whole;
    newer[63] = 99; // The last byte of SQLite's user_version.
    for (const std::string& bytes : {whole.substr(0, 10'000), whole.substr(0, 1), std::string(), newer}) {
        const ScratchFolder folder;
        const std::string file = folder.write("stockade.db", bytes);
        expectRefusal({"--data-dir", folder.path(), "--fresh"}, 2, file);
        EXPECT_TRUE(readFile(file, 1 << 20) == bytes);
    }
}

TEST(CommandLine, StatusFindsTheSettingsServerAndExitsOneIfNothingAnswers) {
    const TestServer server({"--fresh=false", "--allow-overlay"}, {{"STOCKADE_MAX_PLAYERS", "5"}});
    EXPECT_THAT(runServer({"--port", std::to_string(server.port()), "status"}).output, HasSubstr("max_players: 5\n"));
    server.signal(SIGSTOP);
    expectRefusal({"status", server.address(), "--json"}, 1, server.address());
}

TEST(Simulate, OneSeedGivesOneHashOnAnyNumberOfThreads) {
    const Arguments flags{"--ticks", "300", "--players", "2", "--spawn", "swarmling=200", "--spawn", "brute=2"};
    const Json first = simulated(joined(flags, {"--seed", "5"}));
    EXPECT_EQ(simulated(joined(flags, {"--seed", "5"}))["hash"], first["hash"]);
    EXPECT_EQ(simulated(joined(flags, {"--seed", "5", "--threads", "2"}))["hash"], first["hash"]);
    EXPECT_NE(simulated(joined(flags, {"--seed", "6"}))["hash"], first["hash"]);
    EXPECT_EQ(first["ticks"], 300);
    EXPECT_EQ(first["outcome"], "running");
    EXPECT_GT(first["creatures_mean"], 150);
    EXPECT_GE(first["tick_us"]["max"], first["tick_us"]["p99"]);
}

TEST(Simulate, TracesEveryNthTick) {
    const ScratchFolder folder;
    simulated({"--ticks", "25", "--players", "1", "--trace", folder / "trace", "--trace-every", "10"});
    std::istringstream lines(readFile(folder / "trace", 1 << 24));
    std::vector<int> ticks;
    std::vector<std::string> kinds;
    for (std::string line; std::getline(lines, line);) {
        const Json moment = Json::parse(line);
        ticks.push_back(moment["tick"]);
        for (const Json& unit : moment["units"]) kinds.push_back(unit["kind"]);
        for (const char* key : {"id", "x", "y", "facing", "health"})
            EXPECT_TRUE(moment["units"][0].at(key).is_number());
    }
    EXPECT_THAT(ticks, testing::ElementsAre(10, 20));
    EXPECT_THAT(kinds, testing::IsSupersetOf({"player", "lumberjack", "town_centre"}));
}

} // namespace
} // namespace stockade
