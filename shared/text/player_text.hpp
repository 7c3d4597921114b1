#pragma once

#include <cstddef>
#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace stockade {

struct TextLimit {
    std::size_t characters = 0; ///< As a reader counts them: a letter with its marks is one, and so is an emoji.
    std::size_t bytes = 0;
};
inline constexpr TextLimit nameLimit{.characters = 24, .bytes = 96};
inline constexpr TextLimit chatLimit{.characters = 200, .bytes = 600};

/// Any bytes as one line that is safe to show: valid UTF-8 in NFC, with single spaces between words, cut to the limit
/// between graphemes. Control and private characters and towers of accents are dropped, and so are invisible
/// characters where no script or emoji needs them. Clean text comes back unchanged.
[[nodiscard]] std::string cleanText(std::string_view text, TextLimit limit);

/// Never empty: a name with nothing left of it is "Player".
[[nodiscard]] std::string cleanName(std::string_view name);
/// Empty if there is nothing to say.
[[nodiscard]] inline std::string cleanChat(std::string_view text) { return cleanText(text, chatLimit); }

/// A key for comparing names. Names that differ only in letter case, or in forms such as full width, share it.
[[nodiscard]] std::string foldName(std::string_view name);

/// Names in use. Each is folded once, so that a join costs no more among a thousand players than among two.
class TakenNames {
public:
    void add(std::string_view name);
    void remove(std::string_view name);
    /// Whether one of them is, or looks like, this name. `own` is one of them that does not count, or empty.
    [[nodiscard]] bool clashWith(std::string_view name, std::string_view own = {}) const;

private:
    std::multiset<std::string> likenesses_;
};

/// The clean name if it is free, or else a free one of "name 2", "name 3"... That is the first, unless many are taken.
[[nodiscard]] std::string uniqueName(std::string_view wanted, const std::function<bool(std::string_view)>& isTaken);

} // namespace stockade
