#pragma once

#include "server/host/matches/hosted_match.hpp"

#include <future>

namespace stockade {

/// Makes the next match on another thread, so that play goes on while a large map or a slow disk is read.
class MatchLoader {
public:
    /// Its get() gives the match, or throws what kept it from being made.
    using Result = std::future<std::unique_ptr<HostedMatch>>;

    explicit MatchLoader(const HostEnvironment& env) : env_(env) {}

    [[nodiscard]] bool busy() const { return result_.valid(); }
    /// Only when it is not busy. `current` is the match that the new one is to follow.
    void start(const HostedMatch& current, std::function<ReadyMatch()> make, std::function<void(Result)> then);
    /// Calls `then`, on the caller's thread, if the work is done.
    void collect();

private:
    const HostEnvironment& env_;
    std::function<void(Result)> then_;
    Result result_;
};

} // namespace stockade
