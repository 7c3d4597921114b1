#pragma once

#include "client/ui/widgets/canvas.hpp"

namespace stockade::ui {

/// A key's cap. `key` is one of keyNames, and the cap shows what is printed there on the player's own keyboard or
/// gamepad. Any other text is shown as it is.
void drawKeyCap(Canvas& canvas, std::string_view key, Vec2 centre);
[[nodiscard]] float keyCapWidth(Canvas& canvas, std::string_view key);

} // namespace stockade::ui
