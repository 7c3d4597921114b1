// Crowd movement, or local avoidance.
//
// Pushing overlapping bodies apart (separation) is not enough for a horde: the ranks behind would press the front into
// one point. So a unit also brakes for whoever is ahead of it, and pressure never builds. Each unit reads the others'
// positions from the spatial grid, which holds still, and writes only its own. So the order of moving changes nothing,
// and any thread can move any unit.
#include "server/sim/movement/movement.hpp"

#include "server/sim/movement/contacts.hpp"
#include "shared/math/angle.hpp"
#include "shared/math/prefetch.hpp"

namespace stockade {
namespace {

constexpr float stiffness = 0.2F;      ///< The share of an overlap that a unit backs out of in a tick.
constexpr float maxPush = 2;           ///< Pixels a tick.
constexpr float brakingSqueeze = 0.2F; ///< The overlap, as a share of both radii, at which one behind stops dead.
constexpr float passingStiffness = 0.02F;
constexpr float sidestep = 0.7F;  ///< The share of lost speed that goes into stepping round.
constexpr float stepAside = 0.4F; ///< Pixels a tick that a resting unit moves out of a walker's way.
constexpr float maxShove = 6;     ///< Pixels a tick that a large body may shove another.
/// Large monsters that push the crowd aside in one tick. Each looks at all who are about it, so a heap of thousands
/// would take the square of that. With more, they take turns.
constexpr std::size_t maxShoving = 64;

struct Avoidance {
    Vec2 push;
    float brake = 0; ///< 0 to 1.
    float side = 0;  ///< Which way round is clearer: to the right if positive.
};

/// The direction from another unit to this one. Two on the same point part along a line that both compute alike.
Vec2 awayFrom(Vec2 offset, float gap, std::uint32_t own, std::uint32_t other) {
    if (gap > 0.01F) return offset / gap;
    const Vec2 line = directionOf(static_cast<float>(scramble(own + other) % 360));
    return own < other ? line : -line;
}

void avoid(const SpatialGrid::Entry& self, Vec2 heading, const SpatialGrid::Entry& other, Vec2 otherHeading,
           Avoidance& avoidance) {
    const Vec2 offset = self.position - other.position;
    const float gap = length(offset);
    const float overlap = self.radius + other.radius - gap;
    const Vec2 away = awayFrom(offset, gap, self.row, other.row);
    const float ownApproach = -dot(heading, away);
    const float otherApproach = dot(otherHeading, away);
    if (dot(heading, otherHeading) < -0.5F && std::min(ownApproach, otherApproach) > 0) {
        // Those who meet head on squeeze past, or a corridor would hold them for ever.
        avoidance.push += away * (overlap * passingStiffness) + perpendicular(heading) * 0.3F;
        return;
    }
    if (otherHeading == Vec2{}) {
        // Nobody queues behind a unit at rest. It is nudged aside, or squeezed past if it has no room to give.
        avoidance.push += away * (overlap * (heading == Vec2{} ? stiffness : passingStiffness));
        return;
    }
    avoidance.push += away * (overlap * stiffness);
    if (heading == Vec2{}) {
        avoidance.push += perpendicular(otherHeading) * std::copysign(stepAside, cross(otherHeading, away));
        return;
    }
    // Of two, only the one that presses harder brakes. A processor cannot predict which, so this has no branch.
    const bool behind = ownApproach == otherApproach ? self.row > other.row : ownApproach > otherApproach;
    const float squeeze = ownApproach * overlap / (brakingSqueeze * (self.radius + other.radius));
    const float brake = std::min((squeeze + std::abs(squeeze)) / 2, 1.0F) * static_cast<float>(behind);
    avoidance.brake = std::max(avoidance.brake, brake);
    avoidance.side += std::copysign(brake, cross(heading, away));
}

Vec2 stepInCrowd(const World& world, const SpatialGrid::Entry& self, Vec2 heading, Vec2 step) {
    Avoidance avoidance;
    const int contacts = forEachContact(world.index.units, self, [&](const SpatialGrid::Entry& other) {
        avoid(self, heading, other, world.units[other.row].heading, avoidance);
    });
    if (contacts == 0) return step;
    // Deep in a crowd there is no way round, and trying would only churn it.
    const float round = contacts <= 2 ? std::clamp(avoidance.side, -1.0F, 1.0F) * sidestep : 0;
    return step * (1 - avoidance.brake) + perpendicular(step) * round + limited(avoidance.push, maxPush);
}

/// A short step of a small body, to where it touches nothing: the usual case, and far cheaper than sliding.
bool staysInTheOpen(const Grid& grid, const Unit& unit, Vec2 move) {
    if (unit.radius > smallRadius || lengthSquared(move) >= unit.radius * unit.radius) return false;
    // A coordinate is never below -tileSize, so adding a tile before the cast makes it round down, as tileAt does.
    const auto tileOf = [](float pixels) { return static_cast<int>(pixels / tileSize + 1) - 1; };
    const Box box = Box::around(unit.position + move, unit.radius);
    int blocked = 0;
    const auto look = [&](float x, float y) { blocked |= int{grid.blocks({tileOf(x), tileOf(y)}, unit.body().mover)}; };
    look(box.min.x, box.min.y);
    look(box.max.x, box.min.y);
    look(box.min.x, box.max.y);
    look(box.max.x, box.max.y);
    return blocked == 0;
}

void shoveCrowd(World& world, const Unit& shover) {
    const float widestShoved = std::max(shover.radius, smallRadius);
    const auto shove = [&](Unit& unit) {
        if (&unit == &shover || unit.isPlayer() || unit.flies || unit.radius > widestShoved) return;
        const Vec2 offset = unit.position - shover.position;
        const float overlap = unit.radius + shover.radius - length(offset);
        if (overlap <= 0) return;
        const Vec2 away = awayFrom(offset, length(offset), unit.handle.index, shover.handle.index);
        // One that walks into a body that will not give way slips round it.
        const Vec2 round = perpendicular(away) * (cross(away, unit.heading) >= 0 ? 1.0F : -1.0F);
        const float slip = std::max(-dot(unit.heading, away), 0.0F) * unit.speed * tickSeconds * sidestep;
        displace(world.grid, unit, away * std::min(overlap, maxShove) + round * slip);
    };
    forEachUnitIn(world, Box::around(shover.position, shover.radius + widestShoved), shove, Among::NotPlayers);
}

/// Asks the processor for a unit that is about a row of cells ahead, since it will soon be read as a neighbour.
void prefetchNeighbours(const World& world, std::span<const SpatialGrid::Entry> crowd, std::size_t at) {
    constexpr std::size_t lead = 192;
    prefetch(world.units[crowd[std::min(at + lead, crowd.size() - 1)].row]);
}

} // namespace

void displace(const Grid& grid, Unit& unit, Vec2 move) {
    unit.position =
        unit.flies ? grid.bounds().nearestTo(unit.position + move) : slide(grid, unit.position, move, unit.body());
}

void moveCreatures(World& world, WorkerPool& workers, const SideJobs& alongside) {
    const std::span<const SpatialGrid::Entry> crowd = world.index.units.entries();
    const auto moveBatch = [&](Batch batch) {
        for (std::size_t n = batch.begin; n < batch.end; ++n) {
            prefetchNeighbours(world, crowd, n);
            const SpatialGrid::Entry& entry = crowd[n];
            Unit& unit = world.units[entry.row];
            const Vec2 step = unit.heading * (unit.speed * unit.pace * tickSeconds);
            const Vec2 move = entry.radius > 0 ? stepInCrowd(world, entry, unit.heading, step) : step;
            if (staysInTheOpen(world.grid, unit, move)) {
                unit.position += move;
            } else if (move != Vec2{}) {
                displace(world.grid, unit, move);
            }
        }
    };
    workers.forEachBatch(crowd.size(), moveBatch, alongside);
    const std::size_t large = world.shovers.size() - std::min(world.index.playerList.size(), world.shovers.size());
    const std::size_t turns = large / (maxShoving + 1) + 1;
    std::size_t turn = countOf(world.now);
    for (const UnitHandle handle : world.shovers) {
        const Unit* shover = world.present(handle);
        if (shover == nullptr || shover->flies) continue;
        if (shover->isPlayer() || turn++ % turns == 0) shoveCrowd(world, *shover);
    }
}

} // namespace stockade
