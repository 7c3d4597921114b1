#include "server/sim/village/directions.hpp"

#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

namespace stockade {

std::string listOf(std::vector<std::string> words) {
    constexpr std::size_t maxListed = 8;
    if (words.size() > maxListed) {
        words.resize(maxListed);
        words.back() = "more";
    }
    if (words.size() < 2) return words.empty() ? "nothing" : words.front();
    return fmt::format("{} and {}", fmt::join(words.begin(), words.end() - 1, ", "), words.back());
}

std::string directionsOf(const World& world, std::span<const Vec2> places) {
    static constexpr std::array points{"east", "south-east", "south", "south-west",
                                       "west", "north-west", "north", "north-east"};
    const Structure* centre = townCentreOf(world);
    const Vec2 from = centre != nullptr ? centre->footprint.centre() : world.grid.bounds().centre();
    std::vector<std::string> names;
    for (const Vec2 place : places) {
        const std::string name = points[std::lround(angleOf(place - from) / 45) % points.size()];
        if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
    return "the " + listOf(names);
}

std::string nounFor(const Kind& kind) {
    std::string noun = kind.title;
    if (!noun.empty()) noun[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(noun[0])));
    return noun;
}

} // namespace stockade
