#pragma once

#include "client/render/sprites/atlas.hpp"

#include <SFML/Graphics/Color.hpp>
#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderStates.hpp>
#include <SFML/Graphics/Texture.hpp>

#include <memory>

namespace stockade {

class MatchMedia;
class Typesetter;

/// The sprites and the fonts, ready to draw with. It needs a display.
class Art {
public:
    /// Loads from the asset folder. Throws, naming what is missing.
    Art();
    ~Art();

    [[nodiscard]] const Atlas& atlas() const { return atlas_; }
    /// The world and the interface share it, and so share its caches.
    [[nodiscard]] Typesetter& typesetter() const { return *typesetter_; }
    /// The render states for drawing a Mesh of the atlas's sprites.
    [[nodiscard]] sf::RenderStates states() const;

    /// Puts the pictures of a match's mods, or none, in place of the last. False if the graphics card cannot hold them.
    bool setMods(const MatchMedia* media);

    /// Draws a sprite as large as fits in a box of the target's view, centred and in proportion.
    void drawFitted(sf::RenderTarget& target, std::string_view sprite, Box into,
                    sf::Color tint = sf::Color::White) const;

    /// For the window's title bar.
    [[nodiscard]] const sf::Image& applicationIcon() const { return icon_; }

private:
    Atlas atlas_;
    sf::Texture texture_;
    unsigned atlasHeight_ = 0; ///< The pictures of mods are in the texture below this row.
    sf::Image icon_;
    std::unique_ptr<Typesetter> typesetter_;
};

} // namespace stockade
