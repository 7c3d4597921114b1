#pragma once

#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

#include <optional>
#include <string_view>

namespace stockade {

/// Why the scene's player may not build there, in words for them; nothing if they may. The window's ghost, the
/// pilot and the server all ask this.
[[nodiscard]] std::optional<std::string_view> whyNotBuild(const Scene& scene, BuildOrder order);

/// Whether rock, or the edge of the map, lies along a side of the footprint.
[[nodiscard]] bool bordersRock(const Grid& grid, Footprint footprint);

} // namespace stockade
