#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade::ui {

/// "town_centre" as "Town centre".
[[nodiscard]] std::string titled(std::string_view name);
/// An error's message with a capital and a full stop.
[[nodiscard]] std::string asSentence(std::string_view message);
/// A size such as "12 kB" or "3.4 MB".
[[nodiscard]] std::string byteSize(std::uintmax_t bytes);
/// Minutes and seconds, such as "2:05".
[[nodiscard]] std::string clockTime(float seconds);

} // namespace stockade::ui
