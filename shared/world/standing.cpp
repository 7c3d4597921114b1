#include "shared/world/standing.hpp"

#include "shared/world/rules.hpp"

#include <array>

namespace stockade {
namespace {

using Names = std::array<std::string_view, 3>;
constexpr Names modeNames{"survival", "hunt", "versus"};
constexpr Names difficultyNames{"easy", "normal", "hard"};

template <class Enum>
std::string_view nameIn(const Names& names, Enum value) {
    return rowOf(value) < names.size() ? names[rowOf(value)] : "unknown";
}

template <class Enum>
std::optional<Enum> valueIn(const Names& names, std::string_view name) {
    for (std::size_t value = 0; value < names.size(); ++value) {
        if (names[value] == canonicalName(name)) return static_cast<Enum>(value);
    }
    return std::nullopt;
}

} // namespace

std::string_view nameOf(Mode mode) { return nameIn(modeNames, mode); }
std::string_view nameOf(Difficulty difficulty) { return nameIn(difficultyNames, difficulty); }
std::string_view nameOf(Phase phase) { return nameIn({"day", "night", "over"}, phase); }
std::string_view nameOf(Outcome outcome) { return nameIn({"running", "won", "lost"}, outcome); }
std::optional<Mode> modeNamed(std::string_view name) { return valueIn<Mode>(modeNames, name); }
std::optional<Difficulty> difficultyNamed(std::string_view name) { return valueIn<Difficulty>(difficultyNames, name); }

} // namespace stockade
