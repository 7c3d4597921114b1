#include "server/ops/connection_deadlines.hpp"

#include "shared/os/sockets/tcp_listener.hpp"

#include <algorithm>

namespace stockade {

ConnectionDeadlines::ConnectionDeadlines(Duration limit)
    : limit_(limit), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void ConnectionDeadlines::opened(int socket) {
    const std::scoped_lock lock(mutex_);
    deadlines_[socket] = Instant::clock::now() + limit_;
    changed_.notify_one();
}

void ConnectionDeadlines::closing(int socket) {
    const std::scoped_lock lock(mutex_);
    deadlines_.erase(socket);
}

void ConnectionDeadlines::watch(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return !deadlines_.empty(); }) && !stop.stop_requested()) {
        const auto [socket, deadline] =
            *std::ranges::min_element(deadlines_, {}, [](const auto& entry) { return entry.second; });
        if (Instant::clock::now() < deadline) {
            // A connection that opens meanwhile has a later deadline.
            changed_.wait_until(lock, stop, deadline, [] { return false; });
        } else {
            shutDownConnection(socket);
            deadlines_.erase(socket);
        }
    }
}

} // namespace stockade
