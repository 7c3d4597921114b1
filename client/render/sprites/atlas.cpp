#include "client/render/sprites/atlas.hpp"

#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <sstream>

namespace stockade {
namespace {

constexpr std::size_t maxIndexBytes = 1 << 20;
constexpr std::string_view placeholder = "unknown";

Box readBox(std::istream& words) {
    Vec2 corner;
    Vec2 size;
    words >> corner.x >> corner.y >> size.x >> size.y;
    return {corner, corner + size};
}

} // namespace

Atlas::Atlas(const std::filesystem::path& index) {
    std::istringstream lines(readFile(index, maxIndexBytes));
    std::string line;
    for (int number = 1; std::getline(lines, line); ++number) {
        std::istringstream words(line);
        std::string name;
        if (!(words >> name)) continue;
        sprites_[name] = {readBox(words), readBox(words)};
        if (!words) throw BadInput(fmt::format("{}:{}: expected a name and eight numbers", pathText(index), number));
    }
    if (find(placeholder) == nullptr)
        throw BadInput(fmt::format("{}: there is no sprite named \"{}\"", pathText(index), placeholder));
}

const Sprite* Atlas::find(std::string_view name) const {
    const auto found = sprites_.find(name);
    return found == sprites_.end() ? nullptr : &found->second;
}

const Sprite& Atlas::operator[](std::string_view name) const {
    const Sprite* sprite = find(name);
    return sprite != nullptr ? *sprite : *find(placeholder);
}

void Atlas::setMods(const std::map<std::string, Box, std::less<>>& texels, float top) {
    mods_.clear();
    const Vec2 down{0, top};
    for (const auto& [name, box] : texels) mods_[name] = {{box.min + down, box.max + down}, box};
}

const Sprite* Atlas::findMod(std::string_view name) const {
    const auto found = mods_.find(name);
    return found == mods_.end() ? nullptr : &found->second;
}

} // namespace stockade
