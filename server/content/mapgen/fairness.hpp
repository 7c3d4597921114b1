// Whether a generated map is fair.
//
// check-map asks only whether a match can be played. A map that nobody has looked at must also offer what the rules
// were balanced on: room for a fort, wood and stone within reach, open country for errands, and lairs that are all
// about as far away, by ways that the largest monsters fit. This measures the finished level by walking it, and takes
// nothing on trust from how it was drawn.
#pragma once

#include "shared/world/map/level.hpp"

#include <string_view>

namespace stockade::mapgen {

/// The first thing that a square map for survival lacks, or nothing if it is fair.
[[nodiscard]] std::string_view unfairness(const Level& level);

} // namespace stockade::mapgen
