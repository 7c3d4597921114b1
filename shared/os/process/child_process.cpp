#include "shared/os/process/child_process.hpp"

#include <cstdint>
#include <thread>
#include <utility>

namespace stockade {

void ChildProcess::Stream::receive() {
    std::size_t had = 0;
    do {
        had = received.size();
    } while (socket.receiveInto(received, SIZE_MAX) && received.size() > had);
}

ChildProcess::~ChildProcess() { finish(std::chrono::seconds(0)); }

std::string ChildProcess::takeOutput() {
    output_.receive();
    return std::exchange(output_.received, {});
}

std::string ChildProcess::takeErrors() {
    errors_.receive();
    return std::exchange(errors_.received, {});
}

void ChildProcess::writeInput(std::string bytes) const { input_.sendFrom(bytes); }

int ChildProcess::finish(std::chrono::seconds timeout) {
    input_ = LocalStream();
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    while (true) {
        if (const std::optional<int> status = exitStatus()) return *status;
        if (std::chrono::steady_clock::now() > deadline) kill();
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
        // A child whose output is not read would block, and never exit.
        output_.receive();
        errors_.receive();
    }
}

} // namespace stockade
