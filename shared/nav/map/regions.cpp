#include "shared/nav/map/regions.hpp"

#include "shared/nav/map/compass.hpp"

#include <numeric>

namespace stockade {

Regions::Regions(int width, int height)
    : width_(width), height_(height), columns_((width + chunkSide - 1) / chunkSide),
      parts_(static_cast<std::size_t>(width * height), closed),
      chunks_(static_cast<std::size_t>(columns_ * ((height + chunkSide - 1) / chunkSide))) {}

void Regions::setOpen(Tile tile, bool open) {
    parts_[indexOf(tile)] = open ? unlabelled : closed;
    Chunk& chunk = chunks_[chunkOf(tile)];
    if (!chunk.stale) stale_.push_back({tile.x / chunkSide * chunkSide, tile.y / chunkSide * chunkSide});
    chunk.stale = true;
}

void Regions::repair() {
    if (stale_.empty()) return;
    for (const Tile corner : stale_) labelParts(corner);
    for (const Tile corner : stale_) {
        findLinks(corner);
        if (corner.x > 0) findLinks(corner - Tile{chunkSide, 0});
        if (corner.y > 0) findLinks(corner - Tile{0, chunkSide});
    }
    stale_.clear();
    joinParts();
}

Tile Regions::endOf(Tile corner) const {
    return {std::min(corner.x + chunkSide, width_), std::min(corner.y + chunkSide, height_)};
}

// Diagonal steps cut no corners, so they connect nothing that straight ones do not.
void Regions::labelParts(Tile corner) {
    const Tile end = endOf(corner);
    const auto eachTile = [&](auto visit) {
        for (int y = corner.y; y < end.y; ++y) {
            for (int x = corner.x; x < end.x; ++x) visit(Tile{x, y}, parts_[indexOf({x, y})]);
        }
    };
    Chunk& chunk = chunks_[chunkOf(corner)];
    chunk.parts = 0;
    chunk.stale = false;
    const auto claim = [&](Tile tile) {
        if (tile.x < corner.x || tile.y < corner.y || tile.x >= end.x || tile.y >= end.y) return;
        if (parts_[indexOf(tile)] != unlabelled) return;
        parts_[indexOf(tile)] = chunk.parts;
        pending_.push_back(tile);
    };
    eachTile([](Tile, Part& part) { part = part == closed ? closed : unlabelled; });
    eachTile([&](Tile seed, Part part) {
        if (part != unlabelled) return;
        claim(seed);
        while (!pending_.empty()) {
            const Tile tile = pending_.back();
            pending_.pop_back();
            for (const Tile step : straightSteps) claim(tile + step);
        }
        ++chunk.parts;
    });
}

void Regions::findLinks(Tile corner) {
    const Tile end = endOf(corner);
    std::vector<Link>& links = chunks_[chunkOf(corner)].links;
    links.clear();
    const auto meet = [&](Tile ours, Tile theirs) {
        const Link link{static_cast<std::uint32_t>(chunkOf(theirs)), parts_[indexOf(theirs)], parts_[indexOf(ours)]};
        if (link.ours != closed && link.theirs != closed && (links.empty() || links.back() != link)) {
            links.push_back(link);
        }
    };
    for (int y = corner.y; y < end.y && end.x < width_; ++y) meet({end.x - 1, y}, {end.x, y});
    for (int x = corner.x; x < end.x && end.y < height_; ++x) meet({x, end.y - 1}, {x, end.y});
}

// Union-find, with path halving. The lowest-numbered part of a region is its root.
void Regions::joinParts() {
    std::uint32_t parts = 0;
    for (Chunk& chunk : chunks_) {
        chunk.firstPart = parts;
        parts += chunk.parts;
    }
    parents_.resize(parts);
    std::iota(parents_.begin(), parents_.end(), 0U);
    const auto rootOf = [&](std::uint32_t part) {
        while (parents_[part] != part) part = parents_[part] = parents_[parents_[part]];
        return part;
    };
    for (const Chunk& chunk : chunks_) {
        for (const Link link : chunk.links) {
            const std::uint32_t ours = rootOf(chunk.firstPart + link.ours);
            const std::uint32_t theirs = rootOf(chunks_[link.chunk].firstPart + link.theirs);
            parents_[std::max(ours, theirs)] = std::min(ours, theirs);
        }
    }
    regions_.resize(parts);
    for (std::uint32_t part = 0; part < parts; ++part) regions_[part] = Region{rootOf(part) + 1};
}

} // namespace stockade
