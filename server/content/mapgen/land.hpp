#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stockade::mapgen {

enum class Land : std::uint8_t { Forest, River, Pass, Marsh };

/// In the order of Land. Level::land holds one of these.
inline constexpr std::array<std::string_view, 4> landNames{"forest", "river", "pass", "marsh"};

/// In any letter case. Throws BadInput, which lists the lands.
[[nodiscard]] Land landNamed(std::string_view name);

/// Consecutive seeds take the lands in turn.
[[nodiscard]] constexpr Land landOfSeed(std::uint64_t seed) { return static_cast<Land>(seed % landNames.size()); }

/// Whether a map's name is `generated`, or starts with `generated:`, in any letter case.
[[nodiscard]] bool namesGeneratedMap(std::string_view map);

/// The land of `generated:LAND`, and none for `generated`. Throws BadInput if there is no such land.
[[nodiscard]] std::optional<Land> landAskedBy(std::string_view generatedMap);

/// The canonical spelling of what landAskedBy reads.
[[nodiscard]] std::string generatedMapName(std::optional<Land> land);

} // namespace stockade::mapgen
