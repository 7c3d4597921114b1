#pragma once

#include "shared/os/clock.hpp"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace stockade {

/// Ends each TCP connection that outlives a time limit. An HTTP library's own timeout counts only silence, so a client
/// that sends a byte now and then could hold a connection for ever. Any thread may call it.
class ConnectionDeadlines {
public:
    explicit ConnectionDeadlines(Duration limit);

    void opened(int socket);
    /// Call it before closing the socket, whose number may then be used again.
    void closing(int socket);

private:
    void watch(const std::stop_token& stop);

    Duration limit_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<int, Instant> deadlines_; ///< By socket.
    std::jthread thread_;
};

} // namespace stockade
