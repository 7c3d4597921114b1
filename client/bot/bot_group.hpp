#pragma once

#include "client/bot/bot_client.hpp"

#include <map>
#include <memory>

namespace stockade {

struct BotGroupSettings {
    int count = 1;
    std::string namePrefix;
    std::function<Dialer()> newDialer; ///< Called once for each bot, so that each has its own identity.
    bool light = false;
};

struct BotGroupReport {
    int joined = 0;
    int lost = 0;
    int relayed = 0; ///< At the end.
    LinkTotals totals;
    std::map<std::string, int> failures; ///< Each reason why bots did not join or were lost, and their number.
    bool light = false;
};

/// Many bots on one thread.
class BotGroup {
public:
    explicit BotGroup(BotGroupSettings settings) : settings_(std::move(settings)) {}

    /// Call it once a tick. Each bot reads the clock anew: a large group takes long, and a stale time would make a
    /// snapshot seem to arrive early, and all later ones seem queued.
    void update(const std::function<Instant()>& clock);
    /// Call it halfway through the run, since the report's round trips are those of the second half.
    void forgetRoundTrips();

    /// Whether every bot has either joined or failed to.
    [[nodiscard]] bool doneJoining() const;
    /// Whether no bot is left to play.
    [[nodiscard]] bool allFailed() const;
    [[nodiscard]] BotGroupReport report() const;

private:
    void startBot(Instant now);
    [[nodiscard]] bool allStarted() const { return std::ssize(bots_) == settings_.count; }

    BotGroupSettings settings_;
    std::vector<std::unique_ptr<BotClient>> bots_;
    std::size_t updates_ = 0;
};

} // namespace stockade
