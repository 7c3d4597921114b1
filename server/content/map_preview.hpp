#pragma once

#include "server/content/map_survey.hpp"

// A plan of a map from above: terrain, a mark for each object, and a red ring round each flaw.
namespace stockade {

/// The bytes of a PNG file, of about 1,500 pixels a side and at least one for each tile.
[[nodiscard]] std::string previewPng(const Grid& ground, const MapSurvey& survey, const Rules& rules);

/// The text of an SVG file in world pixels. Each mark has a title, which browsers show under the pointer.
[[nodiscard]] std::string previewSvg(const Grid& ground, const MapSurvey& survey, const Rules& rules);

} // namespace stockade
