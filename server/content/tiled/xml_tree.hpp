#pragma once

#include "server/content/tiled/input.hpp"
#include "server/content/tiled/tree.hpp"

namespace stockade::tiled {

/// Parses XML that starts on `firstLine`. With `utf16`, whatever encoding the file declares is ignored, since an
/// editor that saves it again leaves the declaration as it was. Throws BadInput.
void buildFromXml(Input& input, Tree& tree, int firstLine, bool utf16);

} // namespace stockade::tiled
