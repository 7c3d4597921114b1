#include "tests/e2e/harness/program.hpp"

#include "shared/os/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace stockade {
namespace {

constexpr std::size_t maxOutputBytes = 256 << 20;

Arguments environmentWith(Variables variables, const std::filesystem::path& home) {
    variables.emplace("HOME", home);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::size_t equals = text.find('=');
        if (text.starts_with("XDG_") || text.starts_with("STOCKADE_") || text.starts_with("DISPLAY=")) continue;
        variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
    Arguments entries;
    for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
    return entries;
}

std::vector<char*> pointersTo(Arguments& texts) {
    std::vector<char*> pointers;
    for (std::string& text : texts) pointers.push_back(text.data());
    pointers.push_back(nullptr);
    return pointers;
}

std::optional<std::string> wholeLineWith(const std::string& lines, std::string_view text) {
    const std::size_t at = lines.find(text);
    const std::size_t end = lines.find('\n', at);
    if (end == std::string::npos) return std::nullopt;
    const std::size_t begin = lines.rfind('\n', at) + 1;
    return lines.substr(begin, end - begin);
}

} // namespace

bool eventually(const std::function<bool()>& condition, std::chrono::milliseconds limit) {
    const auto deadline = std::chrono::steady_clock::now() + limit;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

std::string builtProgram(std::string_view name) { return std::filesystem::path(STOCKADE_PROGRAMS) / name; }

Program::Program(const Arguments& command, const Variables& variables) : name_(command.at(0)) {
    std::filesystem::create_directory(home());
    Arguments words = command;
    Arguments environment = environmentWith(variables, home());
    const std::vector<char*> wordPointers = pointersTo(words);
    const std::vector<char*> environmentPointers = pointersTo(environment);
    // Files, unlike pipes, never fill up and stall a program whose output nobody is reading.
    const std::string outputFile = scratch_.write("output", "");
    const std::string errorFile = scratch_.write("errors", "");
    // A socket, unlike a pipe, can be written to without SIGPIPE after the program has gone.
    std::array<int, 2> input{};
    pid_ = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, input.data()) == 0 ? fork() : -1;
    if (pid_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + name_);
    if (pid_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(input[0], STDIN_FILENO);
        dup2(open(outputFile.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDOUT_FILENO);
        dup2(open(errorFile.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC), STDERR_FILENO);
        execvpe(wordPointers[0], wordPointers.data(), environmentPointers.data());
        _exit(127);
    }
    close(input[0]);
    input_ = input[1];
}

Program::~Program() {
    closeInput();
    if (!running()) return;
    signal(SIGKILL);
    waitpid(pid_, nullptr, 0);
}

std::string Program::output() const { return readFile(scratch_ / "output", maxOutputBytes); }
std::string Program::errors() const { return readFile(scratch_ / "errors", maxOutputBytes); }

std::string Program::waitForLine(std::string_view text) {
    std::optional<std::string> line;
    const auto foundOrEnded = [&] {
        const bool ended = !running();
        line = wholeLineWith(output(), text);
        if (!line) line = wholeLineWith(errors(), text);
        return line || ended;
    };
    if (eventually(foundOrEnded) && line) return *line;
    throw std::runtime_error(fmt::format("{} never wrote \"{}\":\n{}{}", name_, text, output(), errors()));
}

void Program::type(const std::string& line) const {
    const std::string bytes = line + '\n';
    if (send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL) < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot type to " + name_);
    }
}

void Program::closeInput() {
    if (input_ >= 0) close(input_);
    input_ = -1;
}

void Program::signal(int number) const {
    if (!status_) kill(pid_, number);
}

bool Program::running() {
    int status = 0;
    if (!status_ && waitpid(pid_, &status, WNOHANG) == pid_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return !status_;
}

int Program::wait(std::chrono::milliseconds limit) {
    if (eventually([&] { return !running(); }, limit)) return *status_;
    throw std::runtime_error(fmt::format("{} did not end:\n{}{}", name_, output(), errors()));
}

int Program::stop() {
    signal(SIGTERM);
    return wait();
}

Finished runToEnd(const Arguments& command, const Variables& variables) {
    Program program(command, variables);
    program.closeInput();
    const int status = program.wait();
    return {status, program.output(), program.errors()};
}

} // namespace stockade
