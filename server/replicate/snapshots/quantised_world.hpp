// The quantised world.
//
// Snapshots carry whole numbers, and many clients see the same units. So each unit that anybody can see is quantised
// once for all of them, and filed in a grid of cells, from which a client's interest area picks its own. Between two
// captures the world is const and keeps nothing for any one client, so any number of threads may read it.
#pragma once

#include "server/replicate/snapshots/unit_cells.hpp"
#include "shared/protocol/snapshots/unit_changes.hpp"
#include "shared/world/errors/hot_assert.hpp"
#include "shared/world/view/sighting_batch.hpp"

#include <algorithm>
#include <utility>

namespace stockade {

class Match;

/// A unit as snapshots carry it. Aligned so that reading one touches a single cache line. Each of its first two parts
/// is one word, which a snapshot copies whole.
struct alignas(32) QuantisedUnit {
    struct Pose {
        std::int16_t x = 0; ///< As in PoseLanes.
        std::int16_t y = 0;
        std::int16_t facing = 0;
        std::int16_t dangerous = 0; ///< 1 for a player, a shot, or a monster that winds up or charges.
    };
    struct Revision {
        std::uint32_t status = 0;
        std::uint32_t changedAt = 0; ///< Every snapshot of this tick or a later one shows the unit as it is now.
    };

    Pose pose;
    Revision revision;
    std::uint32_t firstSeen = 0; ///< The number of the first capture that included it.
    std::uint32_t lastSeen = 0;  ///< 0 once it has left the match.
    std::uint32_t serial = 0;
    std::uint16_t player = 0;
    std::uint8_t kind = 0;
    /// How many captures in a row, up to 255, have found it within UnitCells::stride of where the one before did.
    /// For a player's arrow it stays 0.
    std::uint8_t steadyFor = 0;
};

class QuantisedWorld {
public:
    explicit QuantisedWorld(const Grid& grid);

    /// Replaces the world with the units in or near the areas, taken from a match or from a list.
    /// If `lean`, friends count for no more than monsters, and their arrows are only for those near them.
    void capture(const Match& match, std::span<const QuantisedRect> areas, bool lean = false);
    void capture(Tick now, std::span<const UnitSighting> units, std::span<const QuantisedRect> areas);
    /// Call it for every tick's departures, whether or not that tick is captured.
    void noteDepartures(std::span<const Departure> departures);

    /// Counts from 1.
    [[nodiscard]] std::uint32_t captureNumber() const { return captures_; }
    /// Above every UnitSighting::index that any capture has included.
    [[nodiscard]] std::size_t indexCount() const { return units_.size(); }
    [[nodiscard]] const QuantisedUnit& operator[](std::uint32_t index) const {
        STOCKADE_HOT_ASSERT(index < units_.size());
        return units_[index];
    }
    /// For a unit that a client no longer sees: whether it died, ended or only left the view.
    [[nodiscard]] Fate fateOf(std::uint32_t index, std::uint32_t serial) const;

    [[nodiscard]] const UnitCells& cells() const { return cells_; }
    /// Those that do not come into a client's view from afar. They are not in cells().
    [[nodiscard]] const UnitCells& nearOnlyCells() const { return nearOnlyCells_; }

private:
    void beginCapture(Tick now, std::span<const QuantisedRect> areas);
    void add(const SightingBatch& batch);
    void update(QuantisedUnit& unit, QuantisedUnit::Pose pose, std::uint32_t status) const;
    void endCapture();

    UnitCells cells_;
    UnitCells nearOnlyCells_;
    std::vector<QuantisedUnit> units_;  ///< By UnitSighting::index.
    std::vector<Departure> departures_; ///< By index: the last unit with that index to leave the match.
    std::uint32_t captures_ = 0;
    bool sparingFriends_ = false;
    Tick now_{};
    std::uint32_t firstOfTick_ = 1; ///< While a match is paused, one tick has many captures.
};

} // namespace stockade
