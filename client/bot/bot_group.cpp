#include "client/bot/bot_group.hpp"

#include "client/bot/bot.hpp"
#include "client/bot/light_bot.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A handshake and a map cost as much as seconds of play, so only a few are under way at once.
constexpr std::ptrdiff_t maxJoining = 32;
/// In a larger group each full bot draws 30 frames a second instead of 60. It still makes an input for every tick.
constexpr int maxAtFullRate = 64;

bool failed(const std::unique_ptr<BotClient>& bot) { return bot->state() == LinkState::Failed; }
bool joining(const std::unique_ptr<BotClient>& bot) { return !bot->joined() && !failed(bot); }

} // namespace

void BotGroup::update(const std::function<Instant()>& clock) {
    if (!allStarted()) {
        // Once the server has turned one away, the rest need not queue to hear the same.
        const bool refused = std::any_of(bots_.begin(), bots_.end(), failed);
        auto room = refused ? settings_.count : maxJoining - std::count_if(bots_.begin(), bots_.end(), joining);
        for (; room > 0 && !allStarted(); --room) startBot(clock());
    }
    const std::size_t stride = !settings_.light && settings_.count > maxAtFullRate ? 2 : 1;
    for (std::size_t row = updates_++ % stride; row < bots_.size(); row += stride) bots_[row]->update(clock());
}

void BotGroup::startBot(Instant now) {
    const LinkSettings link{settings_.newDialer(), {.name = settings_.namePrefix + std::to_string(bots_.size() + 1)}};
    if (settings_.light) {
        bots_.push_back(std::make_unique<LightBot>(link, bots_.size(), now));
    } else {
        bots_.push_back(std::make_unique<Bot>(link, bots_.size(), now));
    }
}

void BotGroup::forgetRoundTrips() {
    for (const auto& bot : bots_) bot->forgetRoundTrips();
}

bool BotGroup::doneJoining() const { return allStarted() && std::none_of(bots_.begin(), bots_.end(), joining); }
bool BotGroup::allFailed() const { return allStarted() && std::all_of(bots_.begin(), bots_.end(), failed); }

BotGroupReport BotGroup::report() const {
    BotGroupReport report{.light = settings_.light};
    int unfinished = settings_.count - static_cast<int>(bots_.size());
    for (const auto& bot : bots_) {
        const bool cutOff = failed(bot) || bot->state() == LinkState::Rejoining;
        report.totals += bot->totals();
        report.joined += bot->joined() ? 1 : 0;
        report.lost += bot->joined() && cutOff ? 1 : 0;
        report.relayed += !cutOff && bot->gauges().relayed ? 1 : 0;
        if (cutOff) ++report.failures[bot->failure().text];
        unfinished += !cutOff && !bot->joined() ? 1 : 0;
    }
    if (unfinished > 0) report.failures["Still joining when the time was up."] = unfinished;
    return report;
}

} // namespace stockade
