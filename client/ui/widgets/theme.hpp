#pragma once

#include "client/ui/widgets/formatting.hpp"
#include "client/ui/widgets/key_cap.hpp"
#include "client/ui/widgets/layout.hpp"
#include "client/ui/widgets/shapes.hpp"
#include "client/ui/widgets/text.hpp"
#include "shared/world/rules.hpp"

// The look that all screens share: ink on parchment, in frames of oak.
namespace stockade::ui {

inline constexpr Colour bark = Colour::of(0x24160C);
inline constexpr Colour oak = Colour::of(0x6B4324);
inline constexpr Colour paleOak = Colour::of(0x9A6636);
inline constexpr Colour parchment = Colour::of(0xF6E7C1);
inline constexpr Colour oldParchment = Colour::of(0xE4C994);
inline constexpr Colour ink = Colour::of(0x3A2412);
inline constexpr Colour faintInk = Colour::of(0x76583A);
inline constexpr Colour redInk = Colour::of(0xA3291A);
inline constexpr Colour greenInk = Colour::of(0x5A8F36);
inline constexpr Colour cream = Colour::of(0xFFF4DA);
inline constexpr Colour gold = Colour::of(0xF7C548);
inline constexpr Colour silver = Colour::of(0xC4CBD2);
inline constexpr Colour blood = Colour::of(0xE0503A);
inline constexpr Colour leaf = Colour::of(0x7DC04F);
inline constexpr Colour frost = Colour::of(0x9DB8FF);

inline constexpr TextStyle bodyText{16, ink};
inline constexpr TextStyle boldText{16, ink, Face::Bold};
inline constexpr TextStyle smallText{14, faintInk};
inline constexpr TextStyle headingText{20, ink, Face::Title};
inline constexpr TextStyle lightText{14, cream, Face::Bold, true};

inline constexpr float rowHeight = 36;
inline constexpr float buttonHeight = 42;
inline constexpr float spacing = 10;
/// The width of the bars along the bottom of a match's screen.
inline constexpr float widestBar = 720;

void drawShadow(Canvas& canvas, Box box, float blur);
/// A board of oak. A lit one has a rim of gold.
void drawPlank(Canvas& canvas, Box box, bool lit = false);
void drawParchment(Canvas& canvas, Box box);
/// A dark, translucent panel, to lie over the world.
void drawPlate(Canvas& canvas, Box box, float opacity = 1);
/// Darkens all that has been drawn.
void drawVeil(Canvas& canvas);
/// Framed parchment under a title, in the middle of a veiled screen. Gives the space inside.
Box drawSheet(Canvas& canvas, Vec2 size, std::string_view title);
/// The size of a sheet that uses most of the screen, and leaves the corner to the gamepad's prompts.
[[nodiscard]] Vec2 roomySheet(const Canvas& canvas);
/// A heading with a rule under it, cut off the top of `space`.
void drawHeading(Canvas& canvas, std::string_view text, Box& space);
void drawBar(Canvas& canvas, Box box, float share, Colour colour);
void drawKind(Canvas& canvas, const Kind& kind, Box box);

/// A line in which "{E}" is drawn as that key's cap.
[[nodiscard]] float promptWidth(Canvas& canvas, std::string_view text, TextStyle style);
void drawPrompt(Canvas& canvas, std::string_view text, Vec2 centre, TextStyle style);
/// A prompt on a plate of its own, moved if need be to stay on the screen.
void drawTag(Canvas& canvas, std::string_view text, Vec2 centre, TextStyle style = lightText);

} // namespace stockade::ui
