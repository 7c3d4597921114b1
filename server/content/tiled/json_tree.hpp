#pragma once

#include <pugixml.hpp>

#include <optional>
#include <string>

namespace stockade::tiled {

/// The attribute that says where in the JSON text an element began. No XML attribute can have this name.
inline constexpr const char* jsonOffsetKey = "@offset";

struct JsonError {
    std::ptrdiff_t offset = 0;
    std::string problem;
};

/// Fills `root` with what Tiled would have saved as XML, so that one reader serves both formats.
[[nodiscard]] std::optional<JsonError> buildFromJson(const std::string& text, pugi::xml_node root);

} // namespace stockade::tiled
