#include "server/content/tiled/vocabulary.hpp"

#include "server/content/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <span>
#include <string>
#include <vector>

namespace stockade::tiled {
namespace {

constexpr auto barrierWords =
    std::to_array<std::string_view>({"barrier", "block", "blocked", "blocker", "blocking", "collidable", "collide",
                                     "collider", "collision", "impassable", "obstacle", "solid", "unwalkable", "wall"});

/// These add nothing to a name.
constexpr auto fillerWords =
    std::to_array<std::string_view>({"has", "is", "layer", "level", "map", "object", "shape", "tile"});

constexpr auto bulkyWords = std::to_array<std::string_view>(
    {"boulder", "building", "chasm", "cliff", "fence", "forest", "gate", "hedge", "house", "lake", "lava",
     "moat",    "mountain", "ocean", "pond",  "river", "rock",   "sea",  "tower", "tree",  "water"});

/// These say that a thing is walked over or under, as in "forest floor" and "tree tops".
constexpr auto flatWords =
    std::to_array<std::string_view>({"above", "bridge", "canopy", "deco", "decor", "decoration", "floor", "grass",
                                     "ground", "no", "non", "overhead", "path", "road", "roof", "shadow", "top"});

/// In lower case. Words end at anything but a letter, and where camelCase shows a new one.
std::vector<std::string> wordsOf(std::string_view name) {
    std::vector<std::string> words;
    unsigned char previous = ' ';
    const auto isLetter = [](unsigned char byte) { return std::isalpha(byte) != 0 || byte >= 0x80; };
    for (const unsigned char letter : name) {
        if (isLetter(letter)) {
            if (!isLetter(previous) || (std::islower(previous) != 0 && std::isupper(letter) != 0)) words.emplace_back();
            words.back() += static_cast<char>(std::tolower(letter));
        }
        previous = letter;
    }
    return words;
}

/// In the singular or the plural.
bool isAmong(std::string_view word, std::span<const std::string_view> known) {
    const std::string_view singular = word.ends_with('s') ? word.substr(0, word.size() - 1) : word;
    return std::ranges::any_of(known, [&](std::string_view other) { return other == word || other == singular; });
}

} // namespace

std::optional<Terrain> terrainNamed(std::string_view canonical) {
    const auto* const found = std::ranges::find(terrainNames, canonical);
    if (found == terrainNames.end()) return std::nullopt;
    return static_cast<Terrain>(found - terrainNames.begin());
}

std::optional<bool> blockingValueOf(std::string_view canonical) {
    for (const std::string_view prefix : {"is_", "has_", "is", "has"}) {
        if (canonical.starts_with(prefix)) canonical.remove_prefix(prefix.size());
    }
    if (canonical == "walkable" || canonical == "passable") return false;
    return isAmong(canonical, barrierWords) ? std::optional(true) : std::nullopt;
}

bool namesBarrier(std::string_view name) {
    std::vector<std::string> words = wordsOf(name);
    std::erase_if(words, [](const std::string& word) { return isAmong(word, fillerWords); });
    return !words.empty() &&
           std::ranges::all_of(words, [](const std::string& word) { return isAmong(word, barrierWords); });
}

bool suggestsBarrier(std::string_view name) {
    const std::vector<std::string> words = wordsOf(name);
    if (std::ranges::any_of(words, [](const std::string& word) { return isAmong(word, flatWords); })) return false;
    return std::ranges::any_of(words, [](const std::string& word) {
        return isAmong(word, barrierWords) || isAmong(word, bulkyWords) || misspells(word, "collision") ||
               misspells(word, "obstacles") || (word.starts_with('w') && misspells(word, "walls") && word != "wells");
    });
}

} // namespace stockade::tiled
