#include "client/app/window/display.hpp"

#include "client/profile/settings/display_modes.hpp"

#include <SFML/Graphics/Image.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

Resolution resolutionOf(const sf::VideoMode& mode) {
    return {static_cast<int>(mode.width), static_cast<int>(mode.height)};
}

} // namespace

Display::Display(const sf::Image& icon) : icon_(icon), desktop_(resolutionOf(sf::VideoMode::getDesktopMode())) {
    for (const sf::VideoMode& mode : sf::VideoMode::getFullscreenModes())
        fullscreenModes_.push_back(resolutionOf(mode));
    arrow_.loadFromSystem(sf::Cursor::Arrow);
    crosshair_.loadFromSystem(sf::Cursor::Cross);
}

std::vector<Resolution> Display::resolutions() const { return resolutionsToOffer(desktop_, fullscreenModes_); }

bool Display::open(Resolution resolution, bool fullscreen) {
    const sf::VideoMode mode(resolution.width, resolution.height, sf::VideoMode::getDesktopMode().bitsPerPixel);
    keyboard_.detach();
    window_.create(mode, "Stockade", fullscreen ? sf::Style::Fullscreen : sf::Style::Default);
    keyboard_.attach(window_.getSystemHandle());
    windowedSize_ = fullscreen ? std::nullopt : std::optional(window_.getSize());
    window_.setIcon(icon_.getSize().x, icon_.getSize().y, icon_.getPixelsPtr());
    // SFML 2.5 centres a window downward by the desktop's width, which can leave it hanging off the screen.
    if (const sf::Vector2i corner = window_.getPosition(); corner.y + resolution.height > desktop_.height) {
        window_.setPosition({std::max(corner.x, 0), std::max(desktop_.height - resolution.height, 0) / 2});
    }
    title_.clear();
    crosshairShown_ = false;
    return window_.isOpen() && (!fullscreen || window_.getSize() == sf::Vector2u(mode.width, mode.height));
}

std::optional<std::string> Display::apply(const DisplayChoice& choice, std::optional<Resolution> dragged) {
    const std::optional<DisplayChoice> before = std::exchange(inUse_, choice);
    if (before == choice) return std::nullopt;
    std::optional<std::string> note;
    if (!before || before->resolution != choice.resolution || before->fullscreen != choice.fullscreen) {
        for (const DisplayMode& mode : modesToTry(choice, desktop_, fullscreenModes_, dragged)) {
            if (!open(mode.size, mode.fullscreen)) continue;
            if (choice.fullscreen && mode != DisplayMode{choice.resolution.value_or(mode.size), true}) {
                note = fmt::format("The display cannot show {}, so the game is using {}{}.",
                                   nameOf(choice.resolution.value_or(desktop_)), mode.fullscreen ? "" : "a window of ",
                                   nameOf(mode.size));
            }
            break;
        }
    }
    window_.setVerticalSyncEnabled(choice.verticalSync);
    return note;
}

std::optional<Resolution> Display::takeResize() {
    const sf::Vector2u size = window_.getSize();
    if (!windowedSize_ || std::exchange(*windowedSize_, size) == size) return std::nullopt;
    return Resolution{std::clamp(static_cast<int>(size.x), minResolution.width, maxPixelsAcross),
                      std::clamp(static_cast<int>(size.y), minResolution.height, maxPixelsAcross)};
}

Vec2 Display::size() const {
    return {static_cast<float>(std::max(window_.getSize().x, 1U)),
            static_cast<float>(std::max(window_.getSize().y, 1U))};
}

void Display::setTitle(const std::string& screen) {
    if (std::exchange(title_, screen) == screen) return;
    const std::string title = "Stockade - " + screen;
    window_.setTitle(sf::String::fromUtf8(title.begin(), title.end()));
}

void Display::showCrosshair(bool shown) {
    if (std::exchange(crosshairShown_, shown) != shown) window_.setMouseCursor(shown ? crosshair_ : arrow_);
}

} // namespace stockade
