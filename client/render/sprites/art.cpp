#include "client/render/sprites/art.hpp"

#include "client/render/batching/mesh.hpp"
#include "client/render/sprites/mod_sheet.hpp"
#include "client/render/text/typesetter.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SFML/Graphics/RenderTarget.hpp>
#include <SFML/OpenGL.hpp>
#include <SFML/Window/Context.hpp>

#include <memory>

namespace stockade {
namespace {

constexpr std::size_t maxImageBytes = 64 << 20;

// Windows' OpenGL header ends at version 1.1, and lacks GL_TEXTURE_LOD_BIAS and GL_TEXTURE_MAX_LEVEL.
constexpr GLenum textureLodBias = 0x8501;
constexpr GLenum textureMaxLevel = 0x813D;

sf::Image loadImage(const std::filesystem::path& path) {
    const std::string bytes = readFile(path, maxImageBytes);
    sf::Image image;
    if (!image.loadFromMemory(bytes.data(), bytes.size())) throw BadInput(pathText(path) + ": not a picture");
    return image;
}

/// Premultiplies alpha, without which filtering darkens the edges of sprites.
std::vector<std::uint8_t> premultiplied(const sf::Image& image) {
    const std::size_t size = std::size_t{4} * image.getSize().x * image.getSize().y;
    std::vector<std::uint8_t> bytes(image.getPixelsPtr(), image.getPixelsPtr() + size);
    for (std::size_t pixel = 0; pixel < size; pixel += 4) {
        for (std::size_t at = pixel; at < pixel + 3; ++at)
            bytes[at] = static_cast<std::uint8_t>((bytes[at] * bytes[pixel + 3] + 127) / 255);
    }
    return bytes;
}

/// SFML blends two mipmap levels, which blurs outlines. One level, biased toward the larger, is sharper and faster.
void sharpenMipmaps(const sf::Texture& texture) {
    const sf::Context context;
    sf::Texture::bind(&texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameterf(GL_TEXTURE_2D, textureLodBias, -0.4F);
    glTexParameteri(GL_TEXTURE_2D, textureMaxLevel, 3); // Smaller levels mix neighbouring sprites.
    glFlush();
}

const Sprite& sharpest(const Atlas& atlas, std::string_view name) {
    const std::string portraitName = std::string(name) + ".portrait";
    for (const Sprite* ofMod : {atlas.findMod(portraitName), atlas.findMod(name)}) {
        if (ofMod != nullptr) return *ofMod;
    }
    const Sprite* portrait = atlas.find(portraitName);
    return portrait != nullptr ? *portrait : atlas[name];
}

} // namespace

Art::Art()
    : atlas_(assetFolder() / "art/atlas.txt"), icon_(loadImage(assetFolder() / "art/icon.png")),
      typesetter_(std::make_unique<Typesetter>()) {
    const sf::Image image = loadImage(assetFolder() / "art/atlas.png");
    if (!texture_.create(image.getSize().x, image.getSize().y))
        throw std::runtime_error("The graphics card cannot hold a texture 4096 pixels wide.");
    atlasHeight_ = image.getSize().y;
    texture_.update(premultiplied(image).data());
    texture_.setSmooth(true);
    if (texture_.generateMipmap()) sharpenMipmaps(texture_);
}

Art::~Art() = default;

bool Art::setMods(const MatchMedia* media) {
    atlas_.setMods({}, 0);
    const ModSheet sheet = media != nullptr ? packModSheet(*media) : ModSheet{};
    if (sheet.texels.empty()) return true;
    const auto rows = static_cast<unsigned>(sheet.height);
    if (texture_.getSize().y < atlasHeight_ + rows) {
        sf::Texture taller;
        if (!taller.create(texture_.getSize().x, atlasHeight_ + rows)) return false;
        taller.update(texture_);
        taller.setSmooth(true);
        texture_.swap(taller);
    }
    texture_.update(sheet.pixels.data(), ModSheet::width, rows, 0, atlasHeight_);
    if (texture_.generateMipmap()) sharpenMipmaps(texture_);
    atlas_.setMods(sheet.texels, static_cast<float>(atlasHeight_));
    return true;
}

sf::RenderStates Art::states() const {
    return {sf::BlendMode(sf::BlendMode::One, sf::BlendMode::OneMinusSrcAlpha), sf::Transform::Identity, &texture_,
            nullptr};
}

void Art::drawFitted(sf::RenderTarget& target, std::string_view sprite, Box into, sf::Color tint) const {
    const Sprite& drawn = sharpest(atlas_, sprite);
    const Vec2 room = into.max - into.min;
    const float scale = std::min(room.x / drawn.size().x, room.y / drawn.size().y);
    Mesh mesh;
    mesh.add(cornersOf(Box::around(into.centre(), drawn.size() * (scale / 2))), drawn.texels,
             Paint::of(tint.toInteger() >> 8U) * (static_cast<float>(tint.a) / 255));
    target.draw(mesh.vertices().data(), mesh.vertices().size(), sf::Triangles, states());
}

} // namespace stockade
