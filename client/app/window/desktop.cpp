#include "client/app/window/desktop.hpp"

#include "shared/os/process/environment.hpp"
#include "shared/os/process/signals.hpp"

#include <SFML/Window/Clipboard.hpp>

namespace stockade {

std::string loginName() { return userName().value_or("Player"); }

std::string clipboardText() {
    constexpr std::size_t maxCharacters = 1000;
    const auto bytes = sf::Clipboard::getString().substring(0, maxCharacters).toUtf8();
    return {bytes.begin(), bytes.end()};
}

void catchStopSignals() {
    trapStopSignals();
    ignoreFileSizeSignal();
}

bool stopRequested() { return stopSignalTrapped(); }

} // namespace stockade
