// The bindings of the first version of the settings file.
//
// That version named a key by the character that it typed, where later ones name it by its position. So "Z" was the
// key that walks up on a French keyboard, which is now "W". Such a file is read in its own terms, over its own
// defaults, and each key is then renamed by way of the layout. Every key must go on doing what it did.
#pragma once

#include "client/profile/settings/bindings.hpp"
#include "client/profile/settings/key_labels.hpp"

namespace stockade {

/// The defaults of the first version on a layout, named by their characters.
[[nodiscard]] Bindings firstDefaults(const KeyboardLayout& layout);
/// Renames keys from their characters to their positions.
[[nodiscard]] Bindings boundByPosition(const Bindings& byCharacter, const KeyboardLayout& layout);

} // namespace stockade
