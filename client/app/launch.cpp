#include "client/app/launch.hpp"

#include "client/app/game.hpp"
#include "client/app/window/desktop.hpp"
#include "shared/os/folders.hpp"

#include <SFML/System/Err.hpp>

#include <thread>

namespace stockade {
namespace {

/// The cap on the frame rate while another window has the focus.
constexpr int unfocusedFramesPerSecond = 30;

void runFrames(Game& game, int framesPerSecond) {
    Instant last = Instant::clock::now();
    while (!game.quitting() && !stopRequested()) {
        const Instant now = Instant::clock::now();
        game.frame(now, std::chrono::duration<float>(now - std::exchange(last, now)).count());
        const int rate = game.focused() ? framesPerSecond : std::min(framesPerSecond, unfocusedFramesPerSecond);
        std::this_thread::sleep_until(now + Duration(std::chrono::seconds(1)) / rate);
    }
}

} // namespace

int runWindow(const Launch& launch) {
    requireDisplay();
    catchStopSignals();
    // SFML would print warnings about things that the game copes with, such as having no vertical sync.
    sf::err().rdbuf(nullptr);
    Profile profile(launch.profile, userConfigFolder(), userDataFolder(), latinLayout());
    Game game(launch, profile);
    try {
        runFrames(game, launch.framesPerSecond);
    } catch (const std::exception&) {
        std::ignore = game.finish();
        throw;
    }
    return game.finish();
}

} // namespace stockade
