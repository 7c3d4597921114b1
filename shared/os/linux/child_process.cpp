#include "shared/os/process/child_process.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace stockade {
namespace {

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = texts[index].data();
    return pointers;
}

/// Makes `ours` the non-blocking end of a socket pair, and gives the child's end. Unlike a pipe, a socket can be
/// written to without the risk of SIGPIPE.
Descriptor connectPair(LocalStream& ours) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(lastSystemError(), "cannot start a program");
    }
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    ours = LocalStream(Descriptor(ends[0]));
    return Descriptor(ends[1]);
}

} // namespace

ChildProcess::ChildProcess(const std::filesystem::path& program, std::vector<std::string> arguments,
                           const std::vector<EnvironmentVariable>& environment) {
    arguments.insert(arguments.begin(), pathText(program));
    std::vector<std::string> variables;
    variables.reserve(environment.size());
    for (const EnvironmentVariable& variable : environment) variables.push_back(variable.name + '=' + variable.value);
    const Descriptor input = connectPair(input_);
    const Descriptor output = connectPair(output_.socket);
    const Descriptor errors = connectPair(errors_.socket);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output.number(), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors.number(), STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, nullTerminated(arguments).data(),
                                  nullTerminated(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + pathText(program));
}

std::optional<int> ChildProcess::exitStatus() {
    int status = 0;
    if (!status_ && waitpid(id_, &status, WNOHANG) != 0) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_;
}

void ChildProcess::kill() const { ::kill(id_, SIGKILL); }

} // namespace stockade
