#include "client/app/menu/map_catalogue.hpp"

#include "server/content/map_file.hpp"
#include "server/content/mapgen/map_generator.hpp"
#include "server/content/rules_file.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace stockade {
namespace {

constexpr std::uint64_t previewSeed = 1;

std::vector<std::filesystem::path> mapFiles(const std::filesystem::path& ownMaps) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& folder : {assetFolder() / "maps", ownMaps}) {
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
            const std::string extension = canonicalName(pathText(entry.path().extension()));
            if (extension == ".tmx" || extension == ".tmj" || extension == ".json") files.push_back(entry.path());
        }
    }
    // The largest files go to the back, to be read first: those are the maps that people come to play.
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        std::error_code unreadable;
        return std::filesystem::file_size(file, unreadable);
    });
    return files;
}

/// The level's terrain, with its trees and buildings on it.
MapOverview previewOf(Level level, const Rules& rules) {
    for (const LevelObject& object : level.objects) {
        const std::optional<KindId> id = rules.kindNamed(object.kind);
        if (!id || (rules[*id].role != Role::Building && rules[*id].role != Role::Tree)) continue;
        level.ground.setObstacle(Footprint::around(object.position, rules[*id].side), rules[*id].obstacle);
    }
    return overviewOf(level.ground);
}

std::optional<ui::MapListing> readListing(const std::filesystem::path& file) {
    try {
        const std::shared_ptr<const Rulebook> book = loadRules();
        Level level = loadMap(pathText(file), book->rules).level;
        const auto has = [&](std::string_view kind) {
            return std::ranges::find(level.objects, kind, &LevelObject::kind) != level.objects.end();
        };
        ui::MapListing listing{.name = pathText(file.stem()),
                               .argument = pathText(file.parent_path() == assetFolder() / "maps" ? file.stem() : file),
                               .mode = level.mode,
                               .defensible = has("town_centre") && has("lair")};
        listing.overview = previewOf(std::move(level), book->rules);
        return listing;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

/// The preview shows one map of the land, though each match has another.
ui::MapListing listingOf(mapgen::Land land, const Rules& rules) {
    return {.name = "generated " + std::string(mapgen::landNames[rowOf(land)]),
            .argument = mapgen::generatedMapName(land),
            .mode = Mode::Survival,
            .defensible = true,
            .overview = previewOf(mapgen::generateMap({previewSeed, land}), rules)};
}

/// First the choice of any land, whose preview has a quarter of each, and then each land.
std::vector<ui::MapListing> generatedListings() {
    const std::shared_ptr<const Rulebook> book = loadRules();
    std::vector<ui::MapListing> listings;
    listings.reserve(listings.size() + mapgen::landNames.size());
    for (std::size_t row = 0; row < mapgen::landNames.size(); ++row) {
        listings.push_back(listingOf(static_cast<mapgen::Land>(row), book->rules));
    }
    ui::MapListing any = listings.front();
    any.name = "generated land";
    any.argument = mapgen::generatedMapName(std::nullopt);
    const int half = any.overview.width() / 2;
    for (int y = 0; y < any.overview.height(); ++y) {
        for (int x = 0; x < any.overview.width(); ++x) {
            any.overview.rows[y][x] = listings[(y < half ? 0 : 2) + (x < half ? 0 : 1)].overview.at(x, y);
        }
    }
    listings.insert(listings.begin(), std::move(any));
    return listings;
}

} // namespace

const std::vector<ui::MapListing>& MapCatalogue::maps() {
    if (!unread_) unread_ = mapFiles(ownMaps_);
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        if (std::optional<ui::MapListing> listing = reading_.get()) maps_.push_back(std::move(*listing));
    }
    if (!reading_.valid() && !unread_->empty()) {
        reading_ = std::async(std::launch::async, readListing, unread_->back());
        unread_->pop_back();
    }
    if (!reading_.valid()) addGenerated();
    return maps_;
}

void MapCatalogue::addGenerated() {
    if (!std::exchange(generatingBegun_, true)) generating_ = std::async(std::launch::async, generatedListings);
    if (!generating_.valid() || generating_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
        std::ranges::move(generating_.get(), std::back_inserter(maps_));
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch)
        // The rules cannot be read, which starting any match will report.
    }
}

} // namespace stockade
