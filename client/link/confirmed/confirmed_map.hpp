#pragma once

#include "shared/protocol/messages.hpp"

#include <deque>
#include <unordered_map>

namespace stockade {

/// The map as a client has it, twice over: prediction walks the newest, while the picture changes only when the
/// units round it reach the same tick, so that a wall falls with the blow that fells it.
class KnownMap {
public:
    KnownMap() = default;
    /// It takes memory only as the terrain comes, whatever size a server claims.
    KnownMap(int width, int height) : width_(width), area_(static_cast<std::size_t>(width * height)) {}

    /// Gives false if it is malformed, or runs past the end of the map.
    [[nodiscard]] bool take(const MapChunk& chunk);
    /// Only once the terrain is whole.
    void take(StructureChanges news, const Rules& rules);
    void showUpTo(Tick tick, const Rules& rules);

    [[nodiscard]] bool whole() const { return newest_.area() > 0; }
    /// From 0 to 1.
    [[nodiscard]] float progress() const;

    [[nodiscard]] const Grid& newest() const { return newest_; }
    [[nodiscard]] const Grid& shown() const { return shown_; }
    [[nodiscard]] std::span<const StructureSighting> structures() const { return structures_; }

private:
    void showOldest(const Rules& rules);

    int width_ = 0;
    std::size_t area_ = 0;
    Bytes terrain_; ///< Until it is whole.
    Grid newest_;
    Grid shown_;
    std::vector<StructureSighting> structures_; ///< As shown.
    std::unordered_map<Serial, std::size_t> rows_;
    std::deque<StructureChanges> unshown_;
};

} // namespace stockade
