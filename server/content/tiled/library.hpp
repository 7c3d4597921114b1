#pragma once

#include "server/content/tiled/tiled_map.hpp"
#include "server/content/tiled/tileset.hpp"

namespace stockade::tiled {

/// An object with all that its templates give it.
struct Instance {
    Traits traits;
    const TileMeaning* tile = nullptr; ///< Good for as long as the library and the palette that it came from.
    Gid gid = 0;                       ///< With the flags that flip the tile.
};

/// Opens the files of one map. Each tileset and template is read once, however often it is named.
class Library {
public:
    Library(const FileSource& source, const Rules& rules, const Limits& limits)
        : source_(source), limits_(limits), project_(rules) {}

    /// Reads the classes that a project defines, for all that is opened later.
    void openProject(const std::filesystem::path& path);
    [[nodiscard]] const Project& project() const { return project_; }

    [[nodiscard]] Document openMap(const std::filesystem::path& path) { return parse(path, *open(path), "map"); }
    /// The tilesets that a map or a template embeds or names.
    [[nodiscard]] Palette paletteOf(const Element& owner);
    [[nodiscard]] Instance instanceOf(const Element& object, const Palette& palette);

private:
    struct Template {
        Palette palette;
        std::optional<Instance> instance; ///< Empty while the template is being read.
    };

    std::unique_ptr<std::istream> open(const std::filesystem::path& path);
    Document parse(const std::filesystem::path& path, std::istream& file, const char* rootTag);
    /// Opens the file that an attribute names.
    Document follow(const Element& from, const char* key, const char* rootTag);
    std::shared_ptr<const Tileset> tilesetOf(const Element& reference);
    const Instance& templateOf(const Element& object);

    const FileSource& source_;
    Limits limits_;
    Project project_;
    std::size_t bytes_ = 0;
    std::size_t files_ = 0;
    int templateDepth_ = 0;
    std::map<std::filesystem::path, std::shared_ptr<const Tileset>> tilesets_;
    std::map<std::filesystem::path, Template> templates_;
};

} // namespace stockade::tiled
