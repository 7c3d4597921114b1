#pragma once

#include "client/profile/settings/key.hpp"

#include <string>

namespace stockade {

/// The characters that one key types. A dead key has its accent, and 0 is none.
struct KeyLegend {
    char32_t plain = 0;
    char32_t shifted = 0;

    friend bool operator==(KeyLegend, KeyLegend) = default;
};

/// A legend for each key that types, in the order of keyNames. A key that has none is taken to type its name.
using KeyboardLayout = std::array<KeyLegend, characterKeyCount>;

enum class PadFamily : std::uint8_t { Xbox360, Xbox, PlayStation3, PlayStation4, PlayStation5, Switch, SteamDeck };

/// What is printed on the player's keyboard and gamepad, for prompts to show.
struct KeyLabels {
    KeyboardLayout layout{};
    PadFamily pad = PadFamily::Xbox;
    bool padInUse = false; ///< The gamepad was used more recently than the keyboard and the mouse.

    [[nodiscard]] std::string labelOf(Key key) const;
};

} // namespace stockade
