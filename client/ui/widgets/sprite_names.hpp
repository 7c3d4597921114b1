#pragma once

#include "client/ui/widgets/canvas.hpp"
#include "shared/world/rules.hpp"

// The sprite that stands for a thing of the rules: a mod's picture if the canvas has it, and else the game's own.
namespace stockade::ui {

[[nodiscard]] std::string spriteOfKind(const Canvas& canvas, std::string_view kind, const Look& look);
[[nodiscard]] std::string iconOf(const Canvas& canvas, const Weapon& weapon);
[[nodiscard]] std::string iconOf(const Canvas& canvas, const Upgrade& upgrade);

} // namespace stockade::ui
