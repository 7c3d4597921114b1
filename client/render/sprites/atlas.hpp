#pragma once

#include "shared/math/vec2.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace stockade {

struct Sprite {
    Box texels; ///< Where it is in the atlas's image.
    Box box;    ///< Its bounds in world pixels, relative to its origin.

    [[nodiscard]] Vec2 size() const { return box.max - box.min; }
};

/// Where each sprite is in the one image that holds them all. It needs no display. docs/art.md lists the names.
class Atlas {
public:
    /// Reads the index that assets/art/rasterise.py writes. Throws BadInput, naming the file and line.
    explicit Atlas(const std::filesystem::path& index);

    [[nodiscard]] const Sprite* find(std::string_view name) const;
    /// An unknown name gives the placeholder, since names come from a server's rules.
    [[nodiscard]] const Sprite& operator[](std::string_view name) const;

    /// Replaces the pictures of mods. Their texels are counted from the row `top` of the image.
    void setMods(const std::map<std::string, Box, std::less<>>& texels, float top);
    /// By modMediaName(). Its box is only its shape, and it is good until the next setMods().
    [[nodiscard]] const Sprite* findMod(std::string_view name) const;
    [[nodiscard]] bool hasMods() const { return !mods_.empty(); }

private:
    std::map<std::string, Sprite, std::less<>> sprites_;
    std::map<std::string, Sprite, std::less<>> mods_;
};

} // namespace stockade
