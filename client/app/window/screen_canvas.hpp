#pragma once

#include "client/render/sprites/art.hpp"
#include "client/ui/widgets/canvas.hpp"

#include <SFML/Graphics/RenderTarget.hpp>

#include <map>

namespace stockade {

/// The interface's canvas, drawn with SFML. Consecutive triangles that share a texture are batched into one draw call.
class ScreenCanvas final : public ui::Canvas {
public:
    explicit ScreenCanvas(const Art& art);

    /// `size` is in pixels, and `scale` is the pixels in one unit of the canvas.
    void resize(Vec2 size, float scale);
    /// Drawing happens only between begin() and end(). At other times the canvas only measures.
    void begin(sf::RenderTarget& target);
    void end();

    [[nodiscard]] Box bounds() const override { return {{}, size_ / scale_}; }
    void polygon(std::span<const Vec2> corners, ui::Paint paint) override;
    void text(std::string_view text, Vec2 start, ui::TextStyle style) override;
    [[nodiscard]] float width(std::string_view text, ui::TextStyle style) override;
    [[nodiscard]] float caretAt(std::string_view text, std::size_t offset, ui::TextStyle style) override;
    void sprite(std::string_view name, Box box, ui::Colour tint) override;
    [[nodiscard]] bool hasModSprite(std::string_view name) const override {
        return art_.atlas().findMod(name) != nullptr;
    }
    void picture(const std::shared_ptr<const ui::Picture>& picture, Box box) override;
    [[nodiscard]] ui::Colour playerColour(PlayerId player) const override;

private:
    void use(const sf::Texture* texture);
    void flush();
    /// The whole pixels to an em.
    [[nodiscard]] float sizeOf(ui::TextStyle style) const;
    void addRectangle(Box pixels, Box texels, ui::Colour colour);

    const Art& art_;
    Typesetter& typesetter_;
    Vec2 size_ = minSize;
    float scale_ = 1;
    sf::Texture wood_;
    sf::Texture paper_;
    std::map<std::shared_ptr<const ui::Picture>, sf::Texture> pictures_;
    sf::RenderTarget* target_ = nullptr;
    const sf::Texture* texture_ = nullptr;
    std::vector<sf::Vertex> triangles_;
    /// Scratch for polygon(): two vertices for each corner, the inner and then the outer.
    std::vector<sf::Vertex> rim_;
};

} // namespace stockade
