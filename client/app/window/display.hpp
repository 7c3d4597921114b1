#pragma once

#include "client/app/window/keyboard.hpp"
#include "client/profile/settings/preferences.hpp"
#include "shared/math/vec2.hpp"

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/Window/Cursor.hpp>

namespace stockade {

/// The window, in the mode that the player has chosen or the nearest below it that works.
class Display {
public:
    explicit Display(const sf::Image& icon);

    /// Reopens the window if the choice has changed. Gives a message for the player if it had to use a lower mode.
    /// `dragged` is the size for a window, if the player has given it one.
    std::optional<std::string> apply(const DisplayChoice& choice, std::optional<Resolution> dragged);
    /// The window's size, if it has been resized since it was opened or last asked.
    [[nodiscard]] std::optional<Resolution> takeResize();
    /// The resolutions to offer in the settings, the largest first.
    [[nodiscard]] std::vector<Resolution> resolutions() const;

    [[nodiscard]] sf::RenderWindow& window() { return window_; }
    [[nodiscard]] Keyboard& keyboard() { return keyboard_; }
    /// In pixels.
    [[nodiscard]] Vec2 size() const;
    /// Puts the name of the current screen in the title bar.
    void setTitle(const std::string& screen);
    void showCrosshair(bool shown);

private:
    bool open(Resolution resolution, bool fullscreen);

    const sf::Image& icon_;
    Resolution desktop_;
    std::vector<Resolution> fullscreenModes_;
    sf::Cursor arrow_;
    sf::Cursor crosshair_;
    sf::RenderWindow window_;
    Keyboard keyboard_;
    std::optional<sf::Vector2u> windowedSize_; ///< As last seen. None in full screen.
    std::optional<DisplayChoice> inUse_;
    std::string title_;
    bool crosshairShown_ = false;
};

} // namespace stockade
