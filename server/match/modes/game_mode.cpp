#include "server/match/modes/game_mode.hpp"

#include "server/match/modes/hunt.hpp"
#include "server/match/modes/survival.hpp"
#include "server/match/modes/versus.hpp"

namespace stockade {

std::unique_ptr<GameMode> makeMode(Mode mode, World& world) {
    world.standing.mode = mode;
    world.standing.features = featuresOf(mode);
    if (mode == Mode::Survival) return std::make_unique<Survival>(world);
    if (mode == Mode::Versus) return std::make_unique<Versus>(world);
    return std::make_unique<Hunt>(world);
}

} // namespace stockade
