#include "tests/e2e/commands.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>

namespace stockade {
namespace {

using testing::HasSubstr;

TEST(Restart, ReadsTheSettingsAgainAndThePlayersComeBackToTheSameMatch) {
    const ScratchFolder folder;
    const std::string settings = folder.write("server.toml", "map = 'arena'\nfresh = true");
    TestServer server({"--config", settings});
    ASSERT_EQ(server.admin({"map", "starter"}).status, 0);
    Program bots(botCommand(server, 2, 60));
    ASSERT_TRUE(playersBegin(server, 2));

    folder.write("server.toml", "map = 'nowhere'");
    EXPECT_THAT(server.admin({"restart"}).errors, HasSubstr("server.toml:1: map"));
    folder.write("server.toml", "map = 'arena'\nfresh = true\nname = 'Renamed'");
    ASSERT_EQ(server.admin({"restart"}).status, 0);
    EXPECT_THAT(server.waitForLine("match resumed"), HasSubstr("starter"));
    server.waitForLine("rejoined");
    ASSERT_TRUE(playersBecome(server, 2));
    EXPECT_EQ(statusOf(server)["name"], "Renamed");
    EXPECT_EQ(server.stop(), 0);
}

TEST(Stop, ExitsOneIfTheLastSaveFails) {
    TestServer server({"--map", "starter"});
    Program bot(botCommand(server, 1, 60));
    ASSERT_TRUE(playersBegin(server, 1));
    // Room for the log, but not for the database's pages.
    const rlimit little{8192, 8192};
    ASSERT_EQ(prlimit(server.pid(), RLIMIT_FSIZE, &little, nullptr), 0);
    EXPECT_EQ(server.stop(), 1);
    EXPECT_THAT(server.errors(), HasSubstr("stockade-server: cannot save the match"));
}

} // namespace
} // namespace stockade
