#pragma once

#include "client/render/batching/frame.hpp"

#include <SFML/Graphics/Font.hpp>

namespace stockade {

/// Lays out a frame's labels, outlined, as one mesh of the font's glyphs. `scale` is screen pixels to a world pixel.
/// Gives the texture to draw the mesh with, under ordinary alpha blending.
const sf::Texture& layOutLabels(Mesh& mesh, std::span<const Label> labels, const sf::Font& font, float scale);

} // namespace stockade
