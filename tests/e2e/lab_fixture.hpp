#pragma once

#include "tests/e2e/commands.hpp"
#include "tests/e2e/harness/lab.hpp"

#include <gmock/gmock.h>

namespace stockade {

/// For tests in a Lab. They are skipped where none can be made.
class LabTest : public testing::Test {
protected:
    void SetUp() override {
        if (!Lab::available()) GTEST_SKIP() << "this user may not make a network namespace";
        lab.emplace();
    }

    std::optional<Lab> lab;
};

inline Finished askStatus(const LabHost& from, const std::string& address) {
    return runToEnd(from.command({builtProgram("stockade-server"), "status", address, "--json"}));
}

/// One bot, which stays until it is stopped.
inline Arguments botCommand(const LabHost& from, const std::string& address) {
    return from.command({builtProgram("stockade-bot"), address, "--json", "--count", "1", "--seconds", "60"});
}

inline Json adminJson(const TestServer& server, const Arguments& words) {
    return Json::parse(server.admin(joined({"--json"}, words)).output);
}

/// The addresses that the server sees its players at, once it has `count` of them.
inline std::vector<std::string> playerAddresses(const TestServer& server, std::size_t count) {
    Json players;
    std::ignore = eventually([&] { return (players = adminJson(server, {"players"})["players"]).size() == count; });
    std::vector<std::string> addresses;
    for (const Json& player : players) addresses.push_back(player["address"]);
    return addresses;
}

} // namespace stockade
