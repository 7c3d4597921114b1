#pragma once

#include "client/bot/bot.hpp"

#include <deque>
#include <map>

namespace stockade {

struct TroopSettings {
    int count = 1;
    std::string namePrefix;
    std::function<Dialer()> newDialer; ///< Each with an identity of its own.
};

struct TroopReport {
    int joined = 0;
    int lost = 0;
    LinkTotals totals;
    std::map<std::string, int> troubles; ///< Why bots did not join or were lost, and how many.
};

/// Many bots on one thread.
class Troop {
public:
    explicit Troop(TroopSettings settings) : settings_(std::move(settings)) {}

    /// Call it once a tick.
    void update(Instant now);

    /// Every bot has joined or failed to.
    [[nodiscard]] bool mustered() const;
    /// No bot is left to play.
    [[nodiscard]] bool spent() const;
    [[nodiscard]] TroopReport report() const;

private:
    [[nodiscard]] bool allStarted() const { return std::ssize(bots_) == settings_.count; }

    TroopSettings settings_;
    std::deque<Bot> bots_;
    std::size_t updates_ = 0;
};

} // namespace stockade
