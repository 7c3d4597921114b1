#pragma once

#include <array>
#include <span>
#include <string_view>

namespace stockade::ui {

/// A page of the journal on how the village and the horde work.
struct FieldNote {
    std::string_view title;
    std::string_view icon;
    std::string_view text;
    std::array<std::string_view, 4> pictures; ///< Sprites, for along its foot. Some may be empty.
};

[[nodiscard]] std::span<const FieldNote> fieldNotes();

} // namespace stockade::ui
