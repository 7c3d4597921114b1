#include "client/app/server_process.hpp"

#include "shared/os/folders.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

namespace stockade {
namespace {

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = texts[index].data();
    return pointers;
}

} // namespace

ServerProcess::Stream::Stream() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start the server");
    }
    ours = ends[0];
    theirs = ends[1];
}

ServerProcess::Stream::~Stream() {
    close(ours);
    close(theirs);
}

void ServerProcess::Stream::receive() {
    std::array<char, 16384> bytes{};
    for (ssize_t count = 0; (count = recv(ours, bytes.data(), bytes.size(), MSG_DONTWAIT)) > 0;) {
        received.append(bytes.data(), static_cast<std::size_t>(count));
    }
}

std::string ServerProcess::Stream::take() {
    receive();
    return std::exchange(received, {});
}

ServerProcess::ServerProcess(std::vector<std::string> arguments, const std::string& password) {
    const std::string program = programFolder() / "stockade-server";
    arguments.insert(arguments.begin(), program);
    std::vector<std::string> variables;
    if (!password.empty()) variables.push_back("STOCKADE_PASSWORD=" + password);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view(*entry).starts_with("STOCKADE_")) variables.emplace_back(*entry);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output_.theirs, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output_.theirs, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, errors_.theirs, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr, nullTerminated(arguments).data(),
                                  nullTerminated(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + program);
}

ServerProcess::~ServerProcess() { finish(); }

int ServerProcess::finish(std::chrono::seconds patience) {
    shutdown(output_.ours, SHUT_WR);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (true) {
        if (const std::optional<int> status = exitStatus()) return *status;
        if (std::chrono::steady_clock::now() > deadline) kill(pid_, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        output_.receive();
        errors_.receive();
    }
}

void ServerProcess::tell(const std::string& line) const {
    const std::string bytes = line + '\n';
    // If it has gone, exitStatus() will say so.
    send(output_.ours, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<int> ServerProcess::exitStatus() {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, WNOHANG) != 0) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_;
}

} // namespace stockade
