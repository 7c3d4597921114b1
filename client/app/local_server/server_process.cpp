#include "client/app/local_server/server_process.hpp"

#include "shared/os/folders.hpp"

#include <utility>

namespace stockade {
namespace {

/// Ours, less any setting that was meant for a dedicated server.
std::vector<EnvironmentVariable> serverEnvironment(const std::string& password) {
    std::vector<EnvironmentVariable> variables = environmentVariables();
    std::erase_if(variables, [](const EnvironmentVariable& each) { return each.name.starts_with("STOCKADE_"); });
    if (!password.empty()) variables.push_back({"STOCKADE_PASSWORD", password});
    return variables;
}

} // namespace

ServerProcess::ServerProcess(std::vector<std::string> arguments, const std::string& password)
    : child_(programFolder() / "stockade-server", std::move(arguments), serverEnvironment(password)) {}

ServerProcess::~ServerProcess() { finish(); }

int ServerProcess::finish(std::chrono::seconds patience) { return child_.finish(patience); }

void ServerProcess::tell(const std::string& line) const { child_.writeInput(line + '\n'); }

std::optional<int> ServerProcess::exitStatus() { return child_.exitStatus(); }

} // namespace stockade
