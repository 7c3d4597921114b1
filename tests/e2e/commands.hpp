#pragma once

#include "tests/e2e/harness/test_server.hpp"

#include <nlohmann/json.hpp>

// The project's programs as these tests call them.
namespace stockade {

using Json = nlohmann::json;

/// For a subcommand, or a server that should refuse to start. If it does start, it stays on loopback.
inline Finished runServer(const Arguments& arguments) {
    return runToEnd(joined({builtProgram("stockade-server")}, arguments),
                    {{"STOCKADE_BIND", "127.0.0.1"}, {"STOCKADE_PORT", "0"}});
}

inline Arguments botCommand(const TestServer& server, int count, int seconds) {
    return {builtProgram("stockade-bot"), server.address(), "--json", "--count", std::to_string(count), "--seconds",
            std::to_string(seconds)};
}

/// Waits for a program that was given --json. Throws unless it succeeds.
inline Json resultOf(Program& program) {
    if (program.wait() != 0) throw std::runtime_error(program.output() + program.errors());
    return Json::parse(program.output());
}

inline Json statusOf(const TestServer& server) { return Json::parse(server.status()); }

inline bool playersBecome(const TestServer& server, int count) {
    return eventually([&] { return statusOf(server)["players"] == count; });
}

/// They have also left the lobby and played a little, so that there is something to save.
inline bool playersBegin(const TestServer& server, int count) {
    return playersBecome(server, count) && eventually([&] { return statusOf(server)["tick"] > 30; });
}

} // namespace stockade
