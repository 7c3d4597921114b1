#include "shared/nav/map/walk_map.hpp"

#include <stdexcept>

namespace stockade {
namespace {

/// Visits the tiles that are exactly so many rings out from one.
template <class Visit>
void forEachInRing(Tile centre, int ring, Visit visit) {
    for (int y = -ring; y <= ring; ++y) {
        const int stride = std::abs(y) == ring ? 1 : 2 * ring;
        for (int x = -ring; x <= ring; x += stride) visit(centre + Tile{x, y});
    }
}

} // namespace

WalkMap::WalkMap(const Grid& grid, Body body) : mover_(body.mover), margin_(marginOf(body)) { rebuild(grid); }

void WalkMap::refresh(const Grid& grid) {
    const auto changes = grid.changesSince(gridRevision_);
    if (!changes || grid.width() != width_ || grid.height() != height_) {
        rebuild(grid);
        return;
    }
    for (const Tile changed : *changes) repairAround(grid, changed);
    regions_.repair();
    gridRevision_ = grid.revision();
}

bool WalkMap::roomAt(const Grid& grid, Tile tile) const {
    bool room = true;
    squareRound(tile, margin_).forEachTile([&](Tile other) { room = room && !grid.blocks(other, mover_); });
    return room;
}

void WalkMap::rebuild(const Grid& grid) {
    width_ = grid.width();
    height_ = grid.height();
    exits_.assign(static_cast<std::size_t>((width_ + 2) * (height_ + 2)), {});
    open_ = BitRow(cells(), false);
    stops_.fill(BitRow(cells(), true));
    regions_ = Regions(width_, height_);
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (!roomAt(grid, {x, y})) continue;
            open_.set(cellOf({x, y}), true);
            regions_.setOpen({x, y}, true);
        }
    }
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) deriveMoves({x, y});
    }
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            const Tile opposite{width_ - 1 - x, height_ - 1 - y};
            // Each heading is derived against its own direction, so that the next tile along is already done.
            deriveJumpPointAhead(opposite, 0);
            deriveJumpPointAhead(opposite, 2);
            deriveJumpPointAhead({x, y}, 4);
            deriveJumpPointAhead({x, y}, 6);
        }
    }
    regions_.repair();
    gridRevision_ = grid.revision();
    ++version_;
}

void WalkMap::repairAround(const Grid& grid, Tile changed) {
    squareRound(changed, margin_).forEachTile([&](Tile tile) {
        const bool room = roomAt(grid, tile);
        if (room == open(tile)) return;
        open_.set(cellOf(tile), room);
        regions_.setOpen(tile, room);
        squareRound(tile, 1).forEachTile([&](Tile near) {
            if (contains(near)) deriveMoves(near);
        });
        squareRound(tile, 1).forEachTile([&](Tile near) {
            for (int heading = 0; heading < 8; heading += 2) {
                Tile behind = near - compass[heading];
                while (contains(behind) && deriveJumpPointAhead(behind, heading)) behind = behind - compass[heading];
            }
        });
        ++version_;
    });
}

void WalkMap::deriveMoves(Tile tile) {
    const bool standing = open_[cellOf(tile)];
    unsigned around = 0;
    for (int heading = 0; heading < 8; ++heading) around |= unsigned{open_[cellOf(tile + compass[heading])]} << heading;
    // Bit h of turned(n) is whether the neighbour n eighths on from heading h is open.
    const auto turned = [&](int eighths) { return std::rotr(static_cast<std::uint8_t>(around), eighths); };

    constexpr unsigned straight = 0b01010101;
    exits_[cellOf(tile)].moves =
        static_cast<std::uint8_t>(standing ? around & (straight | (turned(1) & turned(-1))) : 0);
    // A corner has just been passed where the tile to one side is open and the one behind that is not.
    const unsigned corners = (turned(2) & ~turned(3)) | (turned(-2) & ~turned(-3));
    for (int heading = 0; heading < 8; heading += 2) {
        stops_[heading / 2].set(stopBit(tile, heading), !standing || ((corners >> heading) & 1U) != 0);
    }
}

// Derives a tile's bit from the next tile along the heading. Returns whether it changed, in which case the tile behind
// must be derived again too.
bool WalkMap::deriveJumpPointAhead(Tile tile, int heading) {
    const Tile next = tile + compass[heading];
    const unsigned bit = 1U << heading;
    const bool stop = stops_[heading / 2][stopBit(next, heading)];
    const bool ahead = stop ? open_[cellOf(next)] : (jumpPointsAhead(next) & bit) != 0;
    if (ahead == ((jumpPointsAhead(tile) & bit) != 0)) return false;
    exits_[cellOf(tile)].jumpPointsAhead ^= static_cast<std::uint8_t>(bit);
    return true;
}

std::optional<Tile> WalkMap::startTile(Vec2 point) const {
    const Tile own = tileAt(point);
    if (open(own)) return own;
    std::optional<Tile> nearest;
    squareRound(own, std::max(margin_, 1)).forEachTile([&](Tile tile) {
        if (!open(tile)) return;
        if (!nearest || lengthSquared(centreOf(tile) - point) < lengthSquared(centreOf(*nearest) - point)) {
            nearest = tile;
        }
    });
    return nearest;
}

GoalArea WalkMap::goalArea(const Destination& destination) const {
    const auto [corner, side] = destination.footprint;
    if (destination.point && open(corner)) return {corner, corner, 0};
    return {corner - Tile{margin_, margin_}, corner + Tile{side - 1 + margin_, side - 1 + margin_}, 1};
}

bool WalkMap::connected(Vec2 from, const Destination& to) const {
    const auto start = startTile(from);
    if (!start) return false;
    const Region ours = region(*start);
    const GoalArea goal = goalArea(to);
    for (int y = goal.first.y - goal.fringe; y <= goal.last.y + goal.fringe; ++y) {
        for (int x = goal.first.x - goal.fringe; x <= goal.last.x + goal.fringe; ++x) {
            if (goal.contains({x, y}) && region({x, y}) == ours) return true;
        }
    }
    return false;
}

std::optional<Vec2> WalkMap::nearestFree(Vec2 point, float range, Region in) const {
    const Tile own = tileAt(Box{centreOf({0, 0}), centreOf({width_ - 1, height_ - 1})}.nearestTo(point));
    std::optional<Vec2> nearest;
    const int rings = std::max(width_, height_);
    for (int ring = 0; ring < rings && (static_cast<float>(ring) - 0.5F) * tileSize <= range; ++ring) {
        forEachInRing(own, ring, [&](Tile tile) {
            if (!open(tile) || (in != Region::None && region(tile) != in)) return;
            const float away = distance(centreOf(tile), point);
            if (away > range || (nearest && away == range)) return;
            nearest = centreOf(tile);
            range = away;
        });
    }
    return nearest;
}

const WalkMap& WalkMaps::add(const Grid& grid, Body body) {
    for (const auto& map : maps_) {
        if (map->serves(body)) return *map;
    }
    return *maps_.emplace_back(std::make_unique<WalkMap>(grid, body));
}

void WalkMaps::refresh(const Grid& grid) {
    for (const auto& map : maps_) map->refresh(grid);
}

const WalkMap& WalkMaps::operator[](Body body) const {
    for (const auto& map : maps_) {
        if (map->serves(body)) return *map;
    }
    throw std::out_of_range("no walk map has been added for this body");
}

} // namespace stockade
