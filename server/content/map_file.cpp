#include "server/content/map_file.hpp"

#include "server/content/mapgen/map_generator.hpp"
#include "server/content/rules_file.hpp"
#include "server/content/spelling.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace stockade {
namespace {

std::filesystem::path mapFolder() { return assetFolder() / "maps"; }

std::filesystem::path findMap(const std::string& nameOrPath) {
    const std::vector<std::string> shipped = shippedMaps();
    const std::string name = canonicalName(nameOrPath);
    if (std::ranges::binary_search(shipped, name)) return mapFolder() / (name + ".tmx");

    std::error_code ignored;
    if (name.find_first_of("/.") != std::string::npos || std::filesystem::exists(nameOrPath, ignored)) {
        return nameOrPath;
    }
    throw BadInput(
        fmt::format("there is no map or file called \"{}\"; the maps in {} are: {}; \"generated\" makes a new one",
                    nameOrPath, pathText(mapFolder()), fmt::join(shipped, ", ")));
}

std::unique_ptr<std::istream> openFile(const std::filesystem::path& path) {
    auto file = std::make_unique<std::ifstream>(path, std::ios::binary);
    if (!*file) throw BadInput(fmt::format("{}: {}", pathText(path), std::strerror(errno)));
    return file;
}

/// The Tiled projects in the nearest folder, from the map's own upward, that has any. A map does not name its project.
std::vector<std::filesystem::path> projectsOver(const std::filesystem::path& map) {
    std::vector<std::filesystem::path> projects;
    std::error_code error;
    auto folder = absolute(map, error).lexically_normal();
    while (projects.empty() && folder.has_relative_path()) {
        folder = folder.parent_path();
        for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
            const bool project = entry->path().extension() == ".tiled-project" && entry->is_regular_file(error);
            if (project) projects.push_back(entry->path());
        }
    }
    std::ranges::sort(projects);
    return projects;
}

/// A file's name can hold any bytes, but a map's name and its warnings are shown to players and saved as text.
std::string asText(const std::string& bytes) {
    std::string text;
    icu::UnicodeString::fromUTF8(withoutControls(bytes)).toUTF8String(text);
    return text;
}

} // namespace

LoadedMap loadMap(const std::string& nameOrPath, const Rules& rules, std::uint64_t seed) {
    if (mapgen::namesGeneratedMap(nameOrPath)) return {mapgen::generateMap({seed, mapgen::landAskedBy(nameOrPath)})};
    tiled::MapFiles files{findMap(nameOrPath), openFile};
    const std::vector<std::filesystem::path> projects = projectsOver(files.map);
    if (!projects.empty()) files.project = projects[0];

    LoadedMap map = tiled::readMap(files, rules);
    map.level.name = asText(pathText(files.map.stem()));
    if (projects.size() > 1) {
        map.warnings.push_back(fmt::format("{} is not the only Tiled project in its folder, but only its classes count",
                                           pathText(projects[0])));
    }
    for (std::string& warning : map.warnings) warning = asText(warning);
    return map;
}

LoadedMap loadMap(const std::string& nameOrPath) { return loadMap(nameOrPath, loadRules()->rules); }

std::vector<std::string> shippedMaps() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(mapFolder(), ignored)) {
        if (entry.path().extension() == ".tmx") names.push_back(pathText(entry.path().stem()));
    }
    std::ranges::sort(names);
    return names;
}

std::string_view defaultMap(Mode mode) {
    if (mode == Mode::Survival) return "greenvale";
    return mode == Mode::Versus ? "arena" : "village";
}

} // namespace stockade
