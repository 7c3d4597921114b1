#include "server/content/map_file.hpp"

#include "server/content/rules_file.hpp"
#include "server/content/tiled/tiled_map.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/format.h>

#include <algorithm>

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
    throw BadInput(fmt::format("there is no map or file called \"{}\"; the maps in {} are: {}", nameOrPath,
                               mapFolder().string(), fmt::join(shipped, ", ")));
}

} // namespace

LoadedMap loadMap(const std::string& nameOrPath, const Rules& /*rules*/) {
    return tiled::readMap(findMap(nameOrPath), readFile);
}

LoadedMap loadMap(const std::string& nameOrPath) { return loadMap(nameOrPath, loadRules()->rules); }

std::vector<std::string> shippedMaps() {
    std::vector<std::string> names;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(mapFolder(), ignored)) {
        if (entry.path().extension() == ".tmx") names.push_back(entry.path().stem().string());
    }
    std::ranges::sort(names);
    return names;
}

std::string_view defaultMap(Mode mode) {
    if (mode == Mode::Survival) return "greenvale";
    return mode == Mode::Versus ? "arena" : "village";
}

} // namespace stockade
