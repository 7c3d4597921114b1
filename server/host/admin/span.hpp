#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

// Spans of time as an admin types them.
namespace stockade {

/// A number of at most six digits and a unit (s, m, h, d or w), such as "90m". Throws BadInput.
[[nodiscard]] std::chrono::seconds parseSpan(std::string_view word);

struct BanTerms {
    std::optional<std::chrono::seconds> span; ///< None for ever.
    std::string reason;
};

/// Reads the words after a ban's target. The span, or `forever`, may come first or last. Throws BadInput if there is
/// none but the reason seems to speak of one, since that ban would be for ever.
[[nodiscard]] BanTerms parseBanTerms(std::span<const std::string> words);

} // namespace stockade
