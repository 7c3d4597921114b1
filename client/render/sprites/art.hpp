#pragma once

#include "client/render/sprites/atlas.hpp"

#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Font.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <array>

namespace stockade {

enum class Typeface : std::uint8_t { Plain, Bold, Title };

/// The sprites and the fonts, ready to draw with. It needs a display.
class Art {
public:
    /// Loads from the asset folder. Throws, naming what is missing.
    Art();

    [[nodiscard]] const Atlas& atlas() const { return atlas_; }
    [[nodiscard]] const sf::Font& font(Typeface face = Typeface::Plain) const {
        return fonts_[static_cast<std::size_t>(face)];
    }
    /// The render states for drawing a Mesh of the atlas's sprites.
    [[nodiscard]] sf::RenderStates states() const;

    /// Draws a sprite as large as fits in a box of the target's view, centred and in proportion.
    void drawFitted(sf::RenderTarget& target, std::string_view sprite, Box into,
                    sf::Color tint = sf::Color::White) const;

    /// For the window's title bar.
    [[nodiscard]] const sf::Image& applicationIcon() const { return icon_; }

private:
    Atlas atlas_;
    sf::Texture texture_;
    sf::Image icon_;
    std::array<sf::Font, 3> fonts_;
};

} // namespace stockade
