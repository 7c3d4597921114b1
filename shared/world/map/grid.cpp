#include "shared/world/map/grid.hpp"

namespace stockade {
namespace {

constexpr std::size_t journalLength = 2048;

constexpr unsigned bit(Mover mover) { return static_cast<unsigned>(mover); }
constexpr unsigned walkers = bit(Mover::Friend) | bit(Mover::Monster) | bit(Mover::Breacher);

constexpr unsigned stoppedBy(Terrain terrain) {
    if (terrain == Terrain::Rock) return walkers | bit(Mover::Sight) | bit(Mover::Lob);
    return terrain == Terrain::Water ? walkers : 0;
}

constexpr unsigned stoppedBy(Obstacle obstacle) {
    switch (obstacle) {
    case Obstacle::None:
    case Obstacle::Fixture: return 0;
    case Obstacle::Gate: return bit(Mover::Monster) | bit(Mover::Sight);
    case Obstacle::Building:
    case Obstacle::Wall: return bit(Mover::Friend) | bit(Mover::Monster) | bit(Mover::Sight);
    default: return walkers | bit(Mover::Sight);
    }
}

} // namespace

Grid::Grid(int width, int height)
    : width_(width), height_(height), terrain_(static_cast<std::size_t>(width * height)), obstacles_(terrain_.size()),
      stops_(terrain_.size()) {}

void Grid::setTerrain(Tile tile, Terrain terrain) {
    if (!contains(tile) || terrain_[indexOf(tile)] == terrain) return;
    terrain_[indexOf(tile)] = terrain;
    refresh(tile);
}

void Grid::setObstacle(Tile tile, Obstacle obstacle) {
    if (!contains(tile) || obstacles_[indexOf(tile)] == obstacle) return;
    obstacles_[indexOf(tile)] = obstacle;
    refresh(tile);
}

void Grid::setObstacle(Footprint footprint, Obstacle obstacle) {
    footprint.forEachTile([&](Tile tile) { setObstacle(tile, obstacle); });
}

std::optional<std::span<const Tile>> Grid::changesSince(std::uint64_t revision) const {
    if (revision < forgotten_ || revision > this->revision()) return std::nullopt;
    return std::span(journal_).subspan(revision - forgotten_);
}

void Grid::refresh(Tile tile) {
    const std::size_t index = indexOf(tile);
    stops_[index] = static_cast<std::uint8_t>(stoppedBy(terrain_[index]) | stoppedBy(obstacles_[index]));
    if (journal_.size() == 2 * journalLength) {
        journal_.erase(journal_.begin(), journal_.begin() + journalLength);
        forgotten_ += journalLength;
    }
    journal_.push_back(tile);
}

} // namespace stockade
