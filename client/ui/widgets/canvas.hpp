#pragma once

#include "client/profile/settings/key_labels.hpp"
#include "shared/math/vec2.hpp"
#include "shared/world/ids.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace stockade::ui {

struct Colour {
    std::uint8_t red = 0;
    std::uint8_t green = 0;
    std::uint8_t blue = 0;
    std::uint8_t alpha = 255;

    static constexpr Colour of(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    friend constexpr bool operator==(Colour, Colour) = default;
    /// `share` of the way to another colour. Shares are held to between 0 and 1.
    [[nodiscard]] constexpr Colour mixed(Colour other, float share) const {
        const float held = share > 1 ? 1 : share > 0 ? share : 0;
        const auto mix = [held](float from, float to) { return static_cast<std::uint8_t>(from + (to - from) * held); };
        return {mix(red, other.red), mix(green, other.green), mix(blue, other.blue), mix(alpha, other.alpha)};
    }
    [[nodiscard]] constexpr Colour faded(float opacity) const {
        return Colour{red, green, blue, 0}.mixed(*this, opacity);
    }
};

inline constexpr Colour white = Colour::of(0xFFFFFF);
inline constexpr Colour black = Colour::of(0x000000);

enum class Grain : std::uint8_t { None, Wood, Paper };

/// How a shape is filled: shaded from its top to its bottom, over a grain.
struct Paint {
    constexpr Paint(Colour flat, float softness = 0) : top(flat), bottom(flat), blur(softness) {}
    constexpr Paint(Colour above, Colour below, Grain over = Grain::None) : top(above), bottom(below), grain(over) {}

    Colour top;
    Colour bottom;
    Grain grain = Grain::None;
    float blur = 0; ///< How far past its edge it fades out.
};

enum class Face : std::uint8_t { Plain, Bold, Title };

struct TextStyle {
    float size = 16;
    Colour colour = black;
    Face face = Face::Plain;
    bool outlined = false; ///< Outlined text can be read over the world.

    [[nodiscard]] constexpr TextStyle in(Colour other) const { return {size, other, face, outlined}; }
    [[nodiscard]] constexpr TextStyle sized(float other) const { return {other, colour, face, outlined}; }
    [[nodiscard]] constexpr float lineHeight() const { return size * 1.35F; }
};

struct Picture {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels; ///< Row by row.
};

/// What the interface is drawn on. It measures in units, which are pixels at 1280x720 and grow with the window, and
/// is never smaller than `minSize`. Screens know nothing else of the graphics library.
class Canvas {
public:
    static constexpr Vec2 minSize{800, 600};

    KeyLabels keyLabels; ///< For the caps of keys in prompts.

    virtual ~Canvas() = default;

    [[nodiscard]] virtual Box bounds() const = 0;
    /// Fills a convex polygon, whose corners are in order either way round.
    virtual void polygon(std::span<const Vec2> corners, Paint paint) = 0;
    /// One line of UTF-8. `start` is its left end, half way up a capital.
    virtual void text(std::string_view text, Vec2 start, TextStyle style) = 0;
    [[nodiscard]] virtual float width(std::string_view text, TextStyle style) = 0;
    /// How far from the left end a caret stands at an offset of the text, which may run either way.
    [[nodiscard]] virtual float caretAt(std::string_view text, std::size_t offset, TextStyle style) = 0;
    /// Draws a sprite of the atlas, as large as fits in the box.
    virtual void sprite(std::string_view name, Box box, Colour tint = white) = 0;
    /// Whether the match's mods have a picture of that modMediaName(), which sprite() can then draw.
    [[nodiscard]] virtual bool hasModSprite(std::string_view /*name*/) const { return false; }
    /// Draws a picture stretched to fill the box. Passing the same picture frame after frame is cheap.
    virtual void picture(const std::shared_ptr<const Picture>& picture, Box box) = 0;
    /// The colour of the player's cloak in the world.
    [[nodiscard]] virtual Colour playerColour(PlayerId player) const = 0;
};

/// Pixels to a unit, for a window's size and the player's choice in per cent.
[[nodiscard]] float pixelsPerUnit(Vec2 windowSize, int interfaceSize);

} // namespace stockade::ui
