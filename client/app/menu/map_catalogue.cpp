#include "client/app/menu/map_catalogue.hpp"

#include "client/app/local_server/server_process.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/rules.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace stockade {
namespace {

std::vector<std::filesystem::path> mapFiles() {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& folder : {assetFolder() / "maps", userDataFolder() / "maps"}) {
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
            const std::string extension = canonicalName(entry.path().extension().string());
            if (extension == ".tmx" || extension == ".tmj" || extension == ".json") files.push_back(entry.path());
        }
    }
    // The largest are the maps that people come to play, so they are read first.
    std::ranges::sort(files, {}, [](const std::filesystem::path& file) {
        std::error_code unreadable;
        return std::filesystem::file_size(file, unreadable);
    });
    return files;
}

ui::MapListing listingFrom(const nlohmann::json& report) {
    Grid grid(report.at("width"), report.at("height"));
    for (int y = 0; y < grid.height(); ++y) {
        const std::string row = report.at("rows").at(y);
        for (int x = 0; x < grid.width(); ++x) {
            if (row.at(x) != '.') grid.setTerrain({x, y}, row[x] == '#' ? Terrain::Rock : Terrain::Water);
        }
    }
    std::set<std::string> kinds;
    for (const nlohmann::json& object : report.at("objects")) {
        const std::string& kind = *kinds.emplace(object.at("kind")).first;
        const Vec2 centre{object.at("x"), object.at("y")};
        if (kind == "tree") grid.setObstacle(tileAt(centre), Obstacle::Tree);
        if (kind == "wall" || kind == "gate") grid.setObstacle(tileAt(centre), Obstacle::Wall);
        if (kind == "house" || kind == "sawmill") grid.setObstacle(Footprint::around(centre, 2), Obstacle::Building);
        if (kind == "town_centre") grid.setObstacle(Footprint::around(centre, 3), Obstacle::Building);
    }
    const nlohmann::json& mode = report.at("mode");
    return {.mode = mode.is_string() ? modeNamed(mode.get<std::string>()) : std::nullopt,
            .defensible = kinds.contains("town_centre") && kinds.contains("lair"),
            .overview = overviewOf(grid)};
}

std::optional<ui::MapListing> readListing(const std::filesystem::path& file) {
    try {
        ServerProcess checker({"check-map", "--json", file});
        checker.finish(std::chrono::minutes(2));
        ui::MapListing listing = listingFrom(nlohmann::json::parse(checker.takeOutput()));
        listing.name = file.stem();
        listing.argument = file.parent_path() == assetFolder() / "maps" ? file.stem() : file;
        return listing;
    } catch (const std::exception&) {
        return std::nullopt;
    }
}

} // namespace

const std::vector<ui::MapListing>& MapCatalogue::maps() {
    if (!unread_) unread_ = mapFiles();
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        if (std::optional<ui::MapListing> listing = reading_.get()) maps_.push_back(std::move(*listing));
    }
    if (!reading_.valid() && !unread_->empty()) {
        reading_ = std::async(std::launch::async, readListing, unread_->back());
        unread_->pop_back();
    }
    return maps_;
}

} // namespace stockade
