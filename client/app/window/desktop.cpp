#include "client/app/window/desktop.hpp"

#include "shared/os/process/environment.hpp"
#include "shared/os/process/signals.hpp"

#include <SFML/Window/Clipboard.hpp>
#include <fmt/core.h>

#include <memory>

// Last, since it defines macros with everyday names.
#include <X11/XKBlib.h>
#undef None

namespace stockade {
namespace {

/// Null if there is none. It stays open, since an X server may reset when its last client leaves.
::Display* xConnection() {
    static const std::unique_ptr<::Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(nullptr), XCloseDisplay);
    return connection.get();
}

} // namespace

void requireDisplay() {
    if (xConnection() != nullptr) return;
    const std::string_view name = XDisplayName(nullptr);
    throw std::runtime_error(
        fmt::format("there is no display to open a window on ({}). To host without one, use "
                    "stockade-server, or ./run server",
                    name.empty() ? "DISPLAY is not set" : fmt::format("{} does not answer", name)));
}

Bindings bindingsForKeyboard() {
    // X numbers keys by their place.
    constexpr std::array<std::pair<Action, KeyCode>, 8> places{{{Action::NextBuilding, 24},
                                                                {Action::Up, 25},
                                                                {Action::Use, 26},
                                                                {Action::Ready, 27},
                                                                {Action::Left, 38},
                                                                {Action::Down, 39},
                                                                {Action::Right, 40},
                                                                {Action::Shoot, 41}}};
    Bindings bindings;
    for (const auto& [action, place] : places) {
        const KeySym symbol = XkbKeycodeToKeysym(xConnection(), place, 0, 0);
        const bool letter = symbol >= 'a' && symbol <= 'z';
        const std::optional<Key> key = letter
                                           ? "A"_key + static_cast<int>(symbol - 'a')
                                           : keyNamed(std::string(1, symbol < 0x80 ? static_cast<char>(symbol) : '?'));
        if (key && *key != Key::None) bindings.exchange(bindings.keysOf(action)[0], *key);
    }
    return bindings;
}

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
