#include "client/bot/bot_group.hpp"

#include <algorithm>

namespace stockade {
namespace {

/// A handshake and a map cost as much as seconds of play, so only a few are under way at once.
constexpr std::ptrdiff_t maxJoining = 32;
/// In a larger group each bot draws 30 frames a second instead of 60. It still makes an input for every tick.
constexpr int maxAtFullRate = 64;

bool failed(const Bot& bot) { return bot.link().state() == LinkState::Failed; }
bool joining(const Bot& bot) { return !bot.joined() && !failed(bot); }

} // namespace

void BotGroup::update(const std::function<Instant()>& clock) {
    if (!allStarted()) {
        // Once the server has turned one away, the rest need not queue to hear the same.
        const bool refused = std::any_of(bots_.begin(), bots_.end(), failed);
        auto room = refused ? settings_.count : maxJoining - std::count_if(bots_.begin(), bots_.end(), joining);
        for (; room > 0 && !allStarted(); --room) {
            const Hello hello{.name = settings_.namePrefix + std::to_string(bots_.size() + 1)};
            bots_.emplace_back(LinkSettings{settings_.newDialer(), hello}, bots_.size(), clock());
        }
    }
    const std::size_t stride = settings_.count > maxAtFullRate ? 2 : 1;
    for (std::size_t row = updates_++ % stride; row < bots_.size(); row += stride) bots_[row].update(clock());
}

void BotGroup::forgetRoundTrips() {
    for (Bot& bot : bots_) bot.forgetRoundTrips();
}

bool BotGroup::doneJoining() const { return allStarted() && std::none_of(bots_.begin(), bots_.end(), joining); }
bool BotGroup::allFailed() const { return allStarted() && std::all_of(bots_.begin(), bots_.end(), failed); }

BotGroupReport BotGroup::report() const {
    BotGroupReport report;
    for (const Bot& bot : bots_) {
        const Link& link = bot.link();
        const bool cutOff = failed(bot) || link.state() == LinkState::Rejoining;
        report.totals += link.totals();
        report.joined += bot.joined() ? 1 : 0;
        report.lost += bot.joined() && cutOff ? 1 : 0;
        report.relayed += !cutOff && link.gauges().relayed ? 1 : 0;
        if (cutOff) ++report.failures[link.failure().text];
    }
    const auto unfinished = settings_.count - std::ssize(bots_) + std::count_if(bots_.begin(), bots_.end(), joining);
    if (unfinished > 0) report.failures["Still joining when the time was up."] = static_cast<int>(unfinished);
    return report;
}

} // namespace stockade
