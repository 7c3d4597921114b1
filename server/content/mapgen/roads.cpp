#include "server/content/mapgen/roads.hpp"

#include "server/content/mapgen/noise.hpp"

#include <functional>
#include <queue>
#include <tuple>

namespace stockade::mapgen {
namespace {

constexpr int maxCrossing = 26; ///< Tiles, with the approaches.
constexpr int maxFord = 3;      ///< Tiles of water.
constexpr int smoothingRounds = 14;
constexpr float causewayRadius = 2.3F;
constexpr float leastCost = 0.7F;
constexpr float rockCost = 30;
constexpr float bridgeCost = 7;
constexpr float causewayCost = 0.5F;

/// The tiles from the start of a search to its end, with those that its crossings leapt over.
Tiles pathTo(Tile end, const TileTable<Tile>& cameFrom, Tile start) {
    Tiles path{end};
    while (path.back() != start) {
        const Tile earlier = cameFrom[path.back()];
        const Tile gap = earlier - path.back();
        const Tile step{std::clamp(gap.x, -1, 1), std::clamp(gap.y, -1, 1)};
        while (path.back() != earlier) path.push_back(path.back() + step);
    }
    std::ranges::reverse(path);
    return path;
}

} // namespace

RoadBuilder::RoadBuilder(Sketch& sketch, Crossing crossing)
    : sketch_(sketch), crossing_(crossing), fromWater_(distancesTo(sketch.ground, Terrain::Water)),
      going_(distancesTo(sketch.ground, Terrain::Rock)), ways_(sketch.side, Way::None) {
    const Noise hills(sketch.random, 13);
    const float bankCost = crossing == Crossing::Bridge ? 1.5F : 0;
    going_.forEachTile([&](Tile tile) {
        const float fromRock = going_[tile];
        going_[tile] = 1 + 2.5F * ramp(hills.at(pointOf(tile)), -0.5F, 0.6F) + 6 * ramp(fromRock, 5.5F, 1) +
                       bankCost * ramp(fromWater_[tile], 4, 1);
    });
}

std::vector<Curve> RoadBuilder::layRoads() {
    std::vector<Curve> roads;
    roads.reserve(sketch_.lairs.size());
    for (const Vec2 lair : sketch_.lairs) roads.push_back(lay(Way::Road, lair, sketch_.village));
    return roads;
}

void RoadBuilder::layTrail(Vec2 from, std::optional<Vec2> to) { lay(Way::Trail, from, to); }

Curve RoadBuilder::lay(Way way, Vec2 from, std::optional<Vec2> to) {
    Tiles path = search(way, nearestTile(from), to ? std::optional(nearestTile(*to)) : std::nullopt);
    const auto leaves = std::ranges::find(path, Way::None, [&](Tile tile) { return ways_[tile]; });
    const auto joins = std::find_if(leaves, path.end(), [&](Tile tile) { return ways_[tile] != Way::None; });
    if (joins != path.end()) path.erase(joins + 1, path.end());

    Curve curve = smoothed(path);
    const bool road = way == Way::Road;
    buildCrossings(path, road ? 2 : 1);
    const Tiles surface = sketch_.band(curve, road ? Interval{1.2F, 1.6F} : Interval{0.75F, 0.9F});
    const Tiles verge = sketch_.band(curve, road ? Interval{2.6F, 3.4F} : Interval{1.3F, 1.7F});
    if (crossing_ == Crossing::Causeway) raiseCauseway(curve, way);
    sketch_.repaint(road ? verge : surface, Terrain::Rock, Terrain::Grass);
    sketch_.repaint(surface, Terrain::Grass, Terrain::Dirt);
    sketch_.keep(verge);
    for (const Vec2 point : curve) ways_[nearestTile(point)] = std::max(ways_[nearestTile(point)], way);
    return curve;
}

/// Gives only the start if there is no way.
Tiles RoadBuilder::search(Way way, Tile from, std::optional<Tile> to) const {
    // No two entries are equal, so the order in which they leave does not depend on the library.
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    TileTable<float> spent(sketch_.side, unreached);
    TileTable<Tile> cameFrom(sketch_.side, from);
    const auto estimate = [&](Tile tile) {
        return spent[tile] + (to ? leastCost * distance(pointOf(tile), pointOf(*to)) : 0);
    };
    spent[from] = 0;
    open.emplace(estimate(from), from.x, from.y);
    while (!open.empty()) {
        const auto [estimated, x, y] = open.top();
        const Tile tile{x, y};
        open.pop();
        if (estimated > estimate(tile)) continue;
        if (to ? tile == *to : ways_[tile] != Way::None) return pathTo(tile, cameFrom, from);
        for (const Tile step : neighbourSteps) {
            const std::optional<Move> move = moveFrom(tile, step, way);
            if (!move || spent[tile] + move->cost >= spent[move->to]) continue;
            spent[move->to] = spent[tile] + move->cost;
            cameFrom[move->to] = tile;
            open.emplace(estimate(move->to), move->to.x, move->to.y);
        }
    }
    return {from};
}

std::optional<RoadBuilder::Move> RoadBuilder::moveFrom(Tile from, Tile step, Way way) const {
    const bool diagonal = step.x != 0 && step.y != 0;
    Move move{from};
    bool crosses = false;
    for (int steps = 1; steps <= (diagonal ? 1 : maxCrossing); ++steps) {
        move.to = move.to + step;
        if (sketch_.inland(pointOf(move.to)) < 4) break;
        move.cost += costOf(move.to, way) * (diagonal ? 1.414F : 1);
        crosses = crosses || fromWater_[move.to] == 0;
        if (!byWater(move.to)) return steps == 1 || crosses ? std::optional(move) : std::nullopt;
    }
    return std::nullopt;
}

float RoadBuilder::costOf(Tile tile, Way way) const {
    if (way == Way::Road && ways_[tile] == Way::Road) return std::max(leastCost, 0.55F * going_[tile]);
    if (sketch_.ground[tile] == Terrain::Rock) return rockCost;
    if (fromWater_[tile] > 0) return going_[tile];
    return going_[tile] + (crossing_ == Crossing::Bridge ? bridgeCost : causewayCost);
}

Curve RoadBuilder::smoothed(const Tiles& path) const {
    Curve curve(path.size());
    std::ranges::transform(path, curve.begin(), pointOf);
    for (int round = 0; round < smoothingRounds; ++round) {
        const Curve before = curve;
        for (std::size_t n = 1; n + 1 < path.size(); ++n) {
            if (byWater(path[n - 1]) || byWater(path[n + 1])) continue;
            curve[n] = (before[n - 1] + before[n] + before[n + 1]) / 3;
        }
    }
    return curve;
}

/// A road is paved where it is out in the water. Where it only brushes a pool, the bank is made up.
void RoadBuilder::raiseCauseway(const Curve& curve, Way way) {
    if (way == Way::Trail) return sketch_.repaint(sketch_.band(curve, {1.1F, 1.1F}), Terrain::Water, Terrain::Dirt);
    const auto wet = [&](std::size_t n) { return fromWater_[nearestTile(curve[n])] == 0; };
    for (std::size_t n = 1; n + 1 < curve.size(); ++n) {
        if (wet(n - 1) && wet(n) && wet(n + 1)) sketch_.paint(sketch_.disc(curve[n], causewayRadius), Terrain::Floor);
    }
    sketch_.repaint(sketch_.band(curve, {causewayRadius, causewayRadius}), Terrain::Water, Terrain::Grass);
}

void RoadBuilder::buildCrossings(const Tiles& path, int halfWidth) {
    const auto wet = [this](Tile tile) { return byWater(tile); };
    for (auto first = std::ranges::find_if(path, wet); first != path.end();) {
        const auto end = std::find_if_not(first, path.end(), wet);
        buildCrossing({first, end}, halfWidth);
        first = std::find_if(end, path.end(), wet);
    }
}

/// `run` is straight, and reaches a little beyond each bank.
void RoadBuilder::buildCrossing(std::span<const Tile> run, int halfWidth) {
    const Tile aside = run.front().x == run.back().x ? Tile{halfWidth, 0} : Tile{0, halfWidth};
    const auto isWater = [this](Tile tile) { return sketch_.ground[tile] == Terrain::Water; };
    const auto wetAcross = [&](Tile tile) {
        return std::ranges::any_of(sketch_.rectangle(tile - aside, tile + aside), isWater);
    };
    const auto first = std::ranges::find_if(run, wetAcross);
    if (first == run.end()) return;
    const Tiles deck = sketch_.rectangle(*first - aside, *std::find_if(run.rbegin(), run.rend(), wetAcross) + aside);
    if (std::ranges::count_if(run, isWater) <= maxFord && sketch_.random.chance(0.6F)) {
        sketch_.repaint(deck, Terrain::Water, Terrain::Dirt);
    } else {
        sketch_.paint(deck, Terrain::Floor);
    }
    sketch_.keep(deck);
}

} // namespace stockade::mapgen
