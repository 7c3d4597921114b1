#include "client/bot/bot.hpp"

namespace stockade {

Bot::Bot(LinkSettings settings, std::uint64_t seed, Instant now)
    : link_(std::move(settings), now), seed_(seed), pilot_(seed) {}

void Bot::update(Instant now) {
    link_.update(now, [this](const Scene& scene) {
        const PilotMove move = pilot_.move(scene);
        if (move.order) link_.send(*move.order);
        return move.input;
    });
    if (!link_.takeEvents().newMatch) return;
    pilot_ = Pilot(seed_);
    if (link_.lobby().open) link_.send(LobbyReady{.bot = true});
}

} // namespace stockade
