#pragma once

#include "shared/world/tile.hpp"

#include <cstdint>
#include <vector>

namespace stockade {

/// Names a set of open tiles that can all reach each other. Good until the map next changes.
enum class Region : std::uint32_t { None = 0 };

/// The connected regions of a map. Each square chunk knows its own parts and how they meet its neighbours', so a
/// change floods one chunk and joins up the parts again, whatever it cuts off or lets in.
class Regions {
public:
    Regions() = default;
    /// All closed.
    Regions(int width, int height);

    /// Takes effect at the next repair.
    void setOpen(Tile tile, bool open);
    void repair();

    /// The tile must be on the map.
    [[nodiscard]] Region at(Tile tile) const {
        const Part part = parts_[indexOf(tile)];
        return part == closed ? Region::None : regions_[chunks_[chunkOf(tile)].firstPart + part];
    }

private:
    using Part = std::uint16_t;
    static constexpr Part closed = 0xFFFF;
    static constexpr Part unnamed = 0xFFFE;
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
    void nameParts(Tile corner);
    void findLinks(Tile corner);
    void joinParts();

    int width_ = 0;
    int height_ = 0;
    int columns_ = 0;
    std::vector<Part> parts_; ///< Of each tile, within its chunk.
    std::vector<Chunk> chunks_;
    std::vector<Tile> stale_;     ///< The corners of chunks that have changed.
    std::vector<Region> regions_; ///< Of each part of each chunk.
    std::vector<std::uint32_t> leaders_;
    std::vector<Tile> pending_;
};

} // namespace stockade
