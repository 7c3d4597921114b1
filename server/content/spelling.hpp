#pragma once

#include <span>
#include <string>
#include <string_view>

// How messages quote what an author wrote, and guess what was meant.
namespace stockade {

/// The known name that the fewest changed, added or dropped letters lead to; empty if none is known.
[[nodiscard]] std::string nearestName(std::string_view name, std::span<const std::string> known);

/// Whether a name differs from a known one by a slip of the fingers: one edit, or two in a long word.
[[nodiscard]] bool misspells(std::string_view name, std::string_view known);

/// Names end up in logs and on terminals, where a control character would act instead of show.
[[nodiscard]] std::string withoutControls(std::string_view text);

/// The start of a text, in quotes.
[[nodiscard]] std::string excerpt(std::string_view text);

} // namespace stockade
