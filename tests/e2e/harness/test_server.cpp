#include "tests/e2e/harness/test_server.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

Variables onLoopback(Variables variables) {
    // As variables, so that a test's own flags beat them.
    variables.emplace("STOCKADE_BIND", "127.0.0.1");
    variables.emplace("STOCKADE_PORT", "0");
    return variables;
}

} // namespace

std::string fieldOf(const std::string& line, std::string_view name) {
    const std::size_t begin = line.find_first_not_of("\":=", line.find(name) + name.size());
    return line.substr(begin, line.find_first_of(" \",}", begin) - begin);
}

Arguments joined(Arguments first, const Arguments& rest) {
    first.insert(first.end(), rest.begin(), rest.end());
    return first;
}

TestServer::TestServer(const Arguments& flags, const Variables& variables)
    : Program(joined({builtProgram("stockade-server")}, flags), onLoopback(variables)),
      program_{builtProgram("stockade-server")} {
    awaitListening();
}

TestServer::TestServer(const LabHost& host, const Arguments& flags, const Variables& variables)
    : Program(host.command(joined({builtProgram("stockade-server")}, flags)), variables),
      program_(host.command({builtProgram("stockade-server")})) {
    awaitListening();
}

void TestServer::awaitListening() {
    const std::string line = waitForLine("listening");
    port_ = std::stoi(fieldOf(line, "port"));
    dataFolder_ = fieldOf(line, "data_dir");
}

std::string TestServer::address() const { return fmt::format("127.0.0.1:{}", port_); }

std::string TestServer::status() const { return runToEnd(joined(program_, {"status", address(), "--json"})).output; }

Finished TestServer::admin(const Arguments& words) const {
    return runToEnd(joined({builtProgram("stockade-server"), "admin", "--data-dir", dataFolder_}, words));
}

} // namespace stockade
