#include "client/app/server_process.hpp"

#include "shared/os/folders.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace stockade {
namespace {

/// For saving a large match on a slow disk.
constexpr std::chrono::seconds stopPatience{20};

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    for (std::size_t index = 0; index < texts.size(); ++index) pointers[index] = texts[index].data();
    return pointers;
}

} // namespace

ServerProcess::ServerProcess(std::vector<std::string> arguments, const std::string& password,
                             const std::filesystem::path& log) {
    const std::string program = programFolder() / "stockade-server";
    arguments.insert(arguments.begin(), program);
    std::vector<std::string> variables{"STOCKADE_PASSWORD=" + password};
    for (char** entry = environ; *entry != nullptr; ++entry) {
        if (!std::string_view(*entry).starts_with("STOCKADE_")) variables.emplace_back(*entry);
    }
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start " + program);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
    const int error = posix_spawn(&pid_, program.c_str(), &actions, nullptr, nullTerminated(arguments).data(),
                                  nullTerminated(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    if (error == 0) return;
    close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start " + program);
}

ServerProcess::~ServerProcess() {
    shutdown(socket_, SHUT_WR);
    const auto deadline = std::chrono::steady_clock::now() + stopPatience;
    while (!exitStatus()) {
        if (std::chrono::steady_clock::now() > deadline) kill(pid_, SIGKILL);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    close(socket_);
}

void ServerProcess::receive(int flags) {
    std::array<char, 16384> bytes{};
    for (ssize_t count = 0; (count = recv(socket_, bytes.data(), bytes.size(), flags)) > 0;) {
        output_.append(bytes.data(), static_cast<std::size_t>(count));
    }
}

const std::string& ServerProcess::output() {
    receive(MSG_DONTWAIT);
    return output_;
}

const std::string& ServerProcess::wholeOutput() {
    receive(0);
    return output_;
}

void ServerProcess::tell(const std::string& line) const {
    const std::string bytes = line + '\n';
    // If it has gone, exitStatus() will say so.
    send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
}

std::optional<int> ServerProcess::exitStatus() {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, WNOHANG) != 0) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return status_;
}

} // namespace stockade
