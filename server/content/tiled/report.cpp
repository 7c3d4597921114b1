#include "server/content/tiled/report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace stockade::tiled {
namespace {

constexpr std::size_t maxWarnings = 100;

} // namespace

void Tally::add(Point place, std::size_t times) {
    if (times == 0) return;
    if (count == 0 || std::pair(place.y, place.x) < std::pair(first.y, first.x)) first = place;
    count += times;
}

void Report::warn(const std::string& text, const Tally& places) {
    if (warnings_.size() == maxWarnings && !warnings_.contains(text)) {
        overflowed_ = true;
    } else {
        warnings_[text].add(places.first, places.count);
    }
}

void Report::checkLooks(const Layer& layer, const Tally& places) {
    if (places.count == 0) return;
    // It is usual to hide a layer that is only there to block.
    if (layer.hidden && !layer.walls && layer.traits.blocks != true) {
        warn(layer.label() + " is hidden in Tiled, but counts all the same", places);
    }
    if (layer.parallax) warn(layer.label() + " has a parallax factor, but stays still in the game", places);
}

void Report::writeTo(LoadedMap& map, Tile corner) const {
    for (const auto& [text, places] : warnings_) {
        if (places.count == 0) map.warnings.push_back(text);
    }
    for (const auto& [text, places] : warnings_) {
        if (places.count == 0) continue;
        const Vec2 place = toWorld(places.first, corner);
        const Tile tile = tileAt(place);
        map.warnings.push_back(fmt::format("{}: {}at ({:.0f}, {:.0f}), tile {},{}", text,
                                           places.count > 1 ? fmt::format("{} places, the first ", places.count) : "",
                                           place.x, place.y, tile.x, tile.y));
        map.warningPlaces[map.warnings.back()] = place;
    }
    if (overflowed_) map.warnings.push_back(fmt::format("and more, past the limit of {} warnings", maxWarnings));
}

Vec2 toWorld(Point point, Tile corner) {
    // Rounding to a 256th of a pixel keeps the noise of a rotation from tipping a centre into the next tile.
    const auto scaled = [](double tiles) {
        const double pixels = std::clamp(tiles * tileSize, -farthest, farthest);
        return static_cast<float>(std::round(pixels * 256) / 256 + 0.0);
    };
    return {scaled(point.x - corner.x), scaled(point.y - corner.y)};
}

} // namespace stockade::tiled
