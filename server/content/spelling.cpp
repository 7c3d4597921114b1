#include "server/content/spelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <numeric>
#include <vector>

namespace stockade {
namespace {

/// Levenshtein's distance, one row of the table at a time.
std::size_t editsBetween(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t n = 1; n < row.size(); ++n) {
            const std::size_t changed = diagonal + (letter == b[n - 1] ? 0 : 1);
            diagonal = row[n];
            row[n] = std::min({changed, row[n] + 1, row[n - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

std::string nearestName(std::string_view name, std::span<const std::string> known) {
    constexpr std::size_t longestCompared = 64;
    name = name.substr(0, longestCompared);
    std::string nearest;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const std::string& candidate : known) {
        // A whole word of the other, as "spawn" is of "player_spawn", is as near as two slips.
        const bool part = name.size() > 3 &&
                          (candidate.find(name) != std::string::npos || name.find(candidate) != std::string_view::npos);
        const std::size_t edits = std::min(editsBetween(name, candidate), part ? 2 : fewest);
        if (edits >= fewest) continue;
        fewest = edits;
        nearest = candidate;
    }
    return nearest;
}

bool misspells(std::string_view name, std::string_view known) {
    constexpr std::size_t shortest = 4;
    constexpr std::size_t longWord = 8;
    if (name == known || known.size() < shortest || name.size() > known.size() + 2) return false;
    const std::size_t edits = editsBetween(name, known);
    const bool swapped = edits == 2 && std::ranges::is_permutation(name, known);
    return edits == 1 || swapped || (edits == 2 && known.size() >= longWord);
}

std::string withoutControls(std::string_view text) {
    std::string shown(text);
    std::ranges::replace_if(shown, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
    return shown;
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 48;
    std::size_t length = std::min(text.size(), longest);
    while (length < text.size() && length > 0 && (text[length] & 0xC0) == 0x80) --length; // Keeps UTF-8 whole.
    return fmt::format("\"{}{}\"", withoutControls(text.substr(0, length)), length < text.size() ? "..." : "");
}

} // namespace stockade
