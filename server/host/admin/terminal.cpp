#include "server/host/admin/terminal.hpp"

#include "server/host/admin/command.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

namespace stockade {
namespace {

sigset_t stopSignals() {
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    // A blocked signal is kept even if it is ignored, which would undo nohup.
    struct sigaction hangUp{};
    sigaction(SIGHUP, nullptr, &hangUp);
    if (hangUp.sa_handler != SIG_IGN) sigaddset(&signals, SIGHUP);
    return signals;
}

} // namespace

Terminal::Terminal() {
    // Were a standard stream closed, the next file opened would take its place.
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
    }
    // Blocked signals wait to be asked for, even in process 1, and later threads inherit the mask.
    const sigset_t signals = stopSignals();
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // A closed log, a read from the background and a file size limit become errors instead of ending the game.
    for (const int number : {SIGPIPE, SIGTTIN, SIGXFSZ}) std::signal(number, SIG_IGN);
}

std::vector<std::string> Terminal::lines() {
    pollfd input{.fd = STDIN_FILENO, .events = POLLIN};
    if (closed_ || poll(&input, 1, 0) <= 0) return {};
    std::array<char, Command::mostBytes> block;
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    // These mean that what was typed is for the job in the foreground.
    if (count < 0 && (errno == EIO || errno == EAGAIN)) return {};
    closed_ = count <= 0;

    std::vector<std::string> lines;
    for (const char letter : closed_ ? "\n" : std::string_view(block.data(), count)) {
        if (letter == '\n') {
            lines.push_back(std::exchange(unfinished_, {}));
        } else if (unfinished_.size() < Command::mostBytes) {
            unfinished_ += letter;
        }
    }
    return lines;
}

bool Terminal::stopSignalled() {
    const sigset_t signals = stopSignals();
    const timespec noWait{};
    return sigtimedwait(&signals, nullptr, &noWait) > 0;
}

} // namespace stockade
