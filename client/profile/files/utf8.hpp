#pragma once

#include <string>
#include <string_view>

namespace stockade {

/// The text with U+FFFD in place of whatever is not UTF-8, as a file's name may be.
[[nodiscard]] std::string validUtf8(std::string_view bytes);

} // namespace stockade
