#include "shared/os/files.hpp"
#include "tests/e2e/harness/test_server.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <regex>

namespace stockade {
namespace {

using testing::HasSubstr;

Arguments held(const Arguments& flags) {
    return joined({builtProgram("stockade-hold"), builtProgram("stockade-server"), "--bind=127.0.0.1", "--port=0"},
                  flags);
}

TEST(Hold, PassesAStopOnAndEndsAsTheServerDoes) {
    Program container(held({"--map=stalker"}));
    container.waitForLine("listening");
    EXPECT_EQ(container.stop(), 0);
    EXPECT_THAT(container.errors(), HasSubstr("stopped"));
}

TEST(Hold, EndsAfterACrashSoThatTheContainerIsRestarted) {
    EXPECT_EQ(runToEnd({builtProgram("stockade-hold"), "/bin/sh", "-c", "exit 1"}).status, 1);
    EXPECT_EQ(runToEnd({builtProgram("stockade-hold"), "/bin/sh", "-c", "kill -9 $$"}).status, 128 + SIGKILL);
}

TEST(Hold, WaitsToBeStoppedAfterABadSetting) {
    Program container(held({"--mode=chess"}));
    container.waitForLine("restart the container");
    EXPECT_THAT(container.errors(), HasSubstr("chess"));
    EXPECT_FALSE(eventually([&] { return !container.running(); }, std::chrono::milliseconds(200)));
    EXPECT_EQ(container.stop(), 2);
}

TEST(Compose, PassesOnEverySettingButLeavesThePasswordUninterpolated) {
    const std::string compose = readFile(DOCKER_FOLDER "/compose.yaml", 1 << 20);
    const std::string help = runToEnd({builtProgram("stockade-server"), "--help"}).output;
    const std::regex flag("\n  --([a-z-]+)");
    int settings = 0;
    for (auto found = std::sregex_iterator(help.begin(), help.end(), flag); found != std::sregex_iterator(); ++found) {
        std::string name = (*found)[1];
        if (name == "version" || name == "attached") continue;
        for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
        const bool listed = std::regex_search(compose, std::regex("- STOCKADE_" + name + "[=\n]"));
        EXPECT_EQ(listed, name != "PASSWORD") << "STOCKADE_" << name << " in docker/compose.yaml";
        ++settings;
    }
    EXPECT_GT(settings, 20);
    EXPECT_THAT(compose, HasSubstr("{path: .env, format: raw"));
}

} // namespace
} // namespace stockade
