#include "shared/os/files.hpp"
#include "tests/window/game_window.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using testing::HasSubstr;

/// A hub on the loopback of a machine of its own, since the Join page broadcasts and a host listens on every network.
class Invites : public testing::Test {
protected:
    void SetUp() override {
        if (!Lab::available()) GTEST_SKIP() << "this user may not make network namespaces";
        machine = &lab.emplace().addPublicHost(Families::V4);
        hub.emplace(machine->command({builtProgram("stockade-server"), "hub", "--bind=127.0.0.1"}));
        hub->waitForLine("listening");
        screen = std::make_shared<VirtualScreen>(machine);
    }

    void awaitListing() const {
        const Arguments list = machine->command({builtProgram("stockade-server"), "servers", "127.0.0.1"});
        ASSERT_TRUE(eventually([&] { return runToEnd(list).output.find("@127.0.0.1") != std::string::npos; }));
    }

    [[nodiscard]] std::string friendsFile(std::string_view path) const { return readFile(friendsHome / path, 1 << 20); }

    std::optional<Lab> lab;
    LabHost* machine = nullptr;
    std::optional<Program> hub;
    std::shared_ptr<VirtualScreen> screen;
    ScratchFolder friendsHome;
    static constexpr std::string_view settings = ".config/stockade/profiles/default/settings.toml";
    static constexpr std::string_view progress = ".local/share/stockade/profiles/default/progress.toml";
};

TEST_F(Invites, AHostCopiesTheInviteAndAFriendPastesIt) {
    const ScratchFolder hostsHome;
    GameWindow host(hostsHome.path(), {}, screen);
    host.tap({"Down", "Return", "Up", "Up", "space", "Up"});
    host.type("127.0.0.1");
    host.tap({"Return"});
    host.waitForScreen("Invite your friends");
    awaitListing();
    host.tap({"Return"});

    GameWindow guest(friendsHome.path(), {}, screen);
    guest.tap({"Down", "Down", "Return", "Tab", "Return", "Return"});
    guest.waitFor([](const FrameLine& frame) { return frame.othersX.size() == 1; });
    EXPECT_EQ(guest.program().stop(), 0);
    EXPECT_THAT(friendsFile(progress), HasSubstr("@127.0.0.1"));
    EXPECT_THAT(friendsFile(settings), HasSubstr("127.0.0.1:7770"));
}

TEST_F(Invites, AFriendPicksAServerFromTheHubsList) {
    // Its port is beyond those that the search of the local network tries.
    const TestServer server(*machine,
                            {"--map=stalker", "--name=Far keep", "--port=9000", "--hub=127.0.0.1", "--public"});
    awaitListing();
    GameWindow guest(friendsHome.path(), {"--hub=127.0.0.1"}, screen);
    guest.tap({"Down", "Down", "Return", "Up", "Up"});
    // Until the list has arrived, this key does nothing.
    ASSERT_TRUE(eventually([&] {
        guest.tap({"Return"});
        return guest.frames().back().screen != "Join a match";
    }));
    guest.waitForScreen("Playing");
    EXPECT_EQ(guest.program().stop(), 0);
    EXPECT_THAT(friendsFile(progress), HasSubstr("@127.0.0.1"));
}

} // namespace
} // namespace stockade
