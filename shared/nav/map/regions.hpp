// Connected components, kept up to date as walls rise and trees fall.
//
// A search for a goal that cannot be reached visits every tile that can, so callers first ask whether both ends are in
// one region. The map is cut into square chunks. A flood fill labels the connected parts of each chunk, and union-find
// joins the parts that touch across chunks' edges. A change refills only its own chunk, and then repeats the joining.
#pragma once

#include "shared/world/errors/hot_assert.hpp"
#include "shared/world/map/tile.hpp"

#include <cstdint>
#include <vector>

namespace stockade {

/// Identifies a set of open tiles that can all reach each other. It is valid until the map next changes.
enum class Region : std::uint32_t { None = 0 };

class Regions {
public:
    Regions() = default;
    /// Every tile starts closed.
    Regions(int width, int height);

    /// Takes effect at the next repair.
    void setOpen(Tile tile, bool open);
    void repair();

    /// The tile must be on the map, and every change must have been repaired.
    [[nodiscard]] Region at(Tile tile) const {
        STOCKADE_HOT_ASSERT(stale_.empty());
        const Part part = parts_[indexOf(tile)];
        return part == closed ? Region::None : regions_[chunks_[chunkOf(tile)].firstPart + part];
    }

private:
    using Part = std::uint16_t;
    static constexpr Part closed = 0xFFFF;
    static constexpr Part unlabelled = 0xFFFE;
    static constexpr int chunkSide = 32;

    /// A part of one chunk touches a part of the chunk to its east or south.
    struct Link {
        std::uint32_t chunk = 0;
        Part theirs = 0;
        Part ours = 0;

        friend bool operator==(Link, Link) = default;
    };

    struct Chunk {
        std::uint32_t firstPart = 0;
        Part parts = 0;
        bool stale = false;
        std::vector<Link> links;
    };

    [[nodiscard]] std::size_t indexOf(Tile tile) const { return tile.y * width_ + tile.x; }
    [[nodiscard]] std::size_t chunkOf(Tile tile) const { return tile.y / chunkSide * columns_ + tile.x / chunkSide; }
    [[nodiscard]] Tile endOf(Tile corner) const;
    void labelParts(Tile corner);
    void findLinks(Tile corner);
    void joinParts();

    int width_ = 0;
    int height_ = 0;
    int columns_ = 0;
    std::vector<Part> parts_; ///< For each tile: its label within its chunk.
    std::vector<Chunk> chunks_;
    std::vector<Tile> stale_;            ///< The corners of chunks that have changed.
    std::vector<Region> regions_;        ///< For each part, at its chunk's `firstPart` plus its label.
    std::vector<std::uint32_t> parents_; ///< The union-find forest.
    std::vector<Tile> pending_;          ///< The flood fill's stack.
};

} // namespace stockade
