#pragma once

#include "server/content/tiled/input.hpp"
#include "server/content/tiled/tree.hpp"

namespace stockade::tiled {

/// Builds much the tree that Tiled would have saved as XML, so that one reader serves both formats. The root is
/// `rootTag` unless the file says that it is something else. Throws BadInput.
void buildFromJson(Input& input, Tree& tree, std::string_view rootTag);

} // namespace stockade::tiled
